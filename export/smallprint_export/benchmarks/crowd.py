"""`smallprint-export bench crowd`: small requests and health checks beside a page at the limit of length."""

import statistics
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import click

from smallprint.reading.limits import MAX_CHARACTERS
from smallprint_export.benchmarks import traffic
from smallprint_export.benchmarks.daemon import running_daemon
from smallprint_export.benchmarks.options import data_option
from smallprint_export.benchmarks.workloads import policies

_TABS = 30
_PAUSE = 0.25


@click.command("crowd")
@data_option
def command(data: Path) -> None:
    """Send thirty mixed requests at once, then small pages one by one, while a 2-million-character page is scanned."""
    import psutil

    distinct = traffic.distinct_requests(data)
    small = distinct[0]
    big = traffic.request_of("big", "scan", text="\n".join(policies(data, "train"))[:MAX_CHARACTERS])
    with running_daemon() as reference:
        alone = traffic.answers_alone(distinct, reference)
    with running_daemon() as daemon, traffic.client_of(daemon) as client, ThreadPoolExecutor(_TABS + 2) as pool:
        process, megabytes = psutil.Process(daemon.pid), []
        scanning = pool.submit(big.send, client)

        def watch() -> list[float]:
            seconds = []
            while not scanning.done():
                seconds.append(client.get("/v1/health").raise_for_status().elapsed.total_seconds())
                megabytes.append(process.memory_info().rss / 1e6)
                time.sleep(_PAUSE)
            return seconds

        watching = pool.submit(watch)
        time.sleep(_PAUSE)
        requests = traffic.mixed(distinct, _TABS)
        together = list(pool.map(lambda request: request.send(client), requests))
        passed, singly = not scanning.done(), list[traffic.Answer]()
        while not scanning.done():
            requests.append(replace(small, source=f"later tab {len(singly)}"))
            singly.append(requests[-1].send(client))
            time.sleep(_PAUSE)
        answer, health = scanning.result(), watching.result()

    outcomes = Counter(request.outcome(got, alone) for request, got in zip(requests, together + singly, strict=True))
    click.echo(f"The big page: status {answer.status} in {answer.seconds:.1f} s; at most {max(megabytes):.0f} MB")
    click.echo(f"Answers beside it: {dict(outcomes)}; the thirty came {'before' if passed else 'NOT all before'} it")
    _echo_times("Thirty at once", [got.seconds for got in together])
    _echo_times("A small page", [got.seconds for got in singly])
    _echo_times("The health check", health)


def _echo_times(name: str, seconds: Sequence[float]) -> None:
    if seconds:
        click.echo(f"{name}: median {statistics.median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")
