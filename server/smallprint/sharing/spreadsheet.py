"""CSV that a spreadsheet opens as it is meant: in UTF-8, and with no cell taken for a formula."""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from typing import TextIO

from smallprint.sharing.wording import printable

Cell = str | float | None

# Also after a semicolon, which is where Excel ends a cell in much of Europe.
_FORMULA_START = re.compile(r"(?:^|(?<=;))(?=[\t\r]|\s*[=+\-@＝＋－＠])")


def start_csv(
    stream: TextIO, columns: Sequence[str], *, byte_order_mark: bool = True
) -> Callable[[Mapping[str, Cell]], None]:
    """Writes the header, and gives the function that writes a row. `stream` is UTF-8 and leaves line ends alone."""
    writer = csv.writer(stream)
    if byte_order_mark:
        stream.write("\N{BYTE ORDER MARK}")  # without which Excel assumes a legacy code page
    writer.writerow(map(_as_text, columns))

    def write_row(row: Mapping[str, Cell]) -> None:
        writer.writerow(_as_text(row.get(column)) for column in columns)
        stream.flush()

    return write_row


def _as_text(cell: Cell) -> Cell:
    return _FORMULA_START.sub("'", printable(cell, keep="\t\r\n")) if isinstance(cell, str) else cell
