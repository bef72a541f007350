"""Names the formats that people save terms in and Smallprint does not read. Some would pass for text and be misread."""

import re

from smallprint.errors import InputError

_SAVE_AS = "Save it as PDF or plain text and scan that."
_SAVE_PAGE = "Open it in your browser, save it as HTML or PDF, and scan that."
_MAIL_HEADERS = rb"(?:(?:[\w-]{1,80}:|[ \t]).{0,999}\n){0,300}"
_ZIP = rb"PK\x03\x04"
# By how they open, since a download or standard input has no extension to go by. The first match wins.
_FORMATS = (
    (rb"\{\\rtf\d", "a Rich Text (RTF) file", _SAVE_AS),
    (_ZIP + rb"(?s:.*)word/document\.xml", "a Word document", _SAVE_AS),
    (_ZIP + rb"(?s:.{26})mimetypeapplication/", "an OpenDocument or EPUB file", _SAVE_AS),
    (_ZIP + rb"|\x1f\x8b\x08", "a compressed archive", "Unpack it and scan the document inside."),
    (rb"\xd0\xcf\x11\xe0", "an Office document", _SAVE_AS),
    (rb"bplist00(?s:.{0,200})Web(?:Main|Sub)", "a Safari web archive", _SAVE_PAGE),
    (_MAIL_HEADERS + rb"(?i:MIME-Version):", "an MHTML page or a saved email", _SAVE_PAGE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture", "Run it through text recognition (OCR) and scan the result."),
)


def refuse_other_formats(data: bytes) -> None:
    for opening, name, advice in _FORMATS:
        if re.match(opening, data):
            raise InputError(f"This is {name}, which Smallprint does not read. {advice}")
