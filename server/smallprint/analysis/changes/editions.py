"""One side of a comparison: a page that was read in full."""

from collections.abc import Iterable
from functools import cached_property

from smallprint.analysis.changes.essence import essence, joined
from smallprint.analysis.changes.segments import Segment, segments_of
from smallprint.comparison import Version
from smallprint.errors import InputError
from smallprint.reading import Page, build_document
from smallprint.reading.language import languages_of
from smallprint.report import Passage

MAX_CHARACTERS = 1_000_000
MAX_PARAGRAPHS = 20_000
_LONGEST_ROW_NAME = 160
_NO_TEXT = "There is no text to compare. If this is a web page, open it in your browser, let it load, and save it."
_TOO_LONG = (
    f"This is over the limit for a comparison, which is {MAX_CHARACTERS:,} characters or {MAX_PARAGRAPHS:,} "
    "paragraphs. Compare it in parts."
)


class Edition:
    def __init__(self, page: Page, source: str) -> None:
        if page.unread:
            raise InputError(page.unread)
        self._page, self._source = page, source
        self.document = build_document(page)
        if len(self.document.text) > MAX_CHARACTERS or len(self.document.paragraphs) > MAX_PARAGRAPHS:
            raise InputError(_TOO_LONG)
        if not any(map(str.isalnum, self.document.text)):
            raise InputError(_NO_TEXT)
        self.languages = languages_of(self.document)

    @cached_property
    def segments(self) -> list[Segment]:
        return segments_of(self.document)

    @property
    def version(self) -> Version:
        return Version(source=self._source, language=self.languages.main, text=self.document.text)

    @cached_property
    def margins(self) -> set[str]:
        """The keys of the blocks that were left out of the document as the site's furniture."""
        if not any(block.opens for block in self._page.blocks):
            return set()
        chosen = {place.block for place in self.document.places(0, len(self.document.text))}
        return {joined(essence(block.text)) for index, block in enumerate(self._page.blocks) if index not in chosen}

    def not_in(self, margins: set[str], indices: Iterable[int]) -> list[int]:
        """Leaves out segments of paragraphs that the other page holds too, though outside its document."""
        keys: dict[int, str] = {}
        kept = []
        for index in indices:
            segment = self.segments[index]
            number = segment.clause.paragraph
            if number not in keys:
                keys[number] = joined(essence(self.document.paragraphs[number].text))
            is_item = segment.cell or segment.is_value or segment.clause.lead_in.endswith(":")
            if is_item or keys[number] not in margins:
                kept.append(index)
        return kept

    def passage(self, indices: range) -> Passage | None:
        if not indices:
            return None
        start, end = self.segments[indices[0]].clause.start, self.segments[indices[-1]].clause.end
        return Passage(start=start, end=end, quote=self.document.text[start:end])

    def quote(self, indices: range) -> str:
        return self.document.text[self.segments[indices[0]].clause.start : self.segments[indices[-1]].clause.end]

    def lead_in(self, indices: range, *, in_full: bool = False) -> str:
        """What the passage continues, after the name of its row. A sentence needs its heading only `in_full`."""
        if not indices:
            return ""
        segment = self.segments[indices[0]]
        lead = segment.clause.lead_in if segment.clause.lead_in.endswith((":", "?")) else ""
        if segment.lead is not None and (in_full or not lead):
            text = self.segments[segment.lead].clause.text
            lead = text if in_full or not segment.clause.text.endswith(".") else ""
        row = "" if segment.label is None else self.segments[segment.label].clause.text
        return lead if row in lead or len(row) > _LONGEST_ROW_NAME else f"{row} · {lead}" if lead else row
