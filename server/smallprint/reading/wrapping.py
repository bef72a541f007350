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
_ITEM_END = re.compile(r"([.!?:;]|; (and|or))[\"”’')\]]*$")
_OPEN_END = re.compile(r"(,|\b(an?|and|any|as|at|by|for|from|in|not|of|on|or|our|that|the|to|with|your))$", re.I)
_FIRST_ITEM = re.compile(r"\([ai1]\) ")
_SHORTEST_BROKEN_LINE = 45
_WIDEST_WRAP = 200
_NARROWEST_WRAP = 25


def unwrap(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Groups lines into paragraphs. A blank line always ends one."""
    width = _wrap_width([line.text for line in lines]) if len(lines) > 1 else None
    paragraph: list[Line] = []
    lists_inline = False
    for line in lines:
        if paragraph and not (line.text and _runs_on(paragraph[-1].text, line.text, width, lists_inline)):
            yield paragraph
            paragraph, lists_inline = [], False
        if line.text:
            lists_inline = lists_inline or bool(_FIRST_ITEM.search(line.text, 0 if paragraph else 1))
            paragraph.append(line)
    if paragraph:
        yield paragraph


def gap_after(line: str) -> str:
    """What joins a line to the next. Wrappers also break "third-party" at its hyphen."""
    return "" if line.endswith("-") and line[-2:-1].isalnum() else " "


def ends_open(line: str) -> bool:
    """Whether it stops at a comma, or at a word that no sentence ends with."""
    return bool(_OPEN_END.search(line[-12:]))


def _wrap_width(texts: list[str]) -> int | None:
    """The width of a full line, if many of the longest lines stop in mid-sentence."""
    pairs = [(text, following) for text, following in pairwise(texts) if text and following]
    if not pairs:
        return None
    width = sorted(len(text) for text, _ in pairs)[len(pairs) * 9 // 10]
    full = [(text, following) for text, following in pairs if len(text) >= 0.8 * width]
    broken = sum(
        not _ITEM_END.search(text[-12:]) and (_is_mid_sentence(text, following) or text[-20:].isupper())
        for text, following in full
    )
    return width if _NARROWEST_WRAP <= width <= _WIDEST_WRAP and broken > len(full) / 4 else None


def _is_mid_sentence(line: str, following: str) -> bool:
    return following[0].islower() or ends_open(line)


def _runs_on(line: str, following: str, width: int | None, lists_inline: bool) -> bool:
    ending = line[-12:]
    is_full = width is not None and len(line) + 1 + len(following.partition(" ")[0]) >= 0.85 * width
    if bullet := BULLET.match(following):
        # "(b)" or a dash in mid-sentence can fall at the start of a line.
        return is_full and bullet[0][0] in "(–—" and (lists_inline or not _ITEM_END.search(ending))
    if _NUMBERED.match(following):
        return is_full and (ends_open(line) or ending.lower().endswith(("section", "clause")))
    if is_full or _ITEM_END.search(ending):
        return is_full
    # Short lines in lower case are more often a list than a sentence.
    signs = following[0].islower() + ends_open(line)
    return signs == 2 or (signs == 1 and len(line) >= _SHORTEST_BROKEN_LINE)
