"""Puts the API on a loopback port with waitress."""

import ctypes
import errno
import logging
import os
import platform
import select
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from smallprint.analysis import Scanner
from smallprint.errors import SmallprintError
from smallprint.reading import read_file
from smallprint.web import HOST
from smallprint.web.app import create_app
from smallprint.web.lanes import Lanes
from smallprint.web.refusals import MAX_BODY_BYTES, TOO_LARGE, refusal

_SPARE_THREADS = 8  # answer health checks, verdicts and "busy" while every place in the queue is taken
_LINGER_SECONDS = 5
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
# The first scan of a process loads the file readers and starts the tokenizer's threads. No user should wait for that.
_WARM_UP = b"<h1>Terms of Service</h1><p>We may end your account at any time, and we may share your email address.</p>"


def serve(port: int, models: Path | None, announce: Callable[[int], None]) -> None:
    """Serves until interrupted. `announce` gets the port, which the system picks if 0, once a scan would work."""
    _keep_the_heap_small()
    with listen(port) as listener:
        scanner, lanes = Scanner(models), Lanes()
        scanner.scan(read_file(_WARM_UP, "warm-up.html"), source="warm-up")
        server = create_server(
            create_app(scanner, lanes, models=models),
            sockets=[listener],
            ident="smallprint",
            threads=lanes.places + _SPARE_THREADS,
            connection_limit=200,
            max_request_body_size=MAX_BODY_BYTES,
            recv_bytes=256 * 1024,
            # Past these sizes waitress would keep the page, or its report, in a temporary file.
            inbuf_overflow=sys.maxsize,
            outbuf_overflow=sys.maxsize,
            log_socket_errors=False,  # a tab closed in mid-scan is no fault
        )
        server.channel_class = _Channel
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # the lanes report a full queue, to the caller
        announce(listener.getsockname()[1])
        server.run()


def _keep_the_heap_small() -> None:
    """glibc would give each thread a heap, put ever larger blocks in it, and keep what the largest page once took."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((_M_ARENA_MAX, 1), (_M_MMAP_THRESHOLD, 2**18), (_M_TRIM_THRESHOLD, 2**22)):
            ctypes.CDLL(None).mallopt(option, value)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            reason = os.strerror(error.errno or 0)
            raise SmallprintError(f"Cannot listen on port {port}: {reason}. Choose another with --port.") from None

    from smallprint.web.probe import Health, port_taken, probe  # httpx would slow down every good start

    occupant = probe(port)
    if isinstance(occupant, Health):
        raise SmallprintError(
            f"Smallprint {occupant.version} is already running on port {port}. Use that one, or stop it first."
        )
    raise SmallprintError(port_taken(port, "serve"))


class _JsonErrorTask(ErrorTask):  # type: ignore[misc]
    """Gives the refusals that waitress makes by itself the same shape as the API's."""

    def execute(self) -> None:
        error = self.request.error
        message = TOO_LARGE if error.code == 413 else f"{error.reason}: {error.body}."
        body = refusal(error.code, message)
        self.status = f"{error.code} {error.reason}"
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)
        if error.code == 413:
            self._discard_upload()

    def _discard_upload(self) -> None:
        """Closing with data unread resets the connection, and a client that is still sending never sees the reply."""
        connection = self.channel.socket
        deadline = time.monotonic() + _LINGER_SECONDS
        while connection and time.monotonic() < deadline and select.select([connection], [], [], 1)[0]:
            if not connection.recv(1 << 20):
                break


class _Channel(HTTPChannel):  # type: ignore[misc]
    error_task_class = _JsonErrorTask
