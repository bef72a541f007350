"""A daemon of a benchmark's or a test's own."""

import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path


class Daemon:
    """`smallprint serve`, ready to scan, on a free port unless one is named. Its stderr goes to `log`, if given."""

    def __init__(self, log: Path | None = None, port: int | None = None, env: Mapping[str, str] | None = None) -> None:
        self.log = log
        command = [sys.executable, "-m", "smallprint", "serve", "--port", str(port or 0)]
        with log.open("wb") if log else nullcontext() as stderr:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8", env=env)
        self.pid = self.process.pid
        address = self.process.stdout and re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        if not address:
            self.stop()
            raise RuntimeError(f"The daemon did not start.\n{log.read_text(encoding='utf-8') if log else ''}")
        self.url, self.port = address[0], int(address[1])

    def stop(self) -> None:
        """Kills it, so that the port is free on return. Stopping twice is harmless."""
        with self.process:
            self.process.kill()


@contextmanager
def running_daemon(log: Path | None = None) -> Iterator[Daemon]:
    daemon = Daemon(log)
    try:
        yield daemon
    finally:
        daemon.stop()
