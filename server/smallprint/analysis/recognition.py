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
    pair.split(":")
    for pair in "ar:Arabic cs:Czech da:Danish de:German el:Greek es:Spanish fi:Finnish fr:French he:Hebrew hi:Hindi "
    "id:Indonesian it:Italian ja:Japanese ko:Korean nl:Dutch no:Norwegian pl:Polish pt:Portuguese ro:Romanian "
    "ru:Russian sv:Swedish th:Thai tr:Turkish uk:Ukrainian vi:Vietnamese zh:Chinese".split()
)

_POLICY = r"(?:terms|conditions|privacy|polic(?:y|ies)|agreements?|notices?|legal|eula)"
_NAMES_A_POLICY = re.compile(rf"\b{_POLICY}\b", re.IGNORECASE)
_POINTS_ELSEWHERE = re.compile(
    rf"\b(?:full|complete|entire|whole)(?: \w+){{0,3}} {_POLICY}\b|\b{_POLICY}(?: \w+){{0,3}} in full\b"
    rf"|\b{_POLICY}(?: \w+){{0,2}} (?:ha(?:s|ve) (?:been )?moved|can (?:now )?be (?:found|read|downloaded))\b"
    r"|\b(?:continue|keep) reading\b|\b(?:sign|log) in to (?:read|view|see)\b",
    re.IGNORECASE,
)
_BARS_THE_WAY = re.compile(
    r"captcha|robot|are (?:a )?human|unusual traffic|access denied|been blocked|checking your browser|just a moment"
    r"|enable javascript|javascript is|not found|\b(?:40[34]|50[023])\b|(?:sign|log) in to|loading",
    re.IGNORECASE,
)
_FEWEST_WORDS = 12
_LONGEST_TEASER = 250
_LONGEST_HUB = 600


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
        kind, is_both = self._kind(page, document, passages) if words >= _FEWEST_WORDS else (Kind.OTHER, False)
        is_hub = _is_hub(document, kind, words)
        if is_hub or kind is Kind.OTHER:
            reason = _HUB if is_hub else _other_reason(page, document, words)
            return Recognition(Kind.OTHER, languages.main, "", page.unread or reason, is_hub)
        doubt = page.unread or _foreign_reason(languages) or (_SLAVERY if kind is Kind.MODERN_SLAVERY else None)
        return Recognition(kind, languages.main, what_was_read(page, document, kind, is_both), doubt)

    def _kind(self, page: Page, document: Document, passages: list[str]) -> tuple[Kind, bool]:
        """The kind, and whether the document is both terms and a privacy policy."""
        means = dict(zip(self._model.labels, np.mean(self._model.probabilities(passages), axis=0), strict=True))
        terms, privacy, slavery = (means.get(kind, 0) for kind in (Kind.TERMS, Kind.PRIVACY, Kind.MODERN_SLAVERY))
        if slavery > max(terms + privacy, means[Kind.OTHER]):
            return Kind.MODERN_SLAVERY, False
        if terms + privacy < 0.5:
            return Kind.OTHER, False
        is_both = min(terms, privacy) > 0.3
        named = [kind for kind in (Kind.TERMS, Kind.PRIVACY) if is_both and title_of(page, document, kind)]
        return named[0] if len(named) == 1 else Kind.TERMS if terms > privacy else Kind.PRIVACY, is_both


def _is_hub(document: Document, kind: Kind, words: int) -> bool:
    if words > _LONGEST_HUB:
        return False
    links = sum(1 for part in document.paragraphs if part.linked and _NAMES_A_POLICY.search(part.text))
    if kind is Kind.OTHER:
        return links > 0 and links * 60 >= words
    return words <= _LONGEST_TEASER and bool(_POINTS_ELSEWHERE.search(document.text))


def _other_reason(page: Page, document: Document, words: int) -> str:
    if words <= _LONGEST_TEASER and _BARS_THE_WAY.search(f"{page.title} {document.text}"):
        return _WALL
    return _TOO_SHORT if words < _FEWEST_WORDS else _NOT_A_POLICY


def _foreign_reason(languages: Languages) -> str | None:
    if languages.foreign is None:
        return None
    extent = "Part of this is" if languages.main == "en" else "This is"
    return _FOREIGN.format(extent, _LANGUAGE_NAMES.get(languages.foreign, "another language"))
