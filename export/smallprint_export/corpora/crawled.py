"""Turns a corpus's plain text into a document without moving a character, so that annotated offsets hold."""

import re

from smallprint.reading.document import Document, Paragraph

# The ToS;DR crawler broke lines at links, at hard wraps and after every full stop, "e.g." included.
_FALSE_BREAK = re.compile(
    r"(?<=[^.:;!?\n])\n(?=[a-z,.“\"])(?![a-z]{1,3}[.)] )|(?<=,)\n|(?<=\.[a-zA-Z]\.)\n"
    r"|(?:(?<= the)|(?<= our)|(?<= and)|(?<= of)|(?<= to))(?<![.;,] and)\n(?=[A-Z])"
)


def crawled_document(text: str) -> Document:
    text = _FALSE_BREAK.sub(" ", text)
    lines = re.finditer(r"\S(?:[^\n]*\S)?", text)
    return Document(text, tuple(Paragraph(line.group(), line.start()) for line in lines))
