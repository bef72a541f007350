"""`smallprint.scan`, `smallprint.diff` and `smallprint.explain`, for Python programs."""

import os
from functools import cache
from typing import TYPE_CHECKING

from smallprint.comparison import Comparison
from smallprint.errors import InputError
from smallprint.report import DEFAULT_THRESHOLD, Explanation, Finding, Practice, Report
from smallprint.sides import blaming

if TYPE_CHECKING:
    from smallprint.analysis import Scanner
    from smallprint.analysis.changes import Comparer
    from smallprint.reading import Page


def scan(
    source: str | os.PathLike[str] | None = None,
    *,
    text: str | None = None,
    html: str | None = None,
    threshold: float = DEFAULT_THRESHOLD,
    clauses: bool = False,
    as_statement: bool = False,
) -> Report:
    """Judges a file or URL given as `source`, or else `text` or `html`. Needs no daemon, and is safe from any thread.

    `as_statement` says that it is a modern slavery statement: the report then always has a `statement`.
    Raises InputError for what cannot be opened or parsed, and ModelError for a broken installation.
    """
    name, page = _read(source, text, html)
    return _scanner().scan(page, source=name, threshold=threshold, clauses=clauses, as_statement=as_statement)


def diff(
    before: str | os.PathLike[str] | None = None,
    after: str | os.PathLike[str] | None = None,
    *,
    before_text: str | None = None,
    after_text: str | None = None,
    before_html: str | None = None,
    after_html: str | None = None,
) -> Comparison:
    """What changed in meaning between two versions, or between a text and its translation. Safe from any thread.

    Each side is a file or URL, or else its text or HTML. Raises SideError, an InputError, for a side that cannot be
    read in full, and ModelError for a broken installation or two languages without the multilingual model.
    """
    with blaming("before"):
        first_name, first = _read(before, before_text, before_html, "before_")
    with blaming("after"):
        second_name, second = _read(after, after_text, after_html, "after_")
    return _comparer().compare(first, second, sources=(first_name, second_name))


def explain(clause: Finding | Practice | str, label: str | None = None, *, lead_in: str = "") -> Explanation:
    """The words that count most for and against a report's finding or practice, or for `label` in a clause of text.

    `label` is a concern's id or a practice's name. Raises InputError for another, or an empty or overlong clause.
    """
    from smallprint.analysis import explanation

    match clause:
        case Finding(concern=own) | Practice(practice=own):
            return explanation.explain(_scanner(), clause.quote, label or own, lead_in or clause.lead_in)
        case str() if label:
            return explanation.explain(_scanner(), clause, label, lead_in)
    raise InputError("Give a finding or a practice from a report, or else a clause as a string and a label.")


def _read(source: object, text: object, html: object, prefix: str = "") -> tuple[str, "Page"]:
    # Imported here, so that `import smallprint` and `smallprint --version` load no model runtime.
    from smallprint.reading import read_html, read_text
    from smallprint.sources import read_source

    match source, text, html:
        case str() | os.PathLike(), None, None:
            name = os.fspath(source)
            try:
                return name, read_source(name)
            except InputError as error:
                if isinstance(source, str) and " " in name and not os.path.exists(name):  # noqa: PTH110 (Path's raises)
                    raise InputError(f"{error} To give the text itself, use {prefix}text=.") from None
                raise
        case None, str(), None:
            return "text", read_text(text)
        case None, None, str():
            return "html", read_html(html)
    raise InputError(f"Give exactly one of a path or URL, {prefix}text= or {prefix}html=, as a string.")


@cache
def _comparer() -> "Comparer":
    from smallprint.analysis.changes import Comparer

    return Comparer(_scanner())


@cache
def _scanner() -> "Scanner":
    from smallprint.analysis import Scanner

    return Scanner()
