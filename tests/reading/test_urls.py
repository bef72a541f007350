import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from smallprint.errors import InputError
from smallprint.reading import MAX_BYTES, build_document, read_url

GZIP = {"Content-Type": "text/html", "Content-Encoding": "gzip"}
REPLIES = {
    "/terms": (200, GZIP, gzip.compress(b"<span>We sell your data.</span>")),
    "/greek": (200, {"Content-Type": "text/plain; charset=iso-8859-7"}, "Όροι".encode("iso-8859-7")),
    "/moved": (302, {"Location": "/terms"}, b""),
    "/loop": (302, {"Location": "/loop"}, b""),
    "/gone": (404, {}, b"Not here"),
    "/cut": (200, GZIP, gzip.compress(b"<p>We sell your data." * 50)[:-12]),
    "/trailing": (200, GZIP, gzip.compress(b"<p>We sell your data.") + b" " * 200_000),
    "/brotli": (200, {"Content-Encoding": "br"}, b"\x0b\x02\x80hello\x03"),
    "/swelling": (200, GZIP, gzip.compress(b" " * (MAX_BYTES + 1000), 1)),
}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = REPLIES[self.path]
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(("path", "text"), [("/moved", "We sell your data."), ("/greek", "Όροι")])
def test_a_reply_is_read_by_its_headers(site, path, text):
    assert build_document(read_url(site + path)).text == text


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone", "404"),
        ("/loop", "redirects"),
        ("/cut", "incomplete"),
        ("/trailing", "damaged"),
        ("/brotli", "compressed"),
    ],
)
def test_a_failed_fetch_names_the_cause(site, path, cause):
    with pytest.raises(InputError, match=cause):
        read_url(site + path)


def test_a_reply_that_swells_past_the_limit_is_refused(site):
    assert "20 MB" in read_url(f"{site}/swelling").unread


def test_a_server_that_is_down_is_reported(unused_port):
    with pytest.raises(InputError, match="could not be fetched"):
        read_url(f"http://127.0.0.1:{unused_port}/")
