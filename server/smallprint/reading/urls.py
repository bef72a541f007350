"""Fetches an address that the user gave, within limits on time, size and redirects."""

import threading
import zlib
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from smallprint.errors import InputError
from smallprint.reading import limits
from smallprint.reading.addresses import AddressPolicy
from smallprint.reading.document import Page
from smallprint.reading.files import read_file

if TYPE_CHECKING:
    import httpx

    from smallprint.reading.connections import Cutoff

_SECONDS = 30
_CONNECT_SECONDS = 10  # leaves time to try a site's other addresses
_MAX_REDIRECTS = 10
_MOST_PADDING = 1024
_NAMES = {
    "text/html": "page.html",
    "application/xhtml+xml": "page.html",
    "application/pdf": "page.pdf",
    "text/markdown": "page.md",
}
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Smallprint)",
    "Accept": "text/html, application/pdf, text/*;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
    "Accept-Language": "en",
    "Connection": "close",  # a Cutoff watches one connection at a time
}


@dataclass(frozen=True)
class Download:
    data: bytes
    name: str
    charset: str | None

    def read(self) -> Page:
        return read_file(self.data, self.name, self.charset)


def read_url(url: str) -> Page:
    """For the command line and Python, which reach whatever their user can, through the environment's proxy."""
    return download(url, admits=None).read()


def download(url: str, admits: AddressPolicy | None, seconds: float = _SECONDS) -> Download:
    from smallprint.reading.connections import Cutoff

    cutoff = Cutoff()
    outcome: Future[Download] = Future()

    def work() -> None:
        try:
            outcome.set_result(_fetch(url, admits, cutoff))
        except Exception as error:
            outcome.set_exception(error)

    # Looking up a name cannot be interrupted, so only another thread can keep the time.
    threading.Thread(target=work, daemon=True).start()
    try:
        return outcome.result(seconds)
    except TimeoutError:
        raise InputError(f"The site took more than {seconds:g} seconds to send the page.") from None
    finally:
        cutoff.cut()


def _fetch(url: str, admits: AddressPolicy | None, cutoff: "Cutoff") -> Download:
    import httpx

    from smallprint.reading.connections import GuardedTransport

    transport = GuardedTransport(admits) if admits else None
    timeout = httpx.Timeout(None, connect=_CONNECT_SECONDS)
    try:
        with httpx.Client(headers=_HEADERS, timeout=timeout, transport=transport, trust_env=not admits) as client:
            request = client.build_request("GET", url, extensions={"trace": cutoff.trace})
            with closing(_follow(client, request)) as reply:
                if not reply.is_success:
                    raise InputError(
                        f"The site answered {reply.status_code} {reply.reason_phrase}. "
                        "Check the address, or open it in your browser and scan it there."
                    )
                data = _body(reply.iter_raw(), reply.headers.get("Content-Encoding", "").lower())
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, zlib.error) as error:
        raise InputError(f"The address could not be fetched: {str(error) or type(error).__name__}") from error
    media_type = reply.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    return Download(data, _NAMES.get(media_type, reply.url.path), reply.charset_encoding)


def _follow(client: "httpx.Client", request: "httpx.Request") -> "httpx.Response":
    """httpx would read a redirect's own body in full, with no limit."""
    for hop in range(_MAX_REDIRECTS + 1):
        url = request.url
        if url.scheme not in ("http", "https") or not url.host or (url.port is not None and not 0 < url.port < 2**16):
            what = "redirects to one that is" if hop else "is"
            raise InputError(f"The address {what} not a valid http:// or https:// address.")
        reply = client.send(request, stream=True)
        if reply.next_request is None:
            return reply
        reply.close()
        request = reply.next_request
    raise InputError(f"The address redirects more than {_MAX_REDIRECTS} times.")


def _body(chunks: Iterable[bytes], encoding: str) -> bytes:
    """At most just over the limit. httpx's own decoder would inflate each chunk a thousandfold before any check."""
    if encoding not in ("", "identity", "gzip", "deflate"):
        raise InputError(f"The site's reply is compressed with {encoding}. Open it in your browser and scan it there.")
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if encoding in ("gzip", "deflate") else None
    body = bytearray()
    for chunk in chunks:
        if inflater and len(inflater.unused_data) > _MOST_PADDING:
            break  # the inflater would keep all that follows the end of its stream
        body += inflater.decompress(chunk, limits.MAX_BYTES + 1 - len(body)) if inflater else chunk
        if len(body) > limits.MAX_BYTES:
            return bytes(body)
    if inflater and (not inflater.eof or inflater.unused_data.strip() or len(inflater.unused_data) > _MOST_PADDING):
        raise InputError("The site's compressed reply is incomplete or damaged. Try again.")
    return bytes(body)
