"""A modern slavery statement's answer as one row of WikiRate's import file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PureWindowsPath
from urllib.parse import urlsplit

from msgspec import Struct

from smallprint.errors import InputError
from smallprint.report import Option, Report
from smallprint.sharing.wording import NONE_FOUND, options_found, printable

METRIC = "Walk Free+MSA risk management (revised)"
# As WikiRate spells them, with the space after "self-".
VALUES = {
    Option.AUDIT_SELF: "Audits of suppliers (self- reporting)",
    Option.AUDIT_INDEPENDENT: "Audits of suppliers (independent)",
    Option.VISIT_SELF: "On-site visits (self- reporting)",
    Option.VISIT_INDEPENDENT: "On-site visits (independent)",
    Option.IN_DEVELOPMENT: "In Development",
    Option.NO: "No",
}
STATEMENT_COLUMNS = ("due_diligence", "criteria_found", "criteria_not_found", "text_problems")

_CREDIT = "Found automatically by Smallprint."
# Together these keep a comment within the 32,767 characters of a spreadsheet's cell.
_QUOTES_PER_OPTION = 3
_QUOTE_LENGTH = 1_200
# A spreadsheet may have formatted the year as a number: 2020.0, 2,020.
_YEAR = re.compile(r"'?(1(?=\D?9)|2(?=\D?0))[,.\s]?([0-9]{3})(?:[.,]0+)?")
# WikiRate would take these for a nested card, a link and a tag.
_MARKUP = re.compile(r"\{(?=\{)|\[(?=\[)|<(?=[A-Za-z/!])")


class Subject(Struct, frozen=True):
    """What a row is about, and the source that it cites."""

    company: str
    year: int
    source: str


class ImportRow(Struct, frozen=True, kw_only=True):
    metric: str
    company: str
    year: int
    value: str
    source: str
    comment: str


def subject_of(company: str, year: str, *, source: str = "", address: str = "") -> Subject:
    """Cites `source`, or else the statement's `address`: a file without its folders, as the row may be published."""
    company, year = _one_line(company), _one_line(year)
    if not company:
        raise InputError("The company's name is missing.")
    if not year:
        raise InputError("The year is missing.")
    if not (digits := _YEAR.fullmatch(year)):
        raise InputError(f"The year must be one year in four digits, such as 2020, not “{year[:40]}”.")
    cited = source or (address if is_link(address) else PureWindowsPath(address).name)
    return Subject(company, int(digits[1] + digits[2]), _one_line(cited))


def is_link(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))


def check_address(address: str) -> None:
    """WikiRate's own pages hold answers rather than statements, and it is promised that nothing goes there."""
    with suppress(ValueError):  # fetching names what is wrong with it
        if is_link(address) and f".{urlsplit(address).hostname}".rstrip(".").endswith(".wikirate.org"):
            raise InputError("WikiRate's own pages are never fetched. Give the statement's text, file or address.")


def import_row(subject: Subject, report: Report) -> ImportRow:
    """Raises InputError where the text was too poor to answer."""
    problems = report.statement.problems if report.statement else ()
    if not (options := _answer(report)):
        raise InputError(" ".join(problems) or report.reason or "This is not a modern slavery statement.")
    comment = [*([NONE_FOUND] if Option.NO in options else _evidence(report)), *problems, _CREDIT]
    return ImportRow(
        metric=METRIC,
        company=subject.company,
        year=subject.year,
        value=_value(report),
        source=subject.source,
        comment=_MARKUP.sub(r"\g<0> ", "\n".join(comment)),
    )


def statement_cells(report: Report) -> dict[str, str]:
    """For the summary of a scan, under STATEMENT_COLUMNS."""
    if not (statement := report.statement):
        return {}
    found = "; ".join(criterion.title for criterion in statement.criteria if criterion.evidence)
    missing = "; ".join(criterion.title for criterion in statement.criteria if not criterion.evidence)
    return dict(zip(STATEMENT_COLUMNS, (_value(report), found, missing, " ".join(statement.problems)), strict=True))


def _answer(report: Report) -> tuple[Option, ...]:
    return report.statement.options if report.statement else ()


def _value(report: Report) -> str:
    return ";".join(VALUES[option] for option in _answer(report))


def _evidence(report: Report) -> Iterator[str]:
    for sentences in options_found(report).values():
        quotes = (_one_line(f"{each.lead_in} … {each.quote}" if each.lead_in else each.quote) for each in sentences)
        for quote in list(dict.fromkeys(quotes))[:_QUOTES_PER_OPTION]:
            cut = " […]" if len(quote) > _QUOTE_LENGTH else ""
            yield f"{VALUES[sentences[0].option]}: “{quote[:_QUOTE_LENGTH]}{cut}”"


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())
