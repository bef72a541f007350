"""Cleans a block's text, and maps offsets in the cleaned text back to the block."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from smallprint.report import Place

# Soft hyphens, zero-width and direction marks, controls and half surrogates: none shows, and each would split a word.
_UNSEEN = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\ud800-\udfff"
_EMOJI_JOINER = "(?<=[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff])\u200d"
_INVISIBLE = re.compile(f"(?!{_EMOJI_JOINER})[{_UNSEEN}]")
_INK = re.compile(f"[^\\s{_UNSEEN}]+(?:{_EMOJI_JOINER}[^\\s{_UNSEEN}]*)*")
# Word draws bullets from the private-use area, and other fonts show them as boxes. A run of such glyphs is lost text.
_PRIVATE_BULLET = re.compile(
    r"(?<!\S)[\uf000-\uf0ff](?!\S)|(?<![\ue000-\uf8ff])[\uf0a7\uf0b7\uf0d8\uf0fc](?![\ue000-\uf8ff])"
)
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def clean(text: str) -> str:
    """Drops what is invisible, collapses white space and swaps bullets one for one: `_Alignment` allows no more."""
    tidy = " ".join(text.split())
    return tidy if tidy.isprintable() else _PRIVATE_BULLET.sub("•", " ".join(_INVISIBLE.sub("", text).split()))


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_ASTRAL.findall(text))


class Line(NamedTuple):
    """A block, or one line of a preformatted block. `text` is `clean(raw)`."""

    text: str
    raw: str
    block: int
    offset: int  # of `raw` in its block, in UTF-16 units


class _Alignment:
    """Pairs the runs of visible characters in a line's cleaned and raw text."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._cleaned: list[int] = []
        self._raw: list[int] = []
        if (indent := line.raw.find(line.text)) >= 0:  # most lines need no cleaning
            self._cleaned, self._raw = [0], [indent]
            return
        position = 0
        for run in _INK.finditer(line.raw):
            position += line.text[position] == " "
            self._cleaned.append(position)
            self._raw.append(run.start())
            position += len(run[0])

    @cached_property
    def _astral(self) -> list[int]:
        return [match.start() for match in _ASTRAL.finditer(self._line.raw)]

    def place(self, start: int, end: int) -> Place:
        return Place(self._line.block, self._units(self._locate(start)), self._units(self._locate(end - 1) + 1))

    def _locate(self, position: int) -> int:
        run = bisect_right(self._cleaned, position) - 1
        return self._raw[run] + position - self._cleaned[run]

    def _units(self, position: int) -> int:
        """The one place where code points become UTF-16 units."""
        return self._line.offset + position + bisect_left(self._astral, position)


class Origins:
    """The lines of a document and where each starts in its text. A line is aligned only when first asked about."""

    def __init__(self, lines: Sequence[Line] = (), starts: Sequence[int] = ()) -> None:
        self._lines = lines
        self._starts = starts
        self._alignments: dict[int, _Alignment] = {}

    def places(self, start: int, end: int) -> tuple[Place, ...]:
        places: list[Place] = []
        for index in range(max(bisect_right(self._starts, start) - 1, 0), bisect_left(self._starts, end)):
            line, at = self._lines[index], self._starts[index]
            first, last = max(start - at, 0), min(end - at, len(line.text))
            if first >= last:
                continue
            if index not in self._alignments:
                self._alignments[index] = _Alignment(line)
            place = self._alignments[index].place(first, last)
            if places and places[-1].block == place.block:
                place = Place(place.block, places.pop().start, place.end)
            places.append(place)
        return tuple(places)
