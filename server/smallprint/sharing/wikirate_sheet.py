"""Reads a researcher's list of statements, as spreadsheets and WikiRate's exports save it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import count, islice
from urllib.parse import unquote

from bs4.dammit import UnicodeDammit
from msgspec import Struct

from smallprint.errors import InputError
from smallprint.sharing.wikirate import Subject, check_address, is_link, subject_of

MAX_SHEET_BYTES = 256 * 2**20

# Each role's headers, best first, without case, spaces or punctuation.
_HEADERS = {
    "company": ("company", "companyname"),
    "year": ("year", "statementyear", "reportingyear"),
    "text": ("text", "statementtext"),
    "address": ("address", "url", "file", "path", "link", "statementurl", "sourceurl", "originalsource"),
    "source": ("source", "wikiratesource", "sourcepage", "sourcepageurl"),
    "answer": ("answerlink", "answerpage"),
}
_HEADER_WITHIN = 20  # rows: a title or WikiRate's licence note may stand above it
_EXCEL_CELL_LENGTH = 32_767
_SEPARATOR_HINT = re.compile(r"\Asep=.\r?\n")  # Excel shows no row for it
# Designer+Metric+Company+Year. An export may give an id instead, which names nothing.
_ANSWER_LINK = re.compile(r"[^+]+\+[^+]+\+([^+]+)\+([0-9]{4})(?:[/?#.].*)?")

Columns = dict[str, list[int]]


class Entry(Struct, frozen=True):
    """A statement to scan: its `text`, or if that is empty the one at `address`."""

    number: int  # of its row, as a spreadsheet counts
    subject: Subject
    text: str
    address: str


class BadRow(Struct, frozen=True):
    number: int
    company: str
    error: str


def read_sheet(data: bytes) -> Iterator[Entry | BadRow]:
    """Raises InputError if the file as a whole cannot be used."""
    if len(data) > MAX_SHEET_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_SHEET_BYTES // 2**20} MB. Split it.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    lines = io.StringIO(_SEPARATOR_HINT.sub("", text), newline="")
    csv.field_size_limit(MAX_SHEET_BYTES)
    for delimiter in ",;\t|":
        lines.seek(0)
        rows = _rows(lines, delimiter)
        for _, header in islice(rows, _HEADER_WITHIN):
            if isinstance(header, list) and (columns := _columns(header)):
                return _entries(rows, columns, len(header))
    raise InputError(
        "No header row was found. The file must be CSV (not a workbook) with the columns company and year, "
        "or Answer Link, and a column address or text."
    )


def _rows(lines: io.StringIO, delimiter: str) -> Iterator[tuple[int, list[str] | BadRow]]:
    # Strict, or a quotation mark left open would put the next company's statement into this one's.
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    for number in count(1):
        first_line = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            last_line = reader.line_num
            lost = f"lines {first_line} to {last_line} were" if last_line > first_line else f"line {first_line} was"
            yield number, BadRow(number, "", f"A quotation mark is unclosed or not doubled, so {lost} not read.")
        else:
            if any(map(str.strip, cells)):
                yield number, cells


def _columns(header: Sequence[str]) -> Columns | None:
    names = [re.sub(r"[\W_]", "", cell).lower() for cell in header]
    columns = {
        role: [at for known in headers for at, name in enumerate(names) if name == known]
        for role, headers in _HEADERS.items()
    }
    says_who = columns["answer"] or (columns["company"] and columns["year"])
    return columns if says_who and (columns["text"] or columns["address"] or columns["source"]) else None


def _entries(rows: Iterator[tuple[int, list[str] | BadRow]], columns: Columns, width: int) -> Iterator[Entry | BadRow]:
    for number, cells in rows:
        yield cells if isinstance(cells, BadRow) else _entry(number, cells, columns, width)


def _entry(number: int, cells: Sequence[str], columns: Columns, width: int) -> Entry | BadRow:
    def cell(role: str) -> str:
        return next((cells[at] for at in columns[role] if at < len(cells) and cells[at].strip()), "")

    answer, source, text = cell("answer").strip(), cell("source").strip(), cell("text")
    address = cell("address").strip() or ("" if text else source)
    linked = _ANSWER_LINK.fullmatch(unquote(answer))
    company = cell("company").strip() or (linked[1].replace("_", " ") if linked else "")
    year = cell("year") or (linked[2] if linked else "")
    cited = ("" if source == address else source) or ("" if is_link(address) else answer)
    try:
        if any(map(str.strip, cells[width:])):
            raise InputError("The row has more cells than the header. Put quotation marks around its text.")
        subject = subject_of(company, year, source=cited, address=address)
        if _EXCEL_CELL_LENGTH - 8 <= len(text) <= _EXCEL_CELL_LENGTH:  # some versions keep 32,759
            if not address:
                raise InputError("The text ends at Excel's limit for a cell, so it was cut short. Give its file.")
            text = ""
        if not text and not address:
            raise InputError("The row has neither the statement's text nor its address.")
        if not text:
            check_address(address)
    except InputError as error:
        return BadRow(number, company, str(error))
    return Entry(number, subject, text, address)
