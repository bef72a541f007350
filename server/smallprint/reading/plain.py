"""Plain text."""

import re

from smallprint.errors import InputError
from smallprint.reading.document import Block, Page
from smallprint.reading.limits import read_blocks

_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a\ufffd]")


def require_text(text: str) -> None:
    """Real pages carry a stray control character or two; binary data is full of them."""
    sample = text[:4096]
    if len(_NOT_TEXT.findall(sample)) > max(2, len(sample) // 25):
        raise InputError("This is binary data, not text. Smallprint reads HTML, PDF, Markdown and plain text.")


def read_text(text: str) -> Page:
    """One preformatted block, as a browser shows a text file. Its lines are unwrapped with the document."""
    require_text(text)
    return read_blocks([Block(text, "pre")] if text.strip() else [])
