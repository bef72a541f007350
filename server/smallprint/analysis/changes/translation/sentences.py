"""Cuts a document into sentences and words that can be set against those of another language."""

import re
from collections.abc import Iterator
from itertools import pairwise

from smallprint.analysis.changes.essence import IDEOGRAPHS, VOWEL_MARKS
from smallprint.analysis.changes.segments import segments_of
from smallprint.reading.document import Clause, Document

_LETTER = rf"(?:[^\W{IDEOGRAPHS}]|[\u0300-\u036f{VOWEL_MARKS}])"
_WORD = re.compile(
    rf"\b[^\W\d]{{1,4}}['’](?=[aeiouhéèêàâîô])|{_LETTER}+(?:(?:[-'’]|(?<=\d)[.,](?=\d)){_LETTER}+)*|\S", re.I
)
_STOPS = frozenset("。！？")
_LONGEST = 160  # words and marks


def words_of(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(text))


def sentences_of(document: Document) -> list[Clause]:
    """The clause splitter knows English abbreviations only, so what it cut in mid-sentence is joined again."""
    sentences: list[Clause] = []
    for segment in segments_of(document):
        clause = segment.clause
        if sentences and _continues(sentences[-1], clause):
            earlier = sentences.pop()
            clause = _cut(document, earlier, earlier.start, clause.end)
        sentences.append(clause)
    return [part for sentence in sentences for part in _bounded(document, sentence)]


def _continues(earlier: Clause, clause: Clause) -> bool:
    is_unfinished = clause.text[0].islower() or bool(re.search(r"(?:\b\d{1,2}\.|;)$", earlier.text[-4:]))
    return is_unfinished and earlier.paragraph == clause.paragraph and clause.end - earlier.start < 20 * _LONGEST


def _bounded(document: Document, sentence: Clause) -> Iterator[Clause]:
    words = words_of(sentence.text)
    cuts, pause = [0], 0
    for count, word in enumerate(words[:-1], 1):
        pause = count if word[0] in ";:" else pause
        if word[0] in _STOPS:
            cuts.append(count)
        elif count - cuts[-1] == _LONGEST:
            cuts.append(pause if pause > cuts[-1] else count)
    for first, stop in pairwise([*cuts, len(words)]):
        yield _cut(document, sentence, sentence.start + words[first].start(), sentence.start + words[stop - 1].end())


def _cut(document: Document, like: Clause, start: int, end: int) -> Clause:
    return Clause(document.text[start:end], start, end, like.lead_in, like.paragraph)
