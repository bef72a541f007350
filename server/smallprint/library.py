"""`smallprint.scan` and `smallprint.explain`, for Python programs."""

import os
from functools import cache
from typing import TYPE_CHECKING

from smallprint.errors import InputError
from smallprint.report import DEFAULT_THRESHOLD, Explanation, Finding, Practice, Report

if TYPE_CHECKING:
    from smallprint.analysis import Scanner


def scan(
    source: str | os.PathLike[str] | None = None,
    *,
    text: str | None = None,
    html: str | None = None,
    threshold: float = DEFAULT_THRESHOLD,
    clauses: bool = False,
) -> Report:
    """Judges a file or URL given as `source`, or else `text` or `html`. Needs no daemon, and is safe from any thread.

    Raises InputError for what cannot be opened or parsed, and ModelError for a broken installation.
    """
    # Imported here, so that `import smallprint` and `smallprint --version` load no model runtime.
    from smallprint.reading import read_html, read_text
    from smallprint.sources import read_source

    match source, text, html:
        case str() | os.PathLike(), None, None:
            name = os.fspath(source)
            page = read_source(name)
        case None, str(), None:
            name, page = "text", read_text(text)
        case None, None, str():
            name, page = "html", read_html(html)
        case _:
            raise InputError("Give exactly one of a path or URL, text= or html=, as a string.")
    return _scanner().scan(page, source=name, threshold=threshold, clauses=clauses)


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


@cache
def _scanner() -> "Scanner":
    from smallprint.analysis import Scanner

    return Scanner()
