"""From HTML, PDF, Markdown, text or a browser's blocks to a Document."""

from smallprint.reading.assembly import build_document
from smallprint.reading.document import Block, Document, Page
from smallprint.reading.files import read_file
from smallprint.reading.limits import MAX_BYTES, MAX_CHARACTERS, read_blocks
from smallprint.reading.markdown import read_markdown
from smallprint.reading.markup import read_html
from smallprint.reading.plain import read_text
from smallprint.reading.urls import read_url

__all__ = [
    "MAX_BYTES",
    "MAX_CHARACTERS",
    "Block",
    "Document",
    "Page",
    "build_document",
    "read_blocks",
    "read_file",
    "read_html",
    "read_markdown",
    "read_text",
    "read_url",
]
