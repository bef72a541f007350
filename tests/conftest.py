"""The real daemon and command, each in its own process, and sample terms to give them."""

import os
import re
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest


class Daemon:
    """`smallprint serve`, ready to scan. Everything that it writes to stderr goes to `log`."""

    def __init__(self, log: Path, port: int | None = None, env: Mapping[str, str] | None = None) -> None:
        self.log = log
        command = [sys.executable, "-m", "smallprint", "serve", "--port", str(port or 0)]
        with log.open("wb") as stderr:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8", env=env)
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        if not address:
            self.stop()
            pytest.fail(f"The daemon did not start:\n{log.read_text(encoding='utf-8')}")
        self.url = address[0]
        self.port = int(address[1])

    def stop(self) -> None:
        """Kills it, so that the port is free on return. Stopping twice is harmless."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture(scope="session")
def daemon(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Daemon]:
    """Shared by the whole run: a test that stops a daemon uses `start_daemon`."""
    shared = Daemon(tmp_path_factory.mktemp("daemon") / "log")
    yield shared
    shared.stop()


@pytest.fixture
def start_daemon(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., Daemon]]:
    """`start_daemon(port=None)` gives a daemon of the test's own, on a free port unless one is named."""
    started: list[Daemon] = []

    def start(port: int | None = None, env: Mapping[str, str] | None = None) -> Daemon:
        started.append(Daemon(tmp_path_factory.mktemp("daemon") / "log", port, env))
        return started[-1]

    yield start
    for own in started:
        own.stop()


@pytest.fixture(scope="session")
def harsh_terms() -> Path:
    """Blunt enough for any model to warn."""
    return Path(__file__).parent / "samples" / "harsh-terms.txt"


@pytest.fixture(scope="session")
def fair_terms() -> Path:
    return Path(__file__).parent / "samples" / "fair-terms.txt"


@pytest.fixture
def unused_port() -> Iterator[int]:
    """A port where nothing listens. It is bound all the same, so that nothing else can take it during the test."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture
def other_program(tmp_path_factory: pytest.TempPathFactory) -> Iterator[tuple[int, Path]]:
    """The port of a plain file server, and the folder that it serves."""
    folder = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server.server_port, folder
        server.shutdown()


@pytest.fixture
def command(tmp_path: Path) -> Callable[..., subprocess.CompletedProcess[str]]:
    """Runs `smallprint` in `tmp_path`, which is also its home, so that no test sees the user's own service."""

    def run(*arguments: object, stdin: str = "", **variables: str) -> subprocess.CompletedProcess[str]:
        home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": "", "COLUMNS": "100", "FORCE_COLOR": ""}
        return subprocess.run(
            [sys.executable, "-m", "smallprint", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | home | variables,
            timeout=120,
            check=False,
        )

    return run
