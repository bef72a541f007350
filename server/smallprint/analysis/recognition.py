"""Decides whether a document can be judged: read in full, in English, and terms or a privacy policy."""

import re
from pathlib import Path

import numpy as np
from msgspec import Struct

from smallprint.analysis.naming import title_of, what_was_read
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
_SLAVERY = "This is a modern slavery statement, not terms or a privacy policy. Open the site's terms and scan those."
_FOREIGN = "{} in {}, and Smallprint reads only English. Scan an English version, or select the English text."
_LANGUAGE_NAMES = dict(
    re.findall(
        r"(\w+):(\w+)",
        "ar:Arabic cs:Czech da:Danish de:German el:Greek es:Spanish fi:Finnish fr:French he:Hebrew hi:Hindi "
        "id:Indonesian it:Italian ja:Japanese ko:Korean nl:Dutch no:Norwegian pl:Polish pt:Portuguese ro:Romanian "
        "ru:Russian sv:Swedish th:Thai tr:Turkish uk:Ukrainian vi:Vietnamese zh:Chinese",
    )
)

_POLICY = r"(?:terms|conditions|privacy|polic(?:y|ies)|agreements?|notices?|legal|eula)"
_NAMES_A_POLICY = re.compile(rf"\b{_POLICY}\b", re.IGNORECASE)
_POINTS_ELSEWHERE = re.compile(
    rf"\b(?:full|complete)(?: (?:text|version) of (?:our|the))?(?: \w+)? {_POLICY}\b|\b{_POLICY}(?: of \w+)? in full\b"
    rf"|\b{_POLICY}(?: of \w+)? (?:ha(?:s|ve) (?:been )?moved|can (?:now )?be (?:found|read|downloaded))\b"
    r"|\b(?:continue|keep) reading\b|\b(?:sign|log) in to (?:read|view|see)\b|(?:\.\.\.|…)\s+(?:read|show) more\b"
    r"|\b(?:only|just) a summary\b",
    re.IGNORECASE,
)
_OTHER_DOCUMENT = {Kind.TERMS: re.compile("privacy|cookie", re.I), Kind.PRIVACY: re.compile("terms|cookie", re.I)}
_BARS_THE_WAY = re.compile(
    r"captcha|robot|are (?:a )?human|unusual traffic|access denied|been blocked|checking your browser|just a moment"
    r"|enable javascript|javascript is|not found|\b(?:40[34]|50[023])\b|(?:sign|log) in to|loading",
    re.IGNORECASE,
)
# Lengths, in words.
_FEWEST_WORDS = 8
_LONGEST_TITLE = 5
_LONGEST_TEASER = 300
_LONGEST_HUB = 800
_WORDS_A_LINK = 60  # a hub has at most a sentence or two for each document
_LONGEST_WALL = 1200  # characters
_MOST_PASSAGES = 60
# The least mean probability of a policy. A long document that calls itself one needs less.
_SURE, _SURE_IF_NAMED, _BEYOND_DOUBT = 0.6, 0.5, 0.85
_BOTH = 0.3


class Recognition(Struct, frozen=True):
    kind: Kind
    language: str | None
    what_was_read: str
    reason: str | None = None  # why it cannot be judged, and what to do
    is_hub: bool = False


class Recogniser:
    def __init__(self, folder: ModelFolder | Path) -> None:
        self._model = KindModel(ModelFolder(folder) if isinstance(folder, Path) else folder)

    def recognise(self, page: Page, document: Document) -> Recognition:
        if not document.text:
            return Recognition(Kind.OTHER, None, "", page.unread or _NO_TEXT)
        languages = languages_of(document)
        if languages.main not in ("en", None):
            return Recognition(Kind.OTHER, languages.main, "", page.unread or _foreign_reason(languages))
        passages = passages_of(document)
        words = sum(passage.count(" ") + 1 for passage in passages)
        kind, is_both = self._kind(page, document, passages, words)
        is_hub = _is_hub(page, document, kind, words)
        if is_hub or kind is Kind.OTHER:
            reason = _HUB if is_hub else _other_reason(page, document, words)
            return Recognition(Kind.OTHER, languages.main, "", page.unread or reason, is_hub)
        doubt = page.unread or _foreign_reason(languages) or (_SLAVERY if kind is Kind.MODERN_SLAVERY else None)
        return Recognition(kind, languages.main, what_was_read(page, document, kind, is_both), doubt)

    def _kind(self, page: Page, document: Document, passages: list[str], words: int) -> tuple[Kind, bool]:
        """The kind, and whether the document is both terms and a privacy policy."""
        if words < _FEWEST_WORDS:
            return Kind.OTHER, False
        sample = passages[:: -(-len(passages) // _MOST_PASSAGES)]
        means = dict(zip(self._model.labels, np.mean(self._model.probabilities(sample), axis=0), strict=True))
        terms, privacy, slavery = (means.get(kind, 0) for kind in (Kind.TERMS, Kind.PRIVACY, Kind.MODERN_SLAVERY))
        if slavery > max(terms + privacy, means[Kind.OTHER]):
            return Kind.MODERN_SLAVERY, False
        named = [kind for kind in (Kind.TERMS, Kind.PRIVACY) if title_of(page, document, kind)]
        is_short = words <= _LONGEST_HUB
        # Hubs, walls and cookie prompts share a policy's vocabulary, but they promise and forbid nothing.
        is_plainly_one = words > _LONGEST_TEASER and terms + privacy >= _BEYOND_DOUBT
        if is_short and not is_plainly_one and self._model.substance(passages) <= 0:
            return Kind.OTHER, False
        if terms + privacy < (_SURE_IF_NAMED if named and not is_short else _SURE):
            return Kind.OTHER, False
        is_both = bool(min(terms, privacy) > _BOTH) and (not is_short or len(named) != 1)
        if len(named) == 1 and means.get(named[0], 0) > _BOTH / 2:
            return named[0], is_both
        return Kind.TERMS if terms > privacy else Kind.PRIVACY, is_both


def _is_hub(page: Page, document: Document, kind: Kind, words: int) -> bool:
    if words > _LONGEST_HUB:
        return False
    if kind is Kind.OTHER:
        titles = (page.title.partition("|")[0], document.paragraphs[0].text)
        is_titled = any(title.count(" ") < _LONGEST_TITLE and _NAMES_A_POLICY.search(title) for title in titles)
        parts = page.blocks if is_titled else document.paragraphs
        links = sum(1 for part in parts if part.linked and _NAMES_A_POLICY.search(part.text))
        return links >= (1 if is_titled else 3) and links * _WORDS_A_LINK >= words and not _is_wall(page, document)
    if kind is Kind.MODERN_SLAVERY or words > _LONGEST_TEASER:
        return False
    # Short terms may well point to the full privacy policy. A teaser points to the rest of itself.
    pointers = _POINTS_ELSEWHERE.finditer(document.text)
    return any(not _OTHER_DOCUMENT[kind].search(document.text, max(p.start() - 10, 0), p.end()) for p in pointers)


def _is_wall(page: Page, document: Document) -> bool:
    return len(document.text) <= _LONGEST_WALL and bool(_BARS_THE_WAY.search(f"{page.title} {document.text}"))


def _other_reason(page: Page, document: Document, words: int) -> str:
    if _is_wall(page, document):
        return _WALL
    return _TOO_SHORT if words < _FEWEST_WORDS else _NOT_A_POLICY


def _foreign_reason(languages: Languages) -> str | None:
    if languages.foreign is None:
        return None
    extent = "Part of this is" if languages.main == "en" else "This is"
    return _FOREIGN.format(extent, _LANGUAGE_NAMES.get(languages.foreign, "another language"))
