"""Scans many inputs on all cores, giving their outcomes in order and holding only a few at a time."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from smallprint.analysis import Scanner
from smallprint.cli.inputs import STDIN, Failure, Options, scan_input
from smallprint.errors import SmallprintError
from smallprint.report import Report

_INPUTS_PER_WORKER = 8  # with fewer, loading the models again costs more than the worker saves
_AHEAD_PER_WORKER = 4

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_scanner = cache(Scanner)


def scan_all(inputs: Sequence[str | Failure], options: Options) -> Generator[Report | Failure]:
    work = partial(scan_input, options=options)
    return scan_each(work, inputs, options.models, alone=STDIN in inputs)  # a worker has no standard input


def scan_each(
    work: Callable[[Scanner, Item], Outcome], inputs: Sequence[Item], models: Path | None, *, alone: bool = False
) -> Generator[Outcome]:
    """`work`, the inputs and the outcomes must survive pickling. `alone` keeps to this process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(inputs) // _INPUTS_PER_WORKER, 61)  # Windows allows no more
    if workers < 2 or alone:
        yield from (_scan(work, item, models) for item in inputs)
        return

    # Forking would copy a process that already runs the progress bar's thread.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    pending: deque[Future[Outcome]] = deque()
    try:
        for item in inputs:
            pending.append(pool.submit(_scan, work, item, models))
            if len(pending) >= workers * _AHEAD_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise SmallprintError("A worker process died, perhaps for lack of memory. The rest was not scanned.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _scan(work: Callable[[Scanner, Item], Outcome], item: Item, models: Path | None) -> Outcome:
    return work(_scanner(models), item)


def _follow_parent() -> None:
    """Leaves Ctrl+C to the parent, and exits if the parent is killed: the pool's workers would wait for ever."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
