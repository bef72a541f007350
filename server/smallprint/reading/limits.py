"""How much Smallprint reads. Past a limit it reads nothing and says so: text is never cut short."""

from collections.abc import Iterable

from smallprint.reading.document import Block, Page
from smallprint.reading.origins import clean

MAX_BYTES = 20 * 1024 * 1024
MAX_CHARACTERS = 2_000_000
MAX_LINES = 100_000
MAX_DEPTH = 2_000
MAX_TAGS = 1_000_000

_ADVICE = "Scan the part that you need by itself."
TOO_MANY_BYTES = f"This is larger than the limit of {MAX_BYTES // 2**20} MB. {_ADVICE}"
TOO_MANY_CHARACTERS = f"This is longer than the limit of {MAX_CHARACTERS // 10**6} million characters. {_ADVICE}"
TOO_MANY_LINES = f"This has more than the limit of {MAX_LINES:,} lines or blocks of text. {_ADVICE}"
TOO_MANY_TAGS = f"This has more than the limit of {MAX_TAGS:,} tags. {_ADVICE}"
TOO_DEEP = f"This page nests its elements deeper than the limit of {MAX_DEPTH:,}. Copy its text and scan that."


def refusal(why: str) -> Page:
    return Page((), unread=why)


def read_blocks(blocks: Iterable[Block], title: str = "", unread: str | None = None) -> Page:
    """Every reader ends here. `unread` says why part of the input is missing from `blocks`."""
    blocks = tuple(blocks)
    if len(blocks) > MAX_LINES:
        return refusal(TOO_MANY_LINES)
    if any(block.shared + len(block.opens) > MAX_DEPTH for block in blocks):
        return refusal(TOO_DEEP)
    if sum(len(block.opens) for block in blocks) > MAX_TAGS:
        return refusal(TOO_MANY_TAGS)
    if sum(len(block.text) for block in blocks) > MAX_CHARACTERS and _shown_length(blocks) > MAX_CHARACTERS:
        return refusal(TOO_MANY_CHARACTERS)
    if sum(len(block.text.splitlines()) if block.tag == "pre" else 1 for block in blocks) > MAX_LINES:
        return refusal(TOO_MANY_LINES)
    return Page(blocks, clean(title[:500]), unread)


def _shown_length(blocks: tuple[Block, ...]) -> int:
    """The indentation of a page's source does not count."""
    return sum(len(block.text) - (block.tag != "pre") * 2 * block.text.count("  ") for block in blocks)
