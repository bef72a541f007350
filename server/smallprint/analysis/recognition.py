"""Decides whether a document can be judged: read in full, in English, and terms or a privacy policy."""

import re

import numpy as np
from msgspec import Struct

from smallprint.analysis.naming import title_of, what_was_read
from smallprint.analysis.signposts import is_teaser, is_wall, lists_policies
from smallprint.analysis.statements.damage import damage_in
from smallprint.analysis.statements.identity import is_statement, names_a_statement
from smallprint.analysis.statements.quality import stands_before_a_statement
from smallprint.inference.folder import ModelFolder
from smallprint.inference.kind import KindModel
from smallprint.reading.document import Document, Page
from smallprint.reading.language import Languages, languages_of
from smallprint.reading.passages import passages_of
from smallprint.report import Kind

_NO_TEXT = "There is no text to read. If this is a web page, open it in your browser, let it load, and scan it there."
_TOO_SHORT = "There is too little text here to judge. Open the full terms or privacy policy and scan that."
_HUB = "This page only points to the terms or privacy policy. Open the document itself and scan that."
_WALL = (
    "The site showed a check, a sign-in or an error instead of the page. "
    "Open it in your browser, and scan it once the text shows."
)
_NOT_A_POLICY = (
    "This does not read like terms or a privacy policy. Open the site's terms and scan those, "
    "or select the clauses that you want checked."
)
_SLAVERY = "This is a modern slavery statement, not terms or a privacy policy, so it gets no verdict on terms."
_FOREIGN = "{} in {}, and Smallprint reads only English. Scan an English version, or select the English text."
_LANGUAGE_NAMES = dict(
    re.findall(
        r"(\w+):(\w+)",
        "ar:Arabic cs:Czech da:Danish de:German el:Greek es:Spanish fi:Finnish fr:French he:Hebrew hi:Hindi "
        "id:Indonesian it:Italian ja:Japanese ko:Korean nl:Dutch no:Norwegian pl:Polish pt:Portuguese ro:Romanian "
        "ru:Russian sv:Swedish th:Thai tr:Turkish uk:Ukrainian vi:Vietnamese zh:Chinese",
    )
)

# Lengths, in words.
_FEWEST_WORDS = 4
_SHORTEST_SENTENCE = 8
_SHORTEST_SECTION = 100
_LONGEST_TEASER = 300
_LONGEST_HUB = 800
_MOST_PASSAGES = 60
# The least mean probability of a policy. A long document that calls itself one needs less.
_SURE, _SURE_IF_NAMED, _BEYOND_DOUBT = 0.6, 0.5, 0.85
_BOTH = 0.3
_POINTING_ALLOWED = 1 / 60  # a word: a section on cookies or contacts points elsewhere a little, and a hub a lot


class Recognition(Struct, frozen=True):
    kind: Kind
    language: str | None
    what_was_read: str
    reason: str | None = None  # why it cannot be judged, and what to do
    is_hub: bool = False
    unread: str | None = None  # the reason, where it is that some of the text is missing or foreign


class Recogniser:
    def __init__(self, folder: ModelFolder) -> None:
        self._model = KindModel(folder)

    def recognise(self, page: Page, document: Document) -> Recognition:
        if not document.text:
            return _unread(None, page.unread or _NO_TEXT)
        languages = languages_of(document)
        if languages.main not in ("en", None):
            if _is_damaged_statement(page, document):
                return _statement(page, document, None, page.unread)
            return _unread(languages.main, page.unread or _foreign_reason(languages))
        passages = passages_of(document)
        words = sum(passage.count(" ") + 1 for passage in passages)
        kind, is_both = self._kind(page, document, passages, words)
        unread = page.unread or _foreign_reason(languages)
        if (
            kind is Kind.MODERN_SLAVERY
            or (kind is Kind.OTHER and _is_damaged_statement(page, document))
            or (kind is not Kind.TERMS and stands_before_a_statement(page, document))
        ):
            return _statement(page, document, languages.main, unread)
        if kind in (Kind.TERMS, Kind.PRIVACY):
            is_hub = words <= _LONGEST_TEASER and is_teaser(document, kind, words, self._model.substance(passages))
        else:
            is_hub = words <= _LONGEST_HUB and not is_wall(page, document) and lists_policies(page, document, words)
        if is_hub or kind is Kind.OTHER:
            reason = _HUB if is_hub else _other_reason(page, document, words)
            return Recognition(Kind.OTHER, languages.main, "", page.unread or reason, is_hub, page.unread)
        return Recognition(kind, languages.main, what_was_read(page, document, kind, is_both), unread, unread=unread)

    def _kind(self, page: Page, document: Document, passages: list[str], words: int) -> tuple[Kind, bool]:
        """The kind, and whether the document is both terms and a privacy policy."""
        if words < _FEWEST_WORDS:
            return Kind.OTHER, False
        sample = passages[:: -(-len(passages) // _MOST_PASSAGES)]
        means = dict(zip(self._model.labels, np.mean(self._model.probabilities(sample), axis=0), strict=True))
        terms, privacy, slavery = (means.get(kind, 0) for kind in (Kind.TERMS, Kind.PRIVACY, Kind.MODERN_SLAVERY))
        if is_statement(page, document, slavery, leads=slavery > max(terms + privacy, means[Kind.OTHER])):
            return Kind.MODERN_SLAVERY, False
        named = [kind for kind in (Kind.TERMS, Kind.PRIVACY) if title_of(page, document, kind)]
        is_short = words <= _LONGEST_HUB
        if is_short:
            is_policy = _is_short_policy(terms + privacy, self._model.substance(passages), words)
        else:
            is_policy = terms + privacy >= (_SURE_IF_NAMED if named else _SURE)
        if not is_policy:
            return Kind.OTHER, False
        is_both = bool(min(terms, privacy) > _BOTH) and (not is_short or len(named) != 1)
        if len(named) == 1 and means.get(named[0], 0) > _BOTH / 2:
            return named[0], is_both
        return Kind.TERMS if terms > privacy else Kind.PRIVACY, is_both


def _unread(language: str | None, why: str | None) -> Recognition:
    return Recognition(Kind.OTHER, language, "", why, unread=why)


def _statement(page: Page, document: Document, language: str | None, unread: str | None) -> Recognition:
    name = what_was_read(page, document, Kind.MODERN_SLAVERY, is_both=False)
    return Recognition(Kind.MODERN_SLAVERY, language, name, _SLAVERY, unread=unread)


def _is_damaged_statement(page: Page, document: Document) -> bool:
    """Too broken for the model to know, or even for its language to show, but for its title."""
    return names_a_statement(page, document) and bool(damage_in(document.text))


def _is_short_policy(probability: float, substance: float, words: int) -> bool:
    """Hubs, walls and cookie prompts share a policy's vocabulary, but they promise and forbid nothing."""
    if probability >= _BEYOND_DOUBT:
        return substance > (-words * _POINTING_ALLOWED if words >= _SHORTEST_SECTION else 0)
    return probability >= _SURE and substance >= 1 and words >= _SHORTEST_SENTENCE


def _other_reason(page: Page, document: Document, words: int) -> str:
    if is_wall(page, document):
        return _WALL
    return _TOO_SHORT if words < _SHORTEST_SENTENCE else _NOT_A_POLICY


def _foreign_reason(languages: Languages) -> str | None:
    if languages.foreign is None:
        return None
    extent = "Part of this is" if languages.main == "en" else "This is"
    return _FOREIGN.format(extent, _LANGUAGE_NAMES.get(languages.foreign, "another language"))
