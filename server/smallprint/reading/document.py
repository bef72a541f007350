"""The shapes that text takes on its way from a page to its clauses."""

from msgspec import Struct, field

from smallprint.reading.origins import Origins
from smallprint.report import Place


class Block(Struct, frozen=True):
    """One run of text in a page or file, with the few facts needed to tell policy from furniture."""

    text: str
    tag: str = "p"  # the nearest block element; h1-h6, li, td, th and dd shape the clauses
    list_depth: int = 0  # how many lists enclose it
    # The page's tree, without repeating it: a block's ancestors are the first `shared` of the previous block's,
    # then `opens`. Each is written "tag|role|id and classes".
    shared: int = 0
    opens: tuple[str, ...] = ()
    linked: int = 0  # the percentage of its text in links and buttons
    bold: bool = False  # all of its text is
    hidden: bool = False  # folded away, or not shown
    continues: bool = False  # only a single <br> parts it from the previous block
    column: int = 0  # of its table cell, from 1


class Page(Struct, frozen=True):
    """Everything that an input holds, before the policy is chosen from it."""

    blocks: tuple[Block, ...]
    title: str = ""
    unread: str | None = None  # why some or all of the input could not be read, and what to do


class Paragraph(Struct, frozen=True):
    """A chosen block, cleaned, at `start` in the document's text."""

    text: str
    start: int
    tag: str = "p"
    list_depth: int = 0
    # A cell that says only "Yes" means something under "Do we sell it?" and beside "Location".
    column_heading: str = ""
    row_heading: str = ""
    linked: int = 0  # as for its block


class Document(Struct, frozen=True):
    text: str
    paragraphs: tuple[Paragraph, ...]
    origins: Origins = field(default_factory=Origins)

    def places(self, start: int, end: int) -> tuple[Place, ...]:
        """Where `text[start:end]` stands in the blocks as they were sent."""
        return self.origins.places(start, end)


class Clause(Struct, frozen=True):
    """A sentence or list item: `document.text[start:end] == text`."""

    text: str
    start: int
    end: int
    lead_in: str = ""
    paragraph: int = 0
