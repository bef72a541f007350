"""Cuts a document into the passages from which its kind is judged, in training and in use alike."""

from smallprint.reading.document import Document

MOSTLY_LINKS = 60
_WORDS = 70


def passages_of(document: Document) -> list[str]:
    """Stretches of equal length. Links are left out: their words describe other pages."""
    words = [word for part in document.paragraphs if part.linked < MOSTLY_LINKS for word in part.text.split()]
    count = max(round(len(words) / _WORDS), 1) if words else 0
    return [" ".join(words[len(words) * at // count : len(words) * (at + 1) // count]) for at in range(count)]
