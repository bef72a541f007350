"""Checks a result that a caller hands back to be saved. A forged one could make a small request a vast file."""

from smallprint.comparison import Comparison
from smallprint.errors import InputError
from smallprint.report import Report
from smallprint.sides import SIDES

# Each row of these lists is set against every finding or practice, and a concern's name is repeated at each.
_MOST_ROWS = 200
_LONGEST_NAME = 200


def check_report(report: Report) -> None:
    cells = [cell for row in report.privacy_label for cell in (row.first_party, row.third_party) if cell]
    lists = {
        "concerns": [concern.id for concern in report.concerns],
        "answers": [answer.question for answer in report.answers],
        "privacy_label": [cell.practice for cell in cells],
    }
    for field, names in lists.items():
        if len(names) > _MOST_ROWS or len(set(names)) < len(names):
            raise _forged("report", f"`{field}` repeats an entry or has too many")
    criteria = report.statement.criteria if report.statement else ()
    repeated = [*lists["concerns"], *(row.title for row in report.concerns), *(row.title for row in criteria)]
    if any(len(name) > _LONGEST_NAME for name in repeated):
        raise _forged("report", f"an id or title is over {_LONGEST_NAME} characters")


def check_comparison(comparison: Comparison) -> None:
    if any(len(version.language or "") > _LONGEST_NAME for version in (comparison.before, comparison.after)):
        raise _forged("comparison", f"a `language` is over {_LONGEST_NAME} characters")
    spans = (getattr(pair, side) for change in comparison.changes for pair in change.phrases for side in SIDES)
    if any(span and not 0 <= span.start <= span.end for span in spans):
        raise _forged("comparison", "a phrase lies outside its quote")


def _forged(what: str, why: str) -> InputError:
    return InputError(f"This is not a {what} as Smallprint gave it: {why}. Send it back unchanged.")
