"""Run as a script: a PDF on standard input, its pages as JSON on standard output.

PDFium is not thread-safe, and a damaged file can hang or crash it. This imports nothing of Smallprint, to start fast.
"""

import json
import sys

import pypdfium2 as pdfium

_MAX_MEMORY = 1 << 30
_FEW_CHARACTERS = 200  # a scan may still carry a page number, a stamp or a running header as text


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
    return {"pages": pages, "pictures": pictures}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
    json.dump(_extract(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout)
