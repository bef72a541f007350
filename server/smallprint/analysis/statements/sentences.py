"""Splits a statement into sentences. Most come from designed PDFs, whose lines are rougher than a contract's."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import structs

from smallprint.analysis.statements.damage import mended
from smallprint.reading.clauses import split_clauses
from smallprint.reading.document import Clause, Document, Paragraph
from smallprint.reading.shapes import HEADINGS
from smallprint.reading.wrapping import ends_open

_GOES_ON = re.compile(r"(?![a-z][.)] |[ivx]+[.)] |o )[a-z]+\b(?!://|\.\w)")
_INLINE_BULLET = re.compile(r"(?<=.)[•●▪■➢]")
_SIGN_OFF = re.compile(r"\b(?:approved|signed|director|chief|officer|ceo|chair(?:man)?|president)\b", re.IGNORECASE)
_SHORTEST_BROKEN_LINE = 25
_LONGEST_SENTENCE = 1000


def sentences_of(document: Document) -> list[Clause]:
    """Offsets are the document's. Each text is mended for the models, so it may differ from the quote."""
    paragraphs = tuple(item for paragraph in _rejoined(document) for item in _items(paragraph))
    return [
        structs.replace(clause, text=mended(clause.text), lead_in=mended(clause.lead_in))
        for clause in split_clauses(structs.replace(document, paragraphs=paragraphs))
    ]


def _rejoined(document: Document) -> Iterator[Paragraph]:
    """A narrow column or a page break leaves one sentence in several paragraphs."""
    run: list[Paragraph] = []
    in_bare_list = False
    for paragraph in document.paragraphs:
        if run and not _runs_on(run, paragraph, in_bare_list):
            yield _whole(run, document)
            in_bare_list = paragraph.tag != "li" and (
                run[-1].text.endswith(":") or (in_bare_list and not run[-1].text.endswith("."))
            )
            run = []
        run.append(paragraph)
    if run:
        yield _whole(run, document)


def _runs_on(run: Sequence[Paragraph], following: Paragraph, in_bare_list: bool) -> bool:
    line = run[-1].text
    if following.tag != "p" or run[-1].tag not in ("p", "li") or following.start - run[0].start > _LONGEST_SENTENCE:
        return False
    if not _GOES_ON.match(following.text) or not (line[-1].isalnum() or line[-1] in ",)-") or "; " in line[-5:]:
        return False
    return ends_open(line) or (not in_bare_list and len(line) >= _SHORTEST_BROKEN_LINE)


def _whole(run: Sequence[Paragraph], document: Document) -> Paragraph:
    first = run[0]
    # A signature looks like a heading, and the splitter leaves headings out.
    tag = "p" if first.tag in HEADINGS and _SIGN_OFF.search(first.text) else first.tag
    return structs.replace(first, text=document.text[first.start : run[-1].start + len(run[-1].text)], tag=tag)


def _items(paragraph: Paragraph) -> Iterator[Paragraph]:
    """A list whose line breaks were lost."""
    cuts = [0, *(bullet.start() for bullet in _INLINE_BULLET.finditer(paragraph.text)), len(paragraph.text)]
    for start, end in pairwise(cuts):
        text = paragraph.text[start:end].rstrip()
        yield structs.replace(paragraph, text=text, start=paragraph.start + start, tag="li" if start else paragraph.tag)
