"""`smallprint-export bench times`: every feature through every interface, as the table of docs/times.md."""

import os
import platform
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from statistics import mean

import click

from smallprint_export.benchmarks import browser
from smallprint_export.benchmarks.folder import folder_times
from smallprint_export.benchmarks.interfaces import command_times, http_times, python_times
from smallprint_export.benchmarks.options import data_option
from smallprint_export.benchmarks.workloads import (
    FEATURES,
    SIZES,
    SMALL,
    TEN_TIMES,
    USUAL,
    Timing,
    joined,
    with_french,
    workloads,
)

_TIMERS = {"http": http_times, "cli": command_times, "python": python_times}
_INTERFACES = ("extension", *_TIMERS)


@click.command("times")
@data_option
@click.option("--split", type=click.Choice(["train", "dev", "test"]), default="test", show_default=True)
@click.option("--interface", "interfaces", type=click.Choice(_INTERFACES), multiple=True, help="Time only this one.")
@click.option("--feature", "features", type=click.Choice(FEATURES), multiple=True, help="Time only this one.")
@click.option("--folder", is_flag=True, help="Instead, time one command over a folder, and over a tenth of it.")
@click.option("--documents", type=click.IntRange(min=10), default=3000, show_default=True, help="For --folder.")
def command(
    data: Path, split: str, interfaces: tuple[str, ...], features: tuple[str, ...], folder: bool, documents: int
) -> None:
    """Time every feature through every interface on a small, a usual and a ten-times input, with peak memory."""
    if folder:
        lines = folder_times(data, split, documents)
    else:
        lines = table(_timings(data, split, interfaces or _INTERFACES, features or FEATURES))
    for line in lines:
        click.echo(line)
    click.echo(f"\n{_hardware()}")


def _timings(data: Path, split: str, interfaces: Collection[str], features: Collection[str]) -> Iterator[Timing]:
    warm_up, *small = workloads(data, split, SMALL, 3)
    usual = workloads(data, split, USUAL, 10)
    # The ten-times input is the usual ones joined, so that the ratio compares the same text. Each of the two rounds
    # has processes of its own, so that neither finds the other's clauses in a cache.
    for inputs in ([*small, *usual], [joined(usual)]):
        if "extension" in interfaces:
            yield from browser.extension_times(inputs, features)
        for timer in (timer for name, timer in _TIMERS.items() if name in interfaces):
            for feature in (feature for feature in features if feature != "badge"):
                yield from timer(feature, with_french(warm_up), inputs)


def table(timings: Iterable[Timing]) -> Iterator[str]:
    """A row for each feature and interface, with the mean time for each size."""
    rows: defaultdict[tuple[str, str], list[Timing]] = defaultdict(list)
    for timing in timings:
        rows[timing.feature, timing.interface].append(timing)
    yield "| Feature | Interface | Small | Usual | Ten times | Ten times ÷ usual | Peak memory |"
    yield "|---|---|--:|--:|--:|--:|--:|"
    for (feature, interface), row in sorted(rows.items(), key=lambda item: FEATURES.index(item[0][0])):
        seconds = {size: mean(timing.seconds for timing in row if timing.size == size) for size in SIZES}
        times = " | ".join(f"{seconds[size] * 1000:,.0f} ms" for size in SIZES)
        ratio = seconds[TEN_TIMES] / seconds[USUAL]
        peak = max(timing.megabytes or 0 for timing in row)
        memory = f"{peak:.0f} MB" if peak else "-"
        yield f"| {feature.capitalize()} | {interface} | {times} | {ratio:.1f} | {memory} |"


def _hardware() -> str:
    import psutil

    details = Path("/proc/cpuinfo")  # on Linux, `platform` does not name the processor
    named = details.exists() and re.search(r"model name\s*: (.+)", details.read_text(encoding="utf-8"))
    return (
        f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}, Python {platform.python_version()}."
    )
