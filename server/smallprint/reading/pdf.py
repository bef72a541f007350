"""PDF files, parsed in a child process that can be killed."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import msgspec

from smallprint.errors import InputError
from smallprint.reading import limits
from smallprint.reading.document import Block, Page
from smallprint.reading.plain import without_ligatures

_SECONDS = 20
_MARGIN_LINES = 3
_DAMAGED = "This PDF is damaged, or is not a PDF. Download it again, or copy its text and scan that."
_CRASHED = "This PDF is damaged, or takes too much memory to read. Download it again, or copy its text and scan that."
_PARTLY_DAMAGED = "This PDF is damaged or cut short, so some of its text may be missing. Download it again."
_PAGE_NUMBER = re.compile(r"(?i:^\W{0,3}|\bpage |\bp\. ?)\d+\b(?!\.)|\b\d+\W{0,3}$")
_WORD = re.compile(r"\w+")
# PDFium joins the two lines, and leaves one of these for the hyphen.
_BROKEN_WORD = re.compile(r"\b(\w{1,40})[\x02\ufffe](\w+)")


class _Extraction(msgspec.Struct):
    pages: list[str] | None = None
    pictures: list[int] = []
    encrypted: bool = False
    too_long: bool = False
    damaged: bool = False


def read_pdf(data: bytes) -> Page:
    extraction = _extract(data)
    if extraction.too_long:
        return limits.refusal(limits.TOO_MANY_CHARACTERS)
    if extraction.encrypted:
        raise InputError("This PDF is encrypted with a password. Save a copy without one and scan that.")
    if extraction.pages is None:
        raise InputError(_DAMAGED)
    text = mend_hyphens(without_ligatures("\n".join(without_running_lines(extraction.pages))))
    blocks = [Block(text, "pre")] if text.strip() else []
    unread = _PARTLY_DAMAGED if extraction.damaged else _unread(extraction.pictures, len(extraction.pages))
    return limits.read_blocks(blocks, unread=unread)


def _extract(data: bytes) -> _Extraction:
    # -P keeps this folder's modules from shadowing the child's imports.
    command = [sys.executable, "-P", str(Path(__file__).with_name("pdf_child.py")), str(limits.MAX_CHARACTERS)]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=True)
        return msgspec.json.decode(child.stdout, type=_Extraction)
    except subprocess.TimeoutExpired as error:
        raise InputError(f"This PDF took over {_SECONDS} seconds to read. Copy its text and scan that.") from error
    except (subprocess.CalledProcessError, msgspec.DecodeError) as error:
        raise InputError(_CRASHED) from error


def _unread(pictures: list[int], pages: int) -> str | None:
    advice = "Run it through text recognition (OCR) and scan the result."
    if not pictures:
        return None
    if len(pictures) == pages:
        return f"This PDF is a scan: it holds pictures of its pages and no text. {advice}"
    which = f"Page {pictures[0]}" if len(pictures) == 1 else f"{len(pictures)} of the {pages} pages"
    return f"{which} of this PDF could not be read, being only a picture. {advice}"


def mend_hyphens(text: str) -> str:
    """A hyphen at the end of a line stays ("third-party") unless the word is found whole elsewhere ("information")."""
    words = set(_WORD.findall(text.lower()))
    return _BROKEN_WORD.sub(
        lambda word: ("" if (word[1] + word[2]).lower() in words else "-").join(word.groups()), text
    )


def without_running_lines(pages: list[str]) -> list[str]:
    """All lines, less the headers and footers: those at the top or bottom of half the pages, page numbers aside.

    The first copy of one that has no number stays, since it may be the title or a clause. It is moved to the front,
    so as not to break a sentence that runs over the page.
    """
    sheets = [[line for line in page.splitlines() if line.strip()] for page in pages]
    margins = [
        {at: _PAGE_NUMBER.sub("0", line.strip()) for at, line in enumerate(lines) if _in_margin(at, len(lines))}
        for lines in sheets
    ]
    counts = Counter(shape for margin in margins for shape in set(margin.values()))
    running = {shape for shape, count in counts.items() if count >= max(2, len(pages) / 2)}
    front: dict[str, str] = {}
    body = []
    for lines, margin in zip(sheets, margins, strict=True):
        for at, line in enumerate(lines):
            if margin.get(at) not in running:
                body.append(line)
            elif margin[at] == line.strip() or len(line.split()) > 5:
                front.setdefault(margin[at], f"{line}\n")
    return [*front.values(), *body]


def _in_margin(at: int, lines: int) -> bool:
    return at < _MARGIN_LINES or at >= lines - _MARGIN_LINES
