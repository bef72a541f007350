"""Rebuilds the page's tree from its blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

from smallprint.reading.document import Block


@dataclass(slots=True, eq=False)
class Element:
    """Holds `blocks[start:end]`."""

    tag: str
    role: str
    names: str
    parent: "Element | None"
    start: int
    end: int


def outline(blocks: Sequence[Block]) -> list[Element]:
    """Every element that holds text, parents first."""
    elements: list[Element] = []
    path: list[Element] = []
    for index, block in enumerate(blocks):
        while path and len(path) > block.shared:
            path.pop().end = index
        for description in block.opens:
            tag, _, rest = description.partition("|")
            role, _, names = rest.partition("|")
            path.append(Element(tag, role, names, path[-1] if path else None, index, len(blocks)))
            elements.append(path[-1])
    return elements
