"""Judges whether a statement's text is all there and legible, since "No" is a claim about all of it."""

import re
from typing import NamedTuple

from smallprint.analysis.naming import title_of
from smallprint.analysis.signposts import is_wall
from smallprint.analysis.statements.damage import Damage, damage_in
from smallprint.analysis.statements.identity import SUBJECT
from smallprint.reading.document import Document, Page
from smallprint.reading.plain import GARBLED
from smallprint.reading.wrapping import ends_open
from smallprint.report import Kind

_BETTER_COPY = "Scan the original PDF or web page, or run it through text recognition (OCR)."
_DAMAGE = {
    Damage.SPLIT_WORDS: f"Many words are split in pieces, as in “sup pliers”. {_BETTER_COPY}",
    Damage.SPACED_OUT: f"Some of the text is spaced out letter by letter. {_BETTER_COPY}",
    Damage.RUN_TOGETHER: f"Many words are run together without spaces. {_BETTER_COPY}",
    Damage.GARBLED: GARBLED,
    Damage.LOST_LETTERS: f"Letters are missing from many words, as in “inspec on”. {_BETTER_COPY}",
    Damage.LOST_F_LIGATURES: "Some words have lost “fi” or “ff”, as in “tra cking”. Check a quote before you copy it.",
}
_COOKIE_WALL = "A cookie notice stands in place of the statement. Answer it in your browser, then scan the page again."
_WALL = "The site showed a check, a sign-in or an error instead of the statement. Open it in your browser and scan it."
_TEASER = "This page only introduces the statement or links to it. Open the statement, often a PDF, and scan that."
_TOO_SHORT = "There is too little text here to be a whole statement. Open the full statement and scan that."
_CUT_OFF = "The text seems to be cut off before its end. Scan the whole statement."
_OFF_SUBJECT = "This text never mentions slavery or forced labour. Check that it is the statement, and all of it."
_WRONG_DOCUMENT = "This does not read like a modern slavery statement. Find the company's statement and scan that."

_COOKIES = re.compile(r"\bcookies\b|\bcookie (?:settings|preferences|consent)", re.IGNORECASE)
_SMALL_PRINT = re.compile(r"©|copyright|rights reserved|registered|regulated|cookie|website|click|\|", re.IGNORECASE)
_SENTENCE = re.compile(r"(?:[^.!?\n]|\.(?=\w))+[.!?]?")
_SIGN_OFF = re.compile(r"\b(?:approved|signed|signature|director|chief executive|ceo|chair(?:man)?|president)\b", re.I)
_POINTER = re.compile(
    r"\b(?:download|click|read|view|see|access|open)\b[^.\n]{0,80}\b(?:statement|pdf)\b|\bpdf\b"
    r"|\bstatements?\b[^.\n]{0,80}\b(?:here|below|attached|download(?:ed)?|can be (?:found|read|viewed))\b",
    re.IGNORECASE,
)
_NAMES_A_STATEMENT = re.compile(r"(?:slavery|trafficking|20\d\d).{0,20}statement", re.IGNORECASE)
_YEAR = re.compile(r"\b20\d\d\b")
_CONTINUED = re.compile(r"(?:\w ?(?:\.\.\.|…)\]?(?:\s+(?:read|show) more)?|continue reading|\[truncated\])$", re.I)
_SENTENCE_BEGUN = re.compile(r"[a-z]\.\s+(?:We|Our|The|This|These|In|All|It|As)(?: [\w-]+){0,6} [a-z]+$")
_PAGE_OF = re.compile(r"\bpage (\d{1,3}) of (\d{1,3})\b", re.IGNORECASE)

# Lengths, in words of prose.
_SHORTEST_SENTENCE = 7
_SHORTEST_STATEMENT = 30
_LONGEST_TEASER = 200
_LONGEST_LINK = 12
_LAST_LINE = 100  # characters


class Problem(NamedTuple):
    wording: str  # what is wrong, and what to do
    may_hide_evidence: bool = True


def problems_in(page: Page, document: Document) -> list[Problem]:
    """Of a text that was recognised as a statement."""
    # "Audit", "visit" and "supplier" have no ligature with an f to lose.
    problems = [Problem(_DAMAGE[damage], damage is not Damage.LOST_F_LIGATURES) for damage in damage_in(document.text)]
    is_legible = not page.unread and not any(problem.may_hide_evidence for problem in problems)
    if is_legible and (absence := _absence(page, document)):
        problems.insert(0, Problem(absence))
    elif _is_cut_off(document):
        problems.insert(0, Problem(_CUT_OFF))
    return problems


def why_no_statement(page: Page, document: Document, unread: str | None) -> str:
    """For a text that was given as a statement and is not recognised as one."""
    if not page.unread and (damage := damage_in(document.text)):
        return _DAMAGE[damage[0]]  # before the language, which garbled English can pass for
    if unread:
        return unread
    prose = _prose(document)
    if _words(prose) <= _LONGEST_TEASER:
        if wall := _wall(page, document, prose):
            return wall
        if SUBJECT.search(document.text) and _points_elsewhere(document):
            return _TEASER
    return _WRONG_DOCUMENT


def stands_before_a_statement(page: Page, document: Document) -> bool:
    """A wall or a teaser under a statement's title. A long cookie notice would otherwise pass for a privacy policy."""
    titles = [kind for kind in (Kind.TERMS, Kind.PRIVACY, Kind.MODERN_SLAVERY) if title_of(page, document, kind)]
    return titles == [Kind.MODERN_SLAVERY] and _absence(page, document) in (_COOKIE_WALL, _WALL, _TEASER)


def _absence(page: Page, document: Document) -> str | None:
    prose = _prose(document)
    words = _words([sentence for sentence in prose if not _COOKIES.search(sentence)])
    if words < _SHORTEST_STATEMENT:
        return _wall(page, document, prose) or (_TEASER if _points_elsewhere(document) else _TOO_SHORT)
    if words <= _LONGEST_TEASER and _points_elsewhere(document):
        return _TEASER
    if not any(map(SUBJECT.search, prose)):
        return _wall(page, document, prose) or (None if SUBJECT.search(document.text) else _OFF_SUBJECT)
    return None


def _prose(document: Document) -> list[str]:
    """Sentences, without the menus, which are short or capitalised."""
    return [
        sentence
        for sentence in _SENTENCE.findall(document.text)
        if len(words := sentence.split()) >= _SHORTEST_SENTENCE
        and (sum(map(str.islower, words)) >= len(words) / 2 or sentence.endswith("."))
    ]


def _words(sentences: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)


def _wall(page: Page, document: Document, prose: list[str]) -> str | None:
    if _COOKIES.search(document.text) and sum(bool(_COOKIES.search(sentence)) for sentence in prose) >= len(prose) / 3:
        return _COOKIE_WALL
    return _WALL if is_wall(page, document) else None


def _points_elsewhere(document: Document) -> bool:
    """Plain text has lost its links, but a list of yearly statements is one all the same."""
    names = [p for p in document.paragraphs if p.text.count(" ") < _LONGEST_LINK and _NAMES_A_STATEMENT.search(p.text)]
    dated = {name.text for name in names if _YEAR.search(name.text)}
    if _POINTER.search(document.text):
        return True
    return (len(dated) > 1 or any(name.linked for name in names)) and not _SIGN_OFF.search(document.text)


def _is_cut_off(document: Document) -> bool:
    pages = _PAGE_OF.findall(document.text)
    # A last page may be blank, or carry no number.
    if pages and max(int(number) for number, _ in pages) < int(pages[-1][1]) - 1:
        return True
    last = document.paragraphs[-1]
    if _CONTINUED.search(last.text[-40:]) and last.text.count(" ") >= _SHORTEST_SENTENCE:
        return True
    words = last.text.split()
    if last.linked or _SMALL_PRINT.search(last.text[-_LAST_LINE:]):
        return False
    if _SENTENCE_BEGUN.search(document.text[-_LAST_LINE:]):
        return True
    if len(words) <= _SHORTEST_SENTENCE and not (len(words) > 2 and ends_open(last.text) and words[-1].islower()):
        return False
    if ends_open(last.text):
        return True
    is_unfinished = words[-1].isalpha() and words[-1].islower() and last.tag != "li"
    return is_unfinished and not _SIGN_OFF.search(document.text[-_LAST_LINE:])
