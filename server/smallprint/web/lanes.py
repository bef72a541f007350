"""The bounded queue. Short and long work wait apart, so that a short page passes a long one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Semaphore

from werkzeug.exceptions import ServiceUnavailable


class Lane:
    """Holds `places` requests, of which `running` work at a time. One more is refused at once."""

    def __init__(self, *, places: int, running: int) -> None:
        self.places = places
        self._free_places = Semaphore(places)
        self._turns = Semaphore(running)

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._free_places.acquire(blocking=False):
            raise ServiceUnavailable("Smallprint is busy with other pages. Try again in a moment.", retry_after=1)
        try:
            with self._turns:
                yield
        finally:
            self._free_places.release()


@dataclass(frozen=True)
class Lanes:
    """Reading costs by the byte and scanning by the character: a heavy web page often holds a short policy."""

    HEAVY_BYTES = 2_000_000
    LONG_CHARACTERS = 150_000

    short: Lane = field(default_factory=lambda: Lane(places=32, running=3))
    long: Lane = field(default_factory=lambda: Lane(places=16, running=1))
    heavy: Lane = field(default_factory=lambda: Lane(places=16, running=1))
    # Size does not tell their cost: a small PDF can take its whole time limit, and a translation reads slowly.
    uncertain: Lane = field(default_factory=lambda: Lane(places=16, running=2))
    # Waiting for a site takes no processor, and must not keep a page from being scanned.
    fetching: Lane = field(default_factory=lambda: Lane(places=8, running=8))

    @property
    def places(self) -> int:
        return sum(lane.places for lane in vars(self).values())

    def for_bytes(self, size: int) -> Lane:
        return self.heavy if size > self.HEAVY_BYTES else self.short

    def for_reading(self, content: str | bytes) -> Lane:
        may_be_pdf = isinstance(content, bytes) and b"%PDF-" in content[:1024]
        return self.uncertain if may_be_pdf else self.for_bytes(len(content))

    def for_scanning(self, characters: int) -> Lane:
        return self.long if characters > self.LONG_CHARACTERS else self.short

    def for_comparing(self, characters: int) -> Lane:
        return self.long if characters > self.LONG_CHARACTERS else self.uncertain
