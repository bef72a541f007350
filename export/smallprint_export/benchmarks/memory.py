"""The most memory that a process and its children hold at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count

_INTERVAL = 0.02
_SAMPLES_PER_CENSUS = 25  # finding the children reads the whole process table, which would slow what is timed


@dataclass
class Peak:
    megabytes: float = 0


@contextmanager
def peak_memory(pid: int) -> Iterator[Peak]:
    """Samples resident memory, so libraries that the processes share count once for each."""
    import psutil

    peak, done = Peak(), threading.Event()

    def sample() -> None:
        family = [root := psutil.Process(pid)]
        for number in count():
            with suppress(psutil.NoSuchProcess):
                if number % _SAMPLES_PER_CENSUS == 0:
                    family = [root, *root.children(recursive=True)]
                peak.megabytes = max(peak.megabytes, sum(member.memory_info().rss for member in family) / 1e6)
            if done.wait(_INTERVAL):
                return

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield peak
    finally:
        done.set()
        sampler.join()
