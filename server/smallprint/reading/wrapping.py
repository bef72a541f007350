"""Tells a line that was broken to fit a width from one that ends a paragraph."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from smallprint.reading.origins import Line

# Word's PDFs draw bullets from the private-use area.
BULLET = re.compile(
    r"[•●○◦▪■□‣⁃·➢►✓✔\uf000-\uf0ff]|[-–—*+] |\(?([a-z]|[ivx]{2,4})\) |\(?\d{1,2}\) |([a-z]|[ivx]{2,4})\. "
)
_NUMBERED = re.compile(r"(\d{1,3}(\.\d{1,3})*\.|\d{1,3}(\.\d{1,3})+|[A-Z]\.|[IVX]{2,4}\.) [A-Z“\"]|#{1,6} ")
_SENTENCE_END = re.compile(r"[.!?:][\"”’')\]]*$")
_ITEM_END = re.compile(r"([.!?:;]|; (and|or))[\"”’')\]]*$")
_OPEN_END = re.compile(r"(,|\b(an?|and|any|as|at|by|for|from|in|not|of|on|or|our|that|the|to|with|your))$", re.I)
_WIDEST_WRAP = 200
_NARROWEST_WRAP = 25


def unwrap(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Groups lines into paragraphs. A blank line always ends one."""
    width = _wrap_width([line.text for line in lines]) if len(lines) > 1 else None
    paragraph: list[Line] = []
    for line in lines:
        if paragraph and not (line.text and _runs_on(paragraph[-1].text, line.text, width)):
            yield paragraph
            paragraph = []
        if line.text:
            paragraph.append(line)
    if paragraph:
        yield paragraph


def _wrap_width(texts: list[str]) -> int | None:
    """The width of a full line, if most of the longest lines stop in mid-sentence."""
    broken = [text for text, following in pairwise(texts) if text and following]
    if not broken:
        return None
    width = sorted(map(len, broken))[len(broken) * 9 // 10]
    full = [text for text in broken if len(text) >= 0.8 * width]
    unfinished = sum(not _ITEM_END.search(text[-12:]) for text in full)
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP and unfinished > len(full) / 2 else None


def _runs_on(line: str, following: str, width: int | None) -> bool:
    ending = line[-12:]
    is_full = width is not None and len(line) + 1 + len(following.partition(" ")[0]) >= 0.85 * width
    if bullet := BULLET.match(following):
        # "(b)" in mid-sentence can fall at the start of a line.
        return is_full and bullet[0].startswith("(") and not _ITEM_END.search(ending)
    if _NUMBERED.match(following):
        return is_full and bool(_OPEN_END.search(ending) or ending.lower().endswith(("section", "clause")))
    if _SENTENCE_END.search(ending):
        return is_full and not line.endswith(":")
    return is_full or (not _ITEM_END.search(ending) and bool(following[0].islower() or _OPEN_END.search(ending)))
