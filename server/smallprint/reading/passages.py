"""Cuts a document into the passages from which its kind is judged, in training and in use alike."""

import re

from smallprint.reading.document import Document

MOSTLY_LINKS = 60
_WORDS = 70
_COPYRIGHT_LINE = re.compile(r"(©|copyright (©|\d{4})).{0,400}", re.IGNORECASE)


def passages_of(document: Document) -> list[str]:
    """Stretches of equal length. Links describe other pages and any page has a copyright line, so both are left out."""
    own = (part.text for part in document.paragraphs if part.linked < MOSTLY_LINKS)
    words = [word for text in own if not _COPYRIGHT_LINE.fullmatch(text) for word in text.split()]
    count = max(round(len(words) / _WORDS), 1) if words else 0
    return [" ".join(words[len(words) * at // count : len(words) * (at + 1) // count]) for at in range(count)]
