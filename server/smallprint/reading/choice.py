"""Chooses the blocks that make up the policy."""

from collections.abc import Sequence

from smallprint.reading.document import Block
from smallprint.reading.outline import Element


def choose(blocks: Sequence[Block], texts: Sequence[str], elements: Sequence[Element]) -> list[bool]:
    chosen = [True] * len(blocks)
    total = sum(map(len, texts))
    for element in elements:
        if element.tag in ("nav", "footer", "aside") and sum(map(len, texts[element.start : element.end])) < total / 3:
            chosen[element.start : element.end] = [False] * (element.end - element.start)
    return chosen
