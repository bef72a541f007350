"""Control over the connections that httpx makes: where they may go, and when they must end."""

import socket
import threading
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import httpx

from smallprint.errors import InputError
from smallprint.reading.addresses import AddressPolicy


class GuardedTransport(httpx.HTTPTransport):
    """Looks a name up once and connects to the very address that was admitted, never through a proxy."""

    def __init__(self, admits: AddressPolicy) -> None:
        # Connections are pooled by address, so a kept one could serve a name that its certificate does not cover.
        super().__init__(limits=httpx.Limits(max_keepalive_connections=0))
        self._admits = admits

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        *others, last = (_pinned(request, address) for address in self._admitted(request.url))
        for attempt in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return super().handle_request(attempt)
        return super().handle_request(last)

    def _admitted(self, url: httpx.URL) -> list[str]:
        if url.userinfo:
            raise InputError("The address holds a user name or password. Save the page and check the file instead.")
        name, port = url.raw_host.decode("ascii"), url.port or (443 if url.scheme == "https" else 80)
        try:
            found = [str(entry[4][0]) for entry in socket.getaddrinfo(name, port, type=socket.SOCK_STREAM)]
        except OSError:
            raise InputError(f"No site named {name} was found. Check the address and your connection.") from None
        if admitted := [address for address in found if self._admits(ip_address(address), port)]:
            return admitted
        raise InputError(
            f"The address leads to {name}, which is on this computer or a private network. "
            "Smallprint fetches public sites only: paste the text, or save the page and check the file."
        )


def _pinned(request: httpx.Request, address: str) -> httpx.Request:
    """The Host header and the certificate's check still go by the name."""
    extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode("ascii")}
    return httpx.Request("GET", request.url.copy_with(host=address), headers=request.headers, extensions=extensions)


class Cutoff:
    """Ends a request from another thread. httpx's timeouts start afresh with every byte that a site sends."""

    def __init__(self) -> None:
        self._socket: socket.socket | None = None
        self._is_cut = False
        self._lock = threading.Lock()

    def trace(self, event: str, details: dict[str, Any]) -> None:
        """To be given as the request's `trace` extension."""
        with self._lock:
            if event.endswith("connect_tcp.complete"):
                self._hang_up()
                # TLS takes over the original.
                self._socket = details["return_value"].get_extra_info("socket").dup()
            if self._is_cut:
                self._hang_up()
                if event.endswith("connect_tcp.started"):
                    raise httpx.ReadTimeout("The time is up.")

    def cut(self) -> None:
        with self._lock:
            self._is_cut = True
            self._hang_up()

    def _hang_up(self) -> None:
        if self._socket:
            with self._socket, suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._socket = None
