"""Finds the numbers that a sentence has and its translation lacks, however either writes them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from unicode_rbnf import RbnfEngine

_SPELT = (*range(101), 120, 180, *range(200, 1001, 100))
_LONGEST_SPELLING = 5  # words
_DATE = re.compile(r"\d{1,2}[./-]\d{1,2}[./-]\d{2,4}|\d{4}-\d\d-\d\d")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_AFTERNOON = re.compile(r"[\d:.]* ?p ?\.? ?m\b")
_ENUMERATOR = re.compile(r"\( \d \)|\d \)")
_ADDRESS = frozenset("/=_@")


class _Number(NamedTuple):
    words: range
    readings: frozenset[str]
    is_firm: bool  # "one", "second" and the "(2)" of a list may answer to a number, but need none


def unanswered_numbers(
    left: Sequence[str], right: Sequence[str], languages: tuple[str | None, str | None]
) -> tuple[list[range], list[range]]:
    """The words of each such number, on each side."""
    ours, theirs = (
        [*_figures(words), *_spelt(words, code)] for words, code in zip((left, right), languages, strict=True)
    )
    lost, gained = _unanswered(ours, theirs), _unanswered(theirs, ours)
    if lost and gained:
        return lost, gained
    # A number in words that only one side has is mostly idiom: "the two parties" for "both parties".
    return _in_figures(lost, left), _in_figures(gained, right)


def _in_figures(spans: Sequence[range], words: Sequence[str]) -> list[range]:
    return [span for span in spans if words[span[0]][0].isdecimal()]


def _unanswered(numbers: Sequence[_Number], others: Sequence[_Number]) -> list[range]:
    answers = {reading for other in others for reading in other.readings}
    return [number.words for number in numbers if number.is_firm and answers.isdisjoint(number.readings)]


def _figures(words: Sequence[str]) -> Iterator[_Number]:
    stop = 0
    for index, word in enumerate(words):
        if index < stop or not word[0].isdecimal():
            continue
        stop = index + 1
        if re.fullmatch(r"\d{1,3}", word):  # "1 000", as French and Polish have it
            while stop < len(words) and re.fullmatch(r"\d{3}(?:,\d\d)?", words[stop]):
                stop += 1
        span, around = range(index, stop), words[max(0, index - 1) : stop + 1]
        if _DATE.fullmatch(word):  # the other side may name the month
            yield from (_Number(span, _values(part), int(part) > 12) for part in re.findall(r"\d+", word))
            continue
        is_firm = _ADDRESS.isdisjoint(around[:1]) and not _ENUMERATOR.search(" ".join(around))
        for figure in _FIGURE.findall("".join(words[index:stop])):
            readings = _values(figure) | {
                value for part in words[index:stop] for value in _values(part) if stop > index + 1
            }
            if _AFTERNOON.match(" ".join(words[index : index + 6]).lower().replace(" : ", ":")):
                readings |= {str(int(hour) + 12) for hour in re.findall(r"^\d{1,2}\b", figure)}
            yield _Number(span, readings, is_firm and figure != "00")


def _values(figure: str) -> frozenset[str]:
    """A mark before exactly three digits groups thousands, in any language. Any other is a decimal point."""
    plain = re.sub(r"(?<!^0)[.,](?=\d{3}(?!\d))", "", figure).replace(",", ".")
    plain = "".join(str(int(sign)) if sign.isdecimal() else sign for sign in plain)
    whole, _, fraction = plain.partition(".")
    return frozenset({f"{whole.lstrip('0') or '0'}.{fraction.rstrip('0')}".rstrip(".")})


def _spelt(words: Sequence[str], language: str | None) -> Iterator[_Number]:
    spellings = _spellings(language)
    start = 0
    while start < len(words):
        for stop in range(min(start + _LONGEST_SPELLING, len(words)), start, -1):
            if found := spellings.get(_letters("".join(words[start:stop]))):
                yield _Number(range(start, stop), frozenset({found[0]}), found[1])
                break
        start = stop


@cache
def _spellings(language: str | None) -> dict[str, tuple[str, bool]]:
    """Each inflection of the numbers that contracts spell out, with its value and whether it is firm."""
    if language not in RbnfEngine.get_supported_languages():
        return {}
    engine = RbnfEngine.for_language(str(language))
    names = [name for name in engine.rulesets if re.match("spellout-(?:cardinal|ordinal|numbering$)", name)]
    spellings = {}
    for value in _SPELT:
        for name, spelling in engine.format_number(value, ruleset_names=names).text_by_ruleset.items():
            if "ordinal" not in name or _letters(spelling) not in spellings:
                spellings[_letters(spelling)] = (str(value), value > 1 and "ordinal" not in name)
    return spellings


def _letters(text: str) -> str:
    return re.sub(r"[\s\u00ad-]", "", text.casefold())
