"""Chooses the reader for a file's bytes."""

import re
from pathlib import PurePath

from smallprint.reading import limits
from smallprint.reading.document import Page
from smallprint.reading.formats import refuse_other_formats
from smallprint.reading.markdown import read_markdown
from smallprint.reading.markup import read_html
from smallprint.reading.pdf import read_pdf
from smallprint.reading.plain import read_text

_HTML_OPENING = re.compile(
    r"\s*<(!doctype|!--|\?xml|(html|head|meta|title|link|style|script|body|header|nav|main|article|section|div|span"
    r"|table|[uo]l|p|h[1-6])[\s>])",
    re.IGNORECASE,
)


def read_file(data: bytes, name: str, charset: str | None = None) -> Page:
    """Goes by the name's extension, and by the content where that is plainly PDF or HTML."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if len(data) > limits.MAX_BYTES:
        return limits.refusal(limits.TOO_MANY_BYTES)
    if not data:
        return limits.refusal("The input is empty. Check that it was saved or downloaded in full.")
    suffix = PurePath(name).suffix.lower()
    refuse_other_formats(data)
    if suffix == ".pdf" or data[:1024].lstrip().startswith(b"%PDF-"):
        return read_pdf(data)
    # Listed in full, or the library would ask whichever guesser happens to be installed.
    # Browsers read a page labelled ISO-8859-1 as Windows-1252.
    encodings = ["utf-8", charset, EncodingDetector.find_declared_encoding(data, is_html=True), "windows-1252"]
    decoded = UnicodeDammit(data, user_encodings=filter(None, encodings), exclude_encodings=["iso-8859-1", "latin1"])
    text = (decoded.unicode_markup or "").replace("\r\n", "\n")
    if suffix in (".md", ".markdown"):
        return read_markdown(text)
    return read_html(text) if suffix in (".html", ".htm", ".xhtml") or _HTML_OPENING.match(text) else read_text(text)
