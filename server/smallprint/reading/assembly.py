"""From a page's blocks to the document that is judged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from smallprint.reading.choice import choose
from smallprint.reading.document import Block, Document, Page, Paragraph
from smallprint.reading.origins import Line, Origins, clean, utf16_length
from smallprint.reading.outline import outline
from smallprint.reading.repeats import repeated
from smallprint.reading.shapes import HEADINGS, Shape, reads_as_heading, shapes
from smallprint.reading.wrapping import BULLET, gap_after, unwrap

_BETWEEN_PARAGRAPHS = "\n\n"


class _Draft(NamedTuple):
    text: str
    lines: list[Line]
    shape: Shape
    block: Block


def build_document(page: Page) -> Document:
    blocks = page.blocks
    texts = [clean(block.text) for block in blocks]
    elements = outline(blocks)
    shape_of = shapes(blocks, texts, elements)
    drafts = [
        _draft(lines, shape_of[lines[0].block], blocks[lines[0].block])
        for run in _runs(blocks, texts, choose(blocks, texts, elements), shape_of)
        for lines in unwrap(run)
    ]
    for index, draft in enumerate(drafts[:-1]):
        before = drafts[index - 1].text if index else "."
        if draft.block.tag == "pre" and _is_plain_heading(before, draft.text, drafts[index + 1].text):
            drafts[index] = draft._replace(shape=Shape("h6"))
    repeats = repeated(
        [draft.text for draft in drafts],
        [draft.shape.tag in HEADINGS or draft.shape.tag == "th" or draft.text.endswith(":") for draft in drafts],
        [draft.block.hidden for draft in drafts],
    )
    return _lay_out([draft for index, draft in enumerate(drafts) if index not in repeats])


def _runs(
    blocks: Sequence[Block], texts: Sequence[str], chosen: Sequence[bool], shape_of: Sequence[Shape]
) -> Iterator[list[Line]]:
    """Lines that only line breaks keep apart, so that they may be one paragraph."""
    run: list[Line] = []
    for index, block in enumerate(blocks):
        if not chosen[index]:
            continue
        follows = block.continues and run and run[-1].block == index - 1
        if run and not (follows and (shape_of[index].tag in HEADINGS) == (shape_of[index - 1].tag in HEADINGS)):
            yield run
            run = []
        if block.tag != "pre":
            run.append(Line(texts[index], block.text, index, 0))
            continue
        offset = 0
        for raw in block.text.splitlines(keepends=True):
            run.append(Line(clean(raw), raw, index, offset))
            offset += utf16_length(raw)
    yield run


def _draft(lines: list[Line], shape: Shape, block: Block) -> _Draft:
    text = "".join(line.text + gap_after(line.text) for line in lines[:-1]) + lines[-1].text
    if shape.tag == "p" and BULLET.match(text):
        shape = Shape("li")
    return _Draft(text, lines, shape, block)


def _is_plain_heading(before: str, text: str, after: str) -> bool:
    """Without markup, a heading is a few capitalised words after a finished sentence and before a longer text."""
    if not before.endswith((".", "!", "?")) or len(after) <= len(text) or BULLET.match(text):
        return False
    if not reads_as_heading(text) or text.endswith((":", ".", ";", ",")):
        return False
    words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()]
    return 0 < len(words) <= 5 and all(word[0].isupper() for word in words)


def _lay_out(drafts: list[_Draft]) -> Document:
    paragraphs, lines, starts = [], [], []
    position = 0
    for text, own_lines, shape, block in drafts:
        depth = max(block.list_depth, int(shape.tag == "li"))
        paragraphs.append(
            Paragraph(text, position, shape.tag, depth, shape.column_heading, shape.row_heading, block.linked)
        )
        at = position
        for line in own_lines:
            lines.append(line)
            starts.append(at)
            at += len(line.text) + len(gap_after(line.text))
        position += len(text) + len(_BETWEEN_PARAGRAPHS)
    return Document(_BETWEEN_PARAGRAPHS.join(draft.text for draft in drafts), tuple(paragraphs), Origins(lines, starts))
