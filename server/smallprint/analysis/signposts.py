"""Signs that a short page stands in front of the terms: it links to them, samples them or bars the way."""

import re

from smallprint.reading.document import Document, Page
from smallprint.report import Kind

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
# "Questions about this privacy policy? Write to us" names itself, and links to something else.
_NAMES_ITS_KIND = {
    Kind.TERMS: re.compile(r"(?<!these )(?<!this )\b(?:terms|agreement)\b", re.IGNORECASE),
    Kind.PRIVACY: re.compile(r"(?<!this )\bprivacy (?:policy|notice|statement)", re.IGNORECASE),
}
_LONGEST_WALL = 1200  # characters
_LONGEST_TITLE = 5  # words
_LINKS_IN_A_LIST = 3
_WORDS_A_LINK = 60  # a hub has at most a sentence or two for each document
_SUBSTANCE_BESIDE_A_LINK = 3


def is_wall(page: Page, document: Document) -> bool:
    return len(document.text) <= _LONGEST_WALL and bool(_BARS_THE_WAY.search(f"{page.title} {document.text}"))


def lists_policies(page: Page, document: Document, words: int) -> bool:
    """For a page that is no policy itself. Under a title such as "Legal", links in its menus count too."""
    titles = (page.title.partition("|")[0], document.paragraphs[0].text)
    is_titled = any(title.count(" ") < _LONGEST_TITLE and _NAMES_A_POLICY.search(title) for title in titles)
    parts = page.blocks if is_titled else document.paragraphs
    links = sum(1 for part in parts if part.linked and _NAMES_A_POLICY.search(part.text))
    return links >= (1 if is_titled else _LINKS_IN_A_LIST) and links * _WORDS_A_LINK >= words


def is_teaser(document: Document, kind: Kind, words: int, substance: float) -> bool:
    """For a short page that reads like a policy. Short terms may point to the privacy policy, but not to the terms."""
    text = document.text
    for pointer in _POINTS_ELSEWHERE.finditer(text):
        if not _OTHER_DOCUMENT[kind].search(text, max(pointer.start() - 10, 0), pointer.end()):
            return True
    links = [part.text for part in document.paragraphs if part.linked and _NAMES_A_POLICY.search(part.text)]
    if len(links) >= _LINKS_IN_A_LIST and len(links) * _WORDS_A_LINK / 2 >= words:
        return True
    return substance <= _SUBSTANCE_BESIDE_A_LINK and any(map(_NAMES_ITS_KIND[kind].search, links))
