"""Fetches an address that the user gave to the command line or to `smallprint.scan`."""

import time
import zlib
from collections.abc import Iterable, Iterator

from smallprint.errors import InputError
from smallprint.reading import limits
from smallprint.reading.document import Page
from smallprint.reading.files import read_file

_SECONDS = 30
_MAX_REDIRECTS = 10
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
}


def read_url(url: str) -> Page:
    import httpx

    deadline = time.monotonic() + _SECONDS
    try:
        with httpx.Client(headers=_HEADERS, timeout=_SECONDS) as client:
            # httpx would read a redirect's own body in full, with no limit.
            reply = client.send(client.build_request("GET", url), stream=True)
            for _ in range(_MAX_REDIRECTS):
                if reply.next_request is None:
                    break
                reply.close()
                reply = client.send(reply.next_request, stream=True)
            if reply.next_request is not None:
                raise InputError(f"The address redirects more than {_MAX_REDIRECTS} times.")
            if not reply.is_success:
                raise InputError(
                    f"The site answered {reply.status_code} {reply.reason_phrase}. "
                    "Check the address, or open it in your browser and scan it there."
                )
            data = _body(_until(deadline, reply.iter_raw()), reply.headers.get("Content-Encoding", "").lower())
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, zlib.error) as error:
        raise InputError(f"The address could not be fetched: {str(error) or type(error).__name__}") from error
    media_type = reply.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    return read_file(data, _NAMES.get(media_type, reply.url.path), reply.charset_encoding)


def _until(deadline: float, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        if time.monotonic() > deadline:
            raise InputError(f"The site took more than {_SECONDS} seconds to send the page.")
        yield chunk


def _body(chunks: Iterable[bytes], encoding: str) -> bytes:
    """At most just over the limit. httpx's own decoder would inflate each chunk a thousandfold before any check."""
    if encoding not in ("", "identity", "gzip", "deflate"):
        raise InputError(f"The site's reply is compressed with {encoding}. Open it in your browser and scan it there.")
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if encoding in ("gzip", "deflate") else None
    body = bytearray()
    for chunk in chunks:
        body += inflater.decompress(chunk, limits.MAX_BYTES + 1 - len(body)) if inflater else chunk
        if len(body) > limits.MAX_BYTES:
            return bytes(body)
    if inflater and (not inflater.eof or inflater.unused_data.strip()):
        raise InputError("The site's compressed reply is incomplete or damaged. Try again.")
    return bytes(body)
