"""A web site on loopback, for benchmarks and tests that need a browser to load something."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

# Saved pages hold live scripts and links.
INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


@dataclass(frozen=True)
class Reply:
    body: bytes
    status: int
    headers: Mapping[str, str]
    held_until: threading.Event | None


@dataclass(frozen=True)
class Visit:
    path: str
    headers: Mapping[str, str]


@dataclass
class Site:
    origin: str
    replies: dict[str, Reply] = field(default_factory=dict)
    visits: list[Visit] = field(default_factory=list)

    def put(
        self,
        path: str,
        body: str | bytes = b"",
        *,
        status: int = 200,
        headers: Mapping[str, str] | None = None,
        held_until: threading.Event | None = None,
    ) -> str:
        """Serves `body`, as HTML unless the headers say otherwise, and gives its address."""
        data = body.encode() if isinstance(body, str) else body
        all_headers = {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-cache", **(headers or {})}
        self.replies[path] = Reply(data, status, all_headers, held_until)
        return self.origin + path

    def visited(self, path: str) -> list[Visit]:
        return [visit for visit in self.visits if visit.path == path]


@contextmanager
def serve(host: str = "127.0.0.1") -> Iterator[Site]:
    """`host` is the name in the site's addresses. The browser must map it to 127.0.0.1."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path
            site.visits.append(Visit(path, dict(self.headers.items())))
            reply = site.replies.get(path, Reply(b"Not found", 404, {}, None))
            if reply.held_until:
                reply.held_until.wait(60)
            with suppress(ConnectionError):
                self.send_response(reply.status)
                for name, value in {**reply.headers, "Content-Length": str(len(reply.body))}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site = Site(f"http://{host}:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
