"""Run as a script: a PDF on standard input, its pages as JSON on standard output.

PDFium is not thread-safe, and a damaged file can hang or crash it. This imports nothing of Smallprint, to start fast.
"""

import json
import re
import sys
import zlib

import pypdfium2 as pdfium

_MAX_MEMORY = 1 << 30
_FEW_CHARACTERS = 200  # a scan may still carry a page number, a stamp or a running header as text
_DEFLATED = re.compile(rb"stream\r?\n(?=\x78[\x01\x5e\x9c\xda])")
_STEP = 4096  # bytes, each of which can inflate to a thousand


def _is_damaged(data: bytes, is_encrypted: bool) -> bool:
    """PDFium gives what is left of a file that is cut short or corrupt, and does not say that the rest is missing."""
    if b"endobj" in data.rpartition(b"%%EOF")[2]:
        return True
    return not is_encrypted and any(map(_fails_to_inflate, data.split(b"endstream")[:-1]))


def _fails_to_inflate(part: bytes) -> bool:
    """A stream that only lacks its checksum passes, since some programs write none."""
    opening = _DEFLATED.search(part)
    stream = part[opening.end() :].rstrip(b"\r\n") if opening else b""
    inflater = zlib.decompressobj()
    try:
        for start in range(0, len(stream), _STEP):
            inflater.decompress(stream[start : start + _STEP])
    except zlib.error:
        return True
    return False


def _is_picture(page: pdfium.PdfPage, text: str) -> bool:
    """Whether the page shows something that its text does not account for: a scan, or letters drawn as outlines."""
    if len(text.strip()) >= _FEW_CHARACTERS:
        return False
    covered = paths = 0
    for item in page.get_objects():
        paths += item.type == pdfium.raw.FPDF_PAGEOBJ_PATH
        if item.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
    return bool(paths > _FEW_CHARACTERS or covered > page.get_width() * page.get_height() / 5)


def _extract(data: bytes, max_characters: int) -> dict[str, object]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        return {"encrypted": error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)}
    pages, pictures, length = [], [], 0
    for number, page in enumerate(document, 1):
        text = page.get_textpage().get_text_range()
        pages.append(text)
        if _is_picture(page, text):
            pictures.append(number)
        page.close()
        length += len(text)
        if length > max_characters:
            return {"too_long": True}
    is_encrypted = pdfium.raw.FPDF_GetSecurityHandlerRevision(document) != -1
    return {"pages": pages, "pictures": pictures, "damaged": _is_damaged(data, is_encrypted)}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
    json.dump(_extract(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout)
