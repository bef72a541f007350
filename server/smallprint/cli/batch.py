"""Scans many inputs on all cores, giving their outcomes in order."""

import os
from collections.abc import Callable, Generator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from smallprint.analysis import Scanner
from smallprint.cli.inputs import STDIN, Failure, Options, name_of, scan_input
from smallprint.report import Report

_INPUTS_PER_WORKER = 8  # with fewer, loading the models again costs more than the worker saves
_LOST = "The process that was reading it died, perhaps for lack of memory."

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_scanner = cache(Scanner)


def scan_all(inputs: Sequence[str | Failure], options: Options) -> Generator[Report | Failure]:
    work = partial(scan_input, options=options)
    return scan_each(work, inputs, name_of, options.models, alone=STDIN in inputs)  # a worker has no standard input


def scan_each(
    work: Callable[[Scanner, Item], Outcome],
    inputs: Sequence[Item],
    name: Callable[[Item], str],
    models: Path | None,
    *,
    alone: bool = False,
) -> Generator[Outcome | Failure]:
    """`work`, the inputs and the outcomes must survive pickling. `alone` keeps to this process."""
    scan: Callable[[Item], Outcome | Failure] = partial(_scan, work, models)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(inputs) // _INPUTS_PER_WORKER)
    if workers < 2 or alone:
        return (scan(item) for item in inputs)

    from smallprint.cli.workers import share_out

    return share_out(scan, inputs, workers, lambda item: Failure(name(item), _LOST))


def _scan(work: Callable[[Scanner, Item], Outcome], models: Path | None, item: Item) -> Outcome:
    return work(_scanner(models), item)
