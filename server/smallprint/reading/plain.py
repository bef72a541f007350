"""Plain text."""

import re
import unicodedata

from smallprint.errors import InputError
from smallprint.reading.document import Block, Page
from smallprint.reading.limits import read_blocks

GARBLED = "Some of the text is garbled. Scan the original PDF or web page, or run it through text recognition (OCR)."

_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a\ufffd]")
_LIGATURE = re.compile("[ﬀ-ﬄ]")


def require_text(text: str) -> None:
    """Real pages carry a stray control character or two; binary data is full of them."""
    if _is_full_of_junk(text):
        raise InputError("This is binary data, not text. Smallprint reads HTML, PDF, Markdown and plain text.")


def _is_full_of_junk(text: str) -> bool:
    sample = text[:4096]
    return len(_NOT_TEXT.findall(sample)) > max(2, len(sample) // 25)


def without_ligatures(text: str) -> str:
    """Text from a PDF has one character for "fi", which no search or model takes for the two letters."""
    return _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)


def read_text(text: str) -> Page:
    """One preformatted block, as a browser shows a text file. Its lines are unwrapped with the document."""
    # A poor extraction has replacement characters too, but no control characters among them.
    require_text(text.replace("\ufffd", " "))
    blocks = [Block(without_ligatures(text), "pre")] if text.strip() else []
    return read_blocks(blocks, unread=GARBLED if _is_full_of_junk(text) else None)
