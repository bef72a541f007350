"""Decides what each block is to a reader: a heading, a list item, a table cell or a paragraph."""

from collections.abc import Sequence
from typing import NamedTuple

from smallprint.reading.document import Block
from smallprint.reading.outline import Element

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_LONGEST_HEADING = 120
_MOST_BLOCKS_IN_A_CELL = 25


class Shape(NamedTuple):
    tag: str
    column_heading: str = ""
    row_heading: str = ""


def shapes(blocks: Sequence[Block], texts: Sequence[str], elements: Sequence[Element]) -> list[Shape]:
    tags = [block.tag for block in blocks]
    for element in elements:
        # <li><p>…</p></li> is a list item and <h2><div>…</div></h2> a heading.
        if (element.tag == "li" or element.tag in HEADINGS) and tags[element.start] not in HEADINGS:
            tags[element.start] = element.tag
        elif element.role == "heading" and element.end - element.start == 1:
            tags[element.start] = "h6"
    cells = _cells(blocks, texts, elements)
    result = []
    for index, (block, text, tag) in enumerate(zip(blocks, texts, tags, strict=True)):
        if tag in ("td", "th") and block.column and index not in cells:
            tag = "p"  # a table that only lays out the page
        if index in cells:
            result.append(cells[index]._replace(tag="li") if tag == "li" else cells[index])
        elif tag in HEADINGS:
            result.append(Shape(tag if len(text) <= 2 * _LONGEST_HEADING else "p"))
        elif tag != "li" and (block.bold or tag in ("summary", "dt")) and reads_as_heading(text):
            result.append(Shape("h6"))
        else:
            result.append(Shape(tag if tag in ("li", "td", "th", "dd") else "p"))
    return result


def reads_as_heading(text: str) -> bool:
    """Contracts also set their harshest sentences in bold, and those are not headings."""
    words = text.count(" ") + 1
    return len(text) <= _LONGEST_HEADING and words <= (3 if text.endswith((".", "!", ";", ",")) else 10)


def _cells(blocks: Sequence[Block], texts: Sequence[str], elements: Sequence[Element]) -> dict[int, Shape]:
    tables: dict[Element, list[Element]] = {}
    for element in elements:
        if element.tag == "tr" and (parent := element.parent):
            table = parent if parent.tag == "table" else parent.parent or parent
            tables.setdefault(table, []).append(element)
    cells: dict[int, Shape] = {}
    for rows in tables.values():
        if len(rows) > 1 and all(row.end - row.start <= 4 * _MOST_BLOCKS_IN_A_CELL for row in rows):
            cells |= _table_cells(blocks, texts, rows)
    return cells


def _table_cells(blocks: Sequence[Block], texts: Sequence[str], rows: list[Element]) -> dict[int, Shape]:
    """The first row with two or more short cells heads the columns."""
    headings: dict[int, str] = {}
    cells: dict[int, Shape] = {}
    for number, row in enumerate(rows):
        columns: dict[int, list[int]] = {}
        for index in range(row.start, row.end):
            columns.setdefault(blocks[index].column, []).append(index)
        if len(columns) < 2 or any(len(indices) > _MOST_BLOCKS_IN_A_CELL for indices in columns.values()):
            continue
        contents = {column: " ".join(texts[index] for index in indices) for column, indices in columns.items()}
        if not cells and number < 2 and all(_heads_a_column(content) for content in contents.values()):
            headings = contents
            cells = dict.fromkeys(range(row.start, row.end), Shape("th"))
            continue
        for position, (column, indices) in enumerate(columns.items()):
            row_heading = texts[row.start][:_LONGEST_HEADING] if position else ""
            cells |= dict.fromkeys(indices, Shape("td", headings.get(column, ""), row_heading))
    return cells


def _heads_a_column(text: str) -> bool:
    if text.lower().rstrip(".") in ("yes", "no"):
        return False
    return len(text) <= 2 * _LONGEST_HEADING and (reads_as_heading(text) or not text.endswith("."))
