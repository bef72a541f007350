"""Chooses the reader for a file's bytes."""

import re
from pathlib import PurePath

from smallprint.reading import limits
from smallprint.reading.document import Page
from smallprint.reading.markdown import read_markdown
from smallprint.reading.markup import read_html
from smallprint.reading.pdf import read_pdf
from smallprint.reading.plain import read_text

_HTML_OPENING = re.compile(r"\s*<(!doctype|!--|\?xml|(html|head|body|main|article|div|p|h[1-6])[\s>])", re.IGNORECASE)


def read_file(data: bytes, name: str, charset: str | None = None) -> Page:
    """Goes by the name's extension, and by the content where that is plainly PDF or HTML."""
    from bs4.dammit import UnicodeDammit

    if len(data) > limits.MAX_BYTES:
        return limits.refusal(limits.TOO_MANY_BYTES)
    if not data:
        return limits.refusal("The input is empty. Check that it was saved or downloaded in full.")
    suffix = PurePath(name).suffix.lower()
    if suffix == ".pdf" or data[:1024].lstrip().startswith(b"%PDF-"):
        return read_pdf(data)
    is_html = suffix in (".html", ".htm", ".xhtml")
    # Browsers read a page labelled ISO-8859-1 as Windows-1252, which is the library's last resort.
    decoded = UnicodeDammit(
        data, is_html=is_html, user_encodings=["utf-8", charset or "utf-8"], exclude_encodings=["iso-8859-1"]
    )
    text = decoded.unicode_markup or ""
    if suffix in (".md", ".markdown"):
        return read_markdown(text)
    return read_html(text) if is_html or _HTML_OPENING.match(text) else read_text(text)
