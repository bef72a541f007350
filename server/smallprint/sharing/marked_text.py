"""Cuts a text into numbered paragraphs, and those into runs that the same marks cover."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from smallprint.report import Passage


@dataclass(frozen=True)
class Note:
    """What is said of a passage, and the anchor where it is said."""

    tone: str
    title: str
    anchor: str


@dataclass(frozen=True)
class Run:
    start: int
    text: str
    tones: frozenset[str]
    notes: tuple[Note, ...]  # of the passages that end here


class MarkedText:
    """Marks may overlap and cross paragraphs. A run begins wherever one does, so that a link can lead there."""

    def __init__(self, text: str, marks: Iterable[tuple[Passage, Note]]) -> None:
        lines = [line.span() for line in re.finditer(r"\S.*", text)]
        self._starts = [start for start, _ in lines]
        changes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        notes: defaultdict[int, dict[Note, None]] = defaultdict(dict)
        for passage, note in marks:
            if 0 <= passage.start < passage.end <= len(text):
                changes[passage.start][note.tone] += 1
                changes[passage.end][note.tone] -= 1
                notes[passage.end][note] = None

        self.paragraphs: list[list[Run]] = [[] for _ in lines]
        covering: Counter[str] = Counter()
        for start, end in pairwise(sorted({*changes, *(edge for line in lines for edge in line)})):
            covering += changes.get(start, Counter())
            if number := self.paragraph_at(start):
                run = Run(start, text[start:end], frozenset(covering), tuple(notes.get(end, ())))
                if start < lines[number - 1][1]:
                    self.paragraphs[number - 1].append(run)

    def paragraph_at(self, offset: int) -> int:
        """Counted from 1."""
        return bisect_right(self._starts, offset)
