"""A daemon of the benchmark's own."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Daemon:
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def running_daemon() -> Iterator[Daemon]:
    command = [sys.executable, "-m", "smallprint", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = process.stdout and re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline())
            if not address:
                raise RuntimeError("The daemon did not start.")
            yield Daemon(process.pid, int(address[1]))
        finally:
            process.kill()
