"""A report as one row of a spreadsheet."""

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.report import Report
from smallprint.sharing.spreadsheet import Cell
from smallprint.sharing.wikirate import STATEMENT_COLUMNS, statement_cells
from smallprint.sharing.wording import LABEL_LISTS, TONES, label_lists, tone, why

COLUMNS = (
    *("source", "verdict", "risk", "summary", "error", "threshold", "kind", "language", "what_was_read"),
    *TONES,
    *(question.text for question in CATALOGUE.questions),
    *LABEL_LISTS,
    *STATEMENT_COLUMNS,
)


def summary_row(report: Report) -> dict[str, Cell]:
    concerns = {name: [concern.title for concern in report.concerns if tone(concern) == name] for name in TONES}
    return {
        "source": report.source,
        "verdict": report.verdict,
        "risk": report.risk,
        "summary": why(report),
        "threshold": report.threshold,
        "kind": report.kind,
        "language": report.language,
        "what_was_read": report.what_was_read,
        **{answer.question: answer.wording for answer in report.answers},
        **{name: "; ".join(items) for name, items in (concerns | label_lists(report)).items()},
        **statement_cells(report),
    }
