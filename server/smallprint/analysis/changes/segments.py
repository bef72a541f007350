"""Cuts a document into what is compared: its clauses, and the headings and figures that a scan passes over."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from smallprint.analysis.changes.datelines import is_bare_date, is_dateline
from smallprint.analysis.changes.essence import essence, joined
from smallprint.reading.clauses import whole_clauses
from smallprint.reading.document import Clause, Document, Paragraph
from smallprint.reading.shapes import HEADINGS

_NUMBER = r"(?:\d{1,3}|[A-Za-z]|[ivxIVX]{2,5})"
_NUMBERING = re.compile(
    rf"(?:[\W_]{{0,8}}(?:\(?{_NUMBER}(?:\.{_NUMBER}){{0,5}}\\?[.)]|\d{{1,3}}(?:\.\d{{1,3}})+)(?!\w)){{0,3}}[\W_]*"
)
_TITLE_NUMBER = re.compile(
    r"(?:(?i:section|article|part|chapter) (?:\d{1,3}|[IVX]{1,5}|[A-Z])(?:\.\d+)*\W{1,3}|\W{0,3}[A-Z]\. )(?=[A-Z])"
)
_BARE_NUMBER = re.compile(r"\d{1,2} (?=[A-Z])")
_COUNTED = re.compile(r"[a-z%$€£]|(?:USD|EUR|GBP|CAD|AUD|CHF|[MGT]B)\b|(?i:(?:hour|day|week|month|year)s?\b)")
_NAVIGATION = re.compile(
    r"(?:tableof)?contents|(?:back|return|go)to(?:the)?top|skipto(?:main)?content|print(?:thispage)?|download(?:as)?pdf"
)
_SUBJECT = re.compile(
    r"(?:we|you|they|it|please)\b|(?:(?!(?:that|who|which|you|if|when) )\S+ ){1,12}"
    r"(?:may|shall|will|must|can|cannot|is|are|does|has)\b"
    r"|.{0,120}(?: means|: (?:we|you|if))\b"
    r"|(?:the|this|these|if|by|in|when|where|unless|however|except|although)\b.*"
    r"\b(?:we|you|may|shall|will|must|can|is|are)\b",
    re.IGNORECASE,
)
_TOPIC = re.compile(r"(?:what|how|why|who|things)\b", re.IGNORECASE)
_VALUES = frozenset({"yes", "no", "never", "always", "none", "na", "required", "optional", "free"})
# Lengths, in words.
_LONGEST_TITLE, _LONGEST_VALUE, _LONGEST_ITEM = 10, 4, 40
_OPENING_PARAGRAPHS = 3
_LONGEST_BARE_ITEM, _LONGEST_SEGMENT = 200, 2500  # characters


@dataclass(frozen=True, slots=True)
class Segment:
    clause: Clause
    words: tuple[str, ...]
    key: str  # equal for texts that differ only in looks
    is_read: bool  # a scan scores it
    is_heading: bool
    is_value: bool  # "No" or "30 days": it means what its place makes it mean
    stands_alone: bool  # a whole sentence, which means the same anywhere
    lead: int | None  # the segment that it continues: its lead-in or, for a list item, its heading
    cell: tuple[str, ...]  # in a table, the keys of its row's heading and its column's
    label: int | None  # for a cell or a value, the segment that names its row

    @property
    def is_scrap(self) -> bool:
        """Neither a sentence nor the start of anything: a list item, or a cell of a table that was saved as text."""
        is_sentence = _ends_sentence(self.clause.text) and len(self.words) > _LONGEST_VALUE
        return not (is_sentence or self.stands_alone or self.is_heading or announces(self.clause.text))


def segments_of(document: Document) -> list[Segment]:
    clauses = {index: list(own) for index, own in groupby(whole_clauses(document), lambda clause: clause.paragraph)}
    segments: list[Segment] = []
    lead: int | None = None
    row: int | None = None
    named: int | None = None
    version_dates: set[str] = set()
    follows_dateline, follows_sentence = False, True
    for index, paragraph in enumerate(document.paragraphs):
        in_table = paragraph.tag in ("td", "th")
        is_near_title = len(document.paragraphs) > 1 and index < _OPENING_PARAGRAPHS and not in_table
        is_announced = bool(segments) and announces(segments[-1].clause.text)
        is_version_date = is_near_title or (paragraph.text in version_dates and not in_table)
        if (follows_dateline or (is_version_date and not is_announced)) and is_bare_date(paragraph.text):
            version_dates.add(paragraph.text)
            continue
        follows_dateline = is_dateline(paragraph.text)
        is_heading = paragraph.tag in HEADINGS or _is_untagged_heading(paragraph, follows_sentence)
        follows_sentence = _ends_sentence(paragraph.text) and paragraph.text.count(" ") > 1  # not "Acme Ltd."
        cell = tuple(joined(essence(text)) for text in (paragraph.row_heading, paragraph.column_heading) if in_table)
        first = len(segments)
        for clause, is_read in _pieces(paragraph, index, clauses.get(index, [])):
            title_number = _TITLE_NUMBER.match(clause.text) or (_BARE_NUMBER.match(clause.text) if is_heading else None)
            is_numbered = title_number and not _COUNTED.match(clause.text, title_number.end())
            words = essence(clause.text[title_number.end() :] if title_number and is_numbered else clause.text)
            key = joined(words)
            if not key or is_dateline(clause.text) or _NAVIGATION.fullmatch(key):
                continue
            opens = len(segments) == first
            is_value = key in _VALUES or _is_figure(clause.text, words)
            stands_alone = not is_value and _stands_alone(
                clause.text, len(words), opens and len(paragraph.text) <= _LONGEST_BARE_ITEM
            )
            is_title = is_heading and not (is_value and paragraph.tag not in HEADINGS)
            is_fresh = stands_alone or (announces(clause.text) and clause.text[0].isupper())
            if is_title or (opens and is_fresh and not paragraph.list_depth):
                lead = None
            own_lead = lead if _continues(clause, paragraph, stands_alone, lead, segments) else None
            is_value = is_value and not is_title
            label = row if paragraph.row_heading else named if is_value else None
            row = len(segments) if in_table and opens and not paragraph.row_heading else row
            named = named if is_value else len(segments)
            segments.append(
                Segment(clause, words, key, is_read, is_title, is_value, stands_alone, own_lead, cell, label)
            )
            if is_title or announces(clause.text):
                lead = len(segments) - 1
    return segments


def announces(text: str) -> bool:
    return text.rstrip("*_").endswith((":", "："))


def _continues(
    clause: Clause, paragraph: Paragraph, stands_alone: bool, lead: int | None, segments: Sequence[Segment]
) -> bool:
    """Goes by wording as well as by markup, since a list that was saved as text has lost its bullets."""
    if lead is None:
        return False
    if announces(segments[lead].clause.text):
        return not stands_alone or bool(paragraph.list_depth and clause.lead_in)
    return not stands_alone and (paragraph.list_depth > 0 or not _ends_sentence(clause.text))


def _is_figure(text: str, words: Sequence[str]) -> bool:
    """Such as "Up to 30 days", but not "Cork, Ireland T12"."""
    is_short = len(words) <= _LONGEST_VALUE and sum(map(str.istitle, text.split()[1:])) <= 1
    return is_short and not all(map(str.isalpha, words)) and ", " not in text


def _ends_sentence(text: str) -> bool:
    return text.rstrip("\"”’')*_").endswith((".", "!", "?", "。"))


def _stands_alone(text: str, words: int, may_be_item: bool) -> bool:
    if words > _LONGEST_ITEM:
        return True
    if not _ends_sentence(text) or text[0].islower():
        return False
    return not may_be_item or bool(_SUBJECT.match(text))


def _is_untagged_heading(paragraph: Paragraph, follows_sentence: bool) -> bool:
    text = paragraph.text
    if paragraph.tag in ("td", "th") or paragraph.list_depth or text.count(" ") >= _LONGEST_TITLE:
        return False
    return text[-1] not in ".,;:!。" and not text[0].islower() and (follows_sentence or bool(_TOPIC.match(text)))


def _pieces(paragraph: Paragraph, index: int, clauses: Sequence[Clause]) -> Iterator[tuple[Clause, bool]]:
    """Everything in the paragraph but its numbering, and whether a scan reads it."""

    def cut(start: int, end: int, lead_in: str) -> Clause:
        text = paragraph.text[start:end]
        start += paragraph.start + len(text) - len(text.lstrip())
        return Clause(text.strip(), start, start + len(text.strip()), lead_in, index)

    at = 0
    for clause in (*clauses, None):
        until = clause.start - paragraph.start if clause else len(paragraph.text)
        skipped = paragraph.text[at:until]
        if clause and re.fullmatch(r" ?(?:\d+\.\d+ |-)", skipped) and _is_amount(skipped, clause.text):
            clause = cut(at, clause.end - paragraph.start, clause.lead_in)
        elif skipped.strip():
            start = at + _numbering_length(skipped, paragraph, is_whole=not clauses)
            if paragraph.text[start:until].strip():
                yield cut(start, until, paragraph.column_heading and f"{paragraph.column_heading.rstrip(':')}:"), False
        if clause:
            yield from ((part, True) for part in _bounded(clause))
            at = clause.end - paragraph.start


def _is_amount(marker: str, rest: str) -> bool:
    """The clause splitter takes the figure in "9.99 a month" for numbering, and the sign in "-5%" for a bullet."""
    if marker.endswith("-"):
        return rest[0].isdigit()
    return bool(_COUNTED.match(rest)) and (
        not rest[0].islower() or bool(re.match(r"(?:a|per|euros?|dollars?|percent) ", rest))
    )


def _numbering_length(text: str, paragraph: Paragraph, *, is_whole: bool) -> int:
    """A figure that stands by itself is an amount, unless it is a heading or ends like "4."."""
    if (
        is_whole
        and paragraph.tag not in HEADINGS
        and not re.fullmatch(rf"\(?{_NUMBER}(?:\.\d+)*[.)]|\d+(?:\.\d\d?){{2,}}|[•●○]", text)
    ):
        return 0
    if is_whole and paragraph.tag == "td" and text in "●○":
        return 0
    numbering = _NUMBERING.match(text)
    return len(numbering[0].rstrip("$€£")) if numbering else 0


def _bounded(clause: Clause) -> Iterator[Clause]:
    """Cuts a text without punctuation where its own words say, so that one insertion does not shift every later cut."""
    if len(clause.text) <= _LONGEST_SEGMENT and "。" not in clause.text:
        yield clause
        return
    start, count = 0, 0
    for word in re.finditer(r"[^\s。]{1,60}。?|。", clause.text):
        count += 1
        is_cut = count > _LONGEST_TITLE and zlib.crc32(word[0].encode(errors="replace")) % 32 == 0
        if is_cut or word[0][-1] == "。" or word.end() - start > _LONGEST_SEGMENT or word.end() == len(clause.text):
            text = clause.text[start : word.end()].lstrip()
            end = clause.start + word.end()
            yield Clause(text, end - len(text), end, clause.lead_in, clause.paragraph)
            start, count = word.end(), 0
