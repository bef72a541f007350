"""Times a feature over HTTP, on the command line and from Python. Each call starts its own processes."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import httpx

from smallprint_export.benchmarks import library_caller
from smallprint_export.benchmarks.daemon import running_daemon
from smallprint_export.benchmarks.memory import peak_memory
from smallprint_export.benchmarks.workloads import CLAUSE_LABEL, Timing, Workload

SMALLPRINT = (sys.executable, "-m", "smallprint")


def http_times(feature: str, warm_up: Workload, workloads: Sequence[Workload]) -> Iterator[Timing]:
    with running_daemon() as daemon, httpx.Client(base_url=daemon.url, timeout=300, trust_env=False) as client:

        def ask(work: Workload) -> bytes:
            path, body = {
                "scan": ("scan", {"html": work.html}),
                "explain": ("explain", {"quote": work.clause, "label": CLAUSE_LABEL}),
                "diff": ("diff", {"before": {"html": work.html}, "after": {"html": work.edited_html}}),
                "statements": ("scan", {"html": work.statement_html}),
            }[feature]
            return client.post(f"/v1/{path}", json=body).raise_for_status().content

        ask(warm_up)
        yield from _resident_times("HTTP", feature, workloads, ask, daemon.pid)


def python_times(feature: str, warm_up: Workload, workloads: Sequence[Workload]) -> Iterator[Timing]:
    # -P keeps this folder's site.py from standing in for Python's.
    command = [sys.executable, "-P", library_caller.__file__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:

        def ask(work: Workload) -> bytes:
            call = {
                "scan": ("scan", {"html": work.html}),
                "explain": ("explain", {"clause": work.clause, "label": CLAUSE_LABEL}),
                "diff": ("diff", {"before_html": work.html, "after_html": work.edited_html}),
                "statements": ("scan", {"html": work.statement_html}),
            }[feature]
            assert program.stdin and program.stdout
            program.stdin.write(json.dumps(call).encode() + b"\n")
            program.stdin.flush()
            return program.stdout.readline()

        ask(warm_up)
        yield from _resident_times("Python", feature, workloads, ask, program.pid)


def command_times(feature: str, _warm_up: Workload, workloads: Sequence[Workload]) -> Iterator[Timing]:
    """Every run is a cold start, and prints the readable summary. Whether it was judged shows in the other rows."""
    for work in workloads:
        with TemporaryDirectory() as folder:
            files = {"policy.html": work.html, "edited.html": work.edited_html, "statement.html": work.statement_html}
            for name, content in files.items():
                Path(folder, name).write_text(content, encoding="utf-8")
            arguments = {
                "scan": ["scan", "policy.html"],
                "explain": ["explain", "--clause", work.clause, "--label", CLAUSE_LABEL],
                "diff": ["diff", "policy.html", "edited.html"],
                "statements": ["scan", "statement.html"],
            }[feature]
            began = time.perf_counter()
            with (
                subprocess.Popen([*SMALLPRINT, *arguments], cwd=folder, stdout=subprocess.DEVNULL) as process,
                peak_memory(process.pid) as peak,
            ):
                if process.wait():
                    raise click.ClickException(f"`smallprint {arguments[0]}` failed on a {work.size} input.")
                seconds = time.perf_counter() - began
        yield Timing("Command line", feature, work.size, seconds, peak.megabytes)


def _resident_times(
    interface: str, feature: str, workloads: Sequence[Workload], ask: Callable[[Workload], bytes], pid: int
) -> Iterator[Timing]:
    for work in workloads:
        with peak_memory(pid) as peak:
            began = time.perf_counter()
            reply = ask(work)
            seconds = time.perf_counter() - began
        if not (reply and _is_answer(feature, json.loads(reply))):
            raise click.ClickException(f"{interface} gave no answer to time ({feature}, {work.size}).")
        yield Timing(interface, feature, work.size, seconds, peak.megabytes)


def _is_answer(feature: str, reply: dict[str, Any]) -> bool:
    if feature == "statements":
        return bool(reply["statement"] and reply["statement"]["options"])
    return reply.get("verdict") != "cannot_tell"
