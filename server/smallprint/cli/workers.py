"""Shares work among processes, and gives the outcomes in order while holding only a few.

The standard pools will not do: one cannot be stopped in mid-task, and neither outlives a process that is killed.
"""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock
from typing import Any, TypeVar

from smallprint.errors import SmallprintError

_AHEAD_PER_WORKER = 8  # keeps the others busy behind one long document

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def share_out(
    work: Callable[[Item], Outcome], items: Iterable[Item], count: int, lost: Callable[[Item], Outcome]
) -> Generator[Outcome]:
    """`work`, the items and the outcomes must survive pickling. `lost` answers for an item whose process died."""
    # A process inherits this, so it does not print a traceback if Ctrl+C comes while it starts.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    workers = [_Worker() for _ in range(count)]
    signal.signal(signal.SIGINT, on_interrupt)
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def hand_over(item: Item) -> Outcome:
        worker = idle.get()
        try:
            return worker.do(work, item)
        except (EOFError, OSError):
            worker.stop()
            return lost(item)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(count)
    pending: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            pending.append(threads.submit(hand_over, item))
            if len(pending) >= count * _AHEAD_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.stop(for_good=True)


class _Worker:
    def __init__(self) -> None:
        self._changing = Lock()  # a task that is just beginning must not revive a process that was stopped for good
        self._is_retired = False
        self._start()

    def do(self, work: Callable[[Item], Outcome], item: Item) -> Outcome:
        with self._changing:
            if not (self._is_retired or self._process.is_alive()):
                self._start()
        self._pipe.send((work, item))
        outcome: Outcome | SmallprintError = self._pipe.recv()
        if isinstance(outcome, SmallprintError):
            raise outcome
        return outcome

    def stop(self, *, for_good: bool = False) -> None:
        with self._changing:
            self._is_retired |= for_good
            self._process.kill()
            self._process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking would copy a process that runs threads
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            self._process.start()


def _serve(pipe: "Connection[Any, Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # or each process would start a thread for every core
    with suppress(EOFError, ConnectionError):  # the parent has gone
        while True:
            work, item = pipe.recv()
            try:
                outcome = work(item)
            except SmallprintError as error:
                outcome = error
            pipe.send(outcome)
