"""Splits a document into clauses: sentences and list items, each with the lead-in that it continues."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from smallprint.reading.document import Clause, Document, Paragraph

MAX_CLAUSE = 1500  # characters; more than that is a list or a page that lost its full stops

# General splitters keep a quotation or bracket whole, and contracts leave both open for pages.
_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]]{0,3}(?:\s+|(?<=[a-z]{2}\.)(?=[A-Z][a-z]* ))""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:inc|ltd|llc|co|corp|plc|pty|pte|no|nos|art|arts|sec|para|lit|cal|civ|seq|st|ste|mr|mrs|ms|dr|vs?|etc|ex"
    r"|incl|approx|attn|dept|cf|[a-z])|\.[a-z])\.$",
    re.IGNORECASE,
)
_SENTENCE_OPENER = re.compile(r"(?:We|You|Your|Our|The|This|These|If|By|In|Any|All|It|Please|However|When|For)\b")
_MARKER = re.compile(
    r"\s*(?:(?:[•◦▪●○■·‣*+–—-]|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{1,5})(?:\)|\.(?!\w))|\d{1,3}(?:\.\d{1,3})+(?=\s))\s*){1,3}",
    re.IGNORECASE,
)
_ANSWER = re.compile(r"(?:yes|no|nope|never)\s*(?:[.,!–—-]|$)", re.IGNORECASE)
_POINTS_AHEAD = re.compile(r"\b(the following(?: \w+){0,4}|as follows)\.$", re.IGNORECASE)  # as a colon would
_STATEMENT = re.compile(r"(?:we|you|your|no)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2}")
_HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_LONGEST_TITLE_WORDS = 8
_LONG_SENTENCE = 350
_LEAD_IN_HEAD_WORDS, _LEAD_IN_TAIL_WORDS = 12, 16
_LONGEST_LEAD_IN = 300


@dataclass(frozen=True)
class _LeadIn:
    text: str
    depth: int  # items are nested deeper than this
    paragraph: int


def split_clauses(document: Document) -> list[Clause]:
    """None is longer than MAX_CLAUSE, since a report quotes a clause in full for each thing that it says."""
    return [part for clause in whole_clauses(document) for part in _parts(clause)]


def whole_clauses(document: Document) -> list[Clause]:
    clauses: list[Clause] = []
    open_lead_ins: list[_LeadIn] = []
    previous = ""
    for index, paragraph in enumerate(document.paragraphs):
        depth = _depth(paragraph)
        while open_lead_ins and not _continues(paragraph, index, depth, open_lead_ins[-1]):
            open_lead_ins.pop()
        inherited = _cell_lead_in(paragraph) or (open_lead_ins[-1].text if open_lead_ins else "")
        last, last_lead_in = "", ""
        for start, end in _sentences(paragraph.text):
            last_lead_in = "" if last else inherited
            last = paragraph.text[start:end]
            if previous.endswith("?") and _ANSWER.match(last) and not paragraph.column_heading:
                last_lead_in = _shorten(previous)
            previous = last
            if not _is_title(paragraph, last):
                clauses.extend(_inline_items(last, paragraph.start + start, last_lead_in, index))
        last = _POINTS_AHEAD.sub(r"\1:", last)
        if last.endswith(":") or (last and not depth and not inherited and last[-1] not in ".!;"):
            open_lead_ins.append(_LeadIn(_shorten(f"{last_lead_in} {last}"), depth, index))
    return clauses


def wording(text: str, lead_in: str = "") -> str:
    """What the models read for a clause."""
    return f"{lead_in} {text}" if lead_in else text


def _cell_lead_in(paragraph: Paragraph) -> str:
    """A cell continues its column's heading, and a bare "Yes" also needs the subject of its row."""
    headings = [paragraph.row_heading if _ANSWER.match(paragraph.text) else "", paragraph.column_heading]
    return _shorten(" ".join(text if text[-1] in "?:" else f"{text}:" for text in headings if text))


def _depth(paragraph: Paragraph) -> int:
    if paragraph.tag in _HEADING_TAGS:
        return 0
    return paragraph.list_depth or int(paragraph.tag in ("li", "dd") or bool(_MARKER.match(paragraph.text)))


def _continues(paragraph: Paragraph, index: int, depth: int, lead_in: _LeadIn) -> bool:
    if paragraph.tag in _HEADING_TAGS:
        return False
    if depth > lead_in.depth:
        return True
    if not lead_in.text.endswith(":") or (paragraph.list_depth and paragraph.list_depth <= lead_in.depth):
        return False
    # Many lists are typed as bare paragraphs, so only their punctuation tells.
    text = paragraph.text[_after_marker(paragraph.text, 0) :]
    is_fragment = text[:1].islower() or (len(text) < 200 and not text.endswith((".", ":", "?", "!")))
    return is_fragment or (index == lead_in.paragraph + 1 and not text.endswith(":"))


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    start = _after_marker(text, 0)
    for boundary in _SENTENCE_END.finditer(text):
        stop = boundary.start() + 1
        if stop <= start:
            continue
        is_bare_no = stop - start == len("no.") and text[start:stop].lower() == "no."
        abbreviated = not is_bare_no and _ABBREVIATION.search(text, max(0, stop - 9), stop)
        if abbreviated and not _SENTENCE_OPENER.match(text, boundary.end()):
            continue
        if _WORD.search(text, start, stop):
            yield start, boundary.start() + len(boundary.group().rstrip())
        start = _after_marker(text, boundary.end())
    if _WORD.search(text, start):
        yield start, len(text.rstrip())


def _after_marker(text: str, start: int) -> int:
    marker = _MARKER.match(text, start)
    return marker.end() if marker else start


def _is_title(paragraph: Paragraph, sentence: str) -> bool:
    """A section's name promises nothing, but some headings are whole statements."""
    is_short = sentence.count(" ") < _LONGEST_TITLE_WORDS
    return paragraph.tag in _HEADING_TAGS and is_short and not _STATEMENT.match(sentence)


def _inline_items(sentence: str, start: int, lead_in: str, paragraph: int) -> Iterator[Clause]:
    """Cuts a long "We may: this; that; the other" into its items, so that a quote is only the part that matters."""
    colon = sentence.find(": ")
    if len(sentence) < _LONG_SENTENCE or colon < 0 or sentence.count("; ", colon) < 2:
        yield Clause(sentence, start, start + len(sentence), lead_in, paragraph)
        return
    shared = _shorten(f"{lead_in} {sentence[: colon + 1]}")
    cuts = [0, *(cut.end() for cut in re.compile(r";\s+").finditer(sentence, colon)), len(sentence)]
    for left, right in pairwise(cuts):
        item = sentence[left:right].rstrip()
        if _WORD.search(item):
            yield Clause(item, start + left, start + left + len(item), shared if left else lead_in, paragraph)


def _parts(clause: Clause) -> Iterator[Clause]:
    """Each part continues the sentence's opening and the words just before it, so no phrase is lost at a cut."""
    text, start, lead_in = clause.text, 0, clause.lead_in
    while start < len(text):
        end = len(text) if len(text) - start <= MAX_CLAUSE else _cut(text, start)
        if part := text[start:end].strip():
            first = clause.start + text.index(part, start)
            yield Clause(part, first, first + len(part), lead_in, clause.paragraph)
        if end < len(text):
            lead_in = _shorten(f"{lead_in} {part}")
        start = end


def _cut(text: str, start: int) -> int:
    pauses = (text.rfind(pause, start + MAX_CLAUSE // 2, start + MAX_CLAUSE) for pause in ("; ", ", ", " "))
    return next((at + 1 for at in pauses if at >= 0), start + MAX_CLAUSE)


def _shorten(lead_in: str) -> str:
    """Every item repeats its lead-in, so keep its ends: who must or must not, and the verb that the item completes."""
    words = lead_in.split()
    if len(words) > _LEAD_IN_HEAD_WORDS + _LEAD_IN_TAIL_WORDS + 1:
        words = [*words[:_LEAD_IN_HEAD_WORDS], "…", *words[-_LEAD_IN_TAIL_WORDS:]]
    return " ".join(words)[-_LONGEST_LEAD_IN:]
