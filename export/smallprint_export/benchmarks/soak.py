"""`smallprint-export bench soak`: many clients at once get the answers that each would get alone."""

import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from smallprint_export.benchmarks import traffic
from smallprint_export.benchmarks.daemon import running_daemon
from smallprint_export.benchmarks.options import data_option


@click.command("soak")
@data_option
@click.option("--requests", "count", type=click.IntRange(4), default=2_000, show_default=True)
@click.option("--clients", type=click.IntRange(1, 100), default=16, show_default=True)
def command(data: Path, count: int, clients: int) -> None:
    """Check every answer to mixed requests, and follow the daemon's memory. Exits 1 on a wrong answer or a 500."""
    import psutil

    distinct = traffic.distinct_requests(data)
    # Another daemon gives the right answers, so that this one loads its models and fills its caches under load.
    with running_daemon() as reference:
        alone = traffic.answers_alone(distinct, reference)
    requests = traffic.mixed(distinct, count)
    with running_daemon() as daemon, traffic.client_of(daemon) as client, ThreadPoolExecutor(clients) as pool:
        process = psutil.Process(daemon.pid)

        def send(request: traffic.Request) -> tuple[str, float]:
            return request.outcome(request.send(client), alone), process.memory_info().rss / 1e6

        began = time.perf_counter()
        outcomes, megabytes = zip(*pool.map(send, requests), strict=True)
        seconds, cpu = time.perf_counter() - began, sum(process.cpu_times()[:4])

    click.echo(
        f"{count:,} requests ({len(distinct)} distinct) from {clients} clients: {seconds:.0f} s, CPU {cpu:.0f} s"
    )
    columns = (traffic.RIGHT, traffic.WRONG, traffic.FAULT, traffic.BUSY)
    click.echo("quarter" + "".join(f"{name:>10}" for name in (*columns, "median MB", "most MB")))
    for quarter in range(4):
        part = slice(quarter * count // 4, (quarter + 1) * count // 4)
        figures = (*map(outcomes[part].count, columns), statistics.median(megabytes[part]), max(megabytes[part]))
        click.echo(f"{quarter + 1:>7}" + "".join(f"{figure:>10.0f}" for figure in figures))
    failed = Counter(r.kind for r, o in zip(requests, outcomes, strict=True) if o in (traffic.WRONG, traffic.FAULT))
    if failed:
        sys.exit(f"Failed, by kind: {dict(failed)}")
