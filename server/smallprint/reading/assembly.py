"""From a page's blocks to the document that is judged."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from smallprint.reading.choice import choose
from smallprint.reading.document import Block, Document, Page, Paragraph
from smallprint.reading.origins import Line, Origins, clean, utf16_length
from smallprint.reading.outline import outline
from smallprint.reading.repeats import repeated
from smallprint.reading.shapes import HEADINGS, Shape, reads_as_heading, shapes
from smallprint.reading.wrapping import BULLET, unwrap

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
    text = " ".join(line.text for line in lines)
    if shape.tag == "p" and BULLET.match(text):
        shape = Shape("li")
    elif block.tag == "pre" and len(lines) == 1 and _is_plain_heading(text):
        shape = Shape("h6")
    return _Draft(text, lines, shape, block)


def _is_plain_heading(text: str) -> bool:
    """Without markup, only capitals tell a heading from a short item of a list."""
    if not reads_as_heading(text) or text.endswith((":", ".", ";", ",")):
        return False
    words = [word for word in text.split() if len(word) > 4 and word[0].isalpha()]
    return text.startswith("#") or (len(text.split()) <= 6 and bool(words) and all(word[0].isupper() for word in words))


def _lay_out(drafts: list[_Draft]) -> Document:
    paragraphs, lines, starts = [], [], []
    position = 0
    for text, own_lines, shape, block in drafts:
        depth = max(block.list_depth, int(shape.tag == "li"))
        paragraphs.append(
            Paragraph(text, position, shape.tag, depth, shape.column_heading, shape.row_heading, block.linked)
        )
        for line in own_lines:
            lines.append(line)
            starts.append(position)
            position += len(line.text) + 1
        position += len(_BETWEEN_PARAGRAPHS) - 1
    return Document(_BETWEEN_PARAGRAPHS.join(draft.text for draft in drafts), tuple(paragraphs), Origins(lines, starts))
