"""The bounded queue. Short and long work wait apart, so that a short page passes a long one."""

from collections.abc import Iterator
from contextlib import contextmanager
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


class Lanes:
    """Reading costs by the byte and scanning by the character: a heavy web page often holds a short policy."""

    LONG_BYTES = 2_000_000
    LONG_CHARACTERS = 150_000

    def __init__(self, short: Lane | None = None, long: Lane | None = None, fetching: Lane | None = None) -> None:
        self._short = short or Lane(places=32, running=3)
        self._long = long or Lane(places=16, running=1)
        # Waiting for a site takes no processor, and must not keep a page from being scanned.
        self.fetching = fetching or Lane(places=8, running=8)
        self.places = self._short.places + self._long.places + self.fetching.places

    def for_reading(self, size: int) -> Lane:
        return self._long if size > self.LONG_BYTES else self._short

    def for_scanning(self, characters: int) -> Lane:
        return self._long if characters > self.LONG_CHARACTERS else self._short
