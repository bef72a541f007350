"""The two documents of a comparison, so that an error can say which of them is at fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from smallprint.errors import InputError

Side = Literal["before", "after"]
SIDES: tuple[Side, Side] = ("before", "after")


class SideError(InputError):
    """One of the two documents could not be read, so nothing was compared."""

    def __init__(self, side: Side, reason: str) -> None:
        super().__init__(side, reason)
        self.side = side
        self.reason = reason

    def __str__(self) -> str:
        return f"The “{self.side}” document could not be read. {self.reason}"


@contextmanager
def blaming(side: Side) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise SideError(side, str(error)) from None
