"""The words that the terminal and the saved files have in common."""

import re

from smallprint.report import ConcernShare, Diligence, Report, Severity, Stance, Stated, Verdict

NOT_LEGAL_ADVICE = "An automatic reading, which can be wrong. Not legal advice."
VERDICTS = {Verdict.GOOD_TO_GO: "GOOD TO GO", Verdict.WARNING: "WARNING", Verdict.CANNOT_TELL: "CAN'T TELL"}
HEADLINES = VERDICTS | {Verdict.WARNING: "WARNING: YOUR ATTENTION REQUIRED"}
STATEMENT = "MODERN SLAVERY STATEMENT"
NONE_FOUND = "No sentence describes audits of suppliers or visits to their sites, whether done or planned."
COVERED = "“Covered” means that the statement speaks of it, not that it does enough."
MODEL_LABELLED = (
    "Audits and visits are picked out by a model trained on model-labelled sentences. "
    "Check the quotes before you rely on them."
)
TONES = (*Severity, Stance.PROTECTION)
LABEL_LISTS = {
    "Collected by them": ("first_party", Stated.YES),
    "Collected by third parties": ("third_party", Stated.YES),
    "Not collected by them": ("first_party", Stated.NO),
    "Not collected by third parties": ("third_party", Stated.NO),
}

# Control characters drive a terminal, direction overrides reorder what it shows, and UTF-8 has no surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def headline(report: Report) -> str:
    return STATEMENT if report.statement else HEADLINES[report.verdict]


def verdict_word(report: Report) -> str:
    """The headline, short enough for a column."""
    return "STATEMENT" if report.statement else VERDICTS[report.verdict]


def why(report: Report) -> str:
    if not report.statement:
        return report.reason or report.summary
    if report.statement.problems and not report.statement.options:
        return f"No answer. {report.statement.problems[0]}"
    return report.summary


def options_found(report: Report) -> dict[str, list[Diligence]]:
    """The sentences of each option that a statement shows, surest first, under the option's title."""
    surest = sorted(report.due_diligence, key=lambda sentence: -sentence.confidence)
    options = report.statement.options if report.statement else ()
    groups = ([sentence for sentence in surest if sentence.option is option] for option in options)
    return {group[0].title: group for group in groups if group}


def tone(concern: ConcernShare) -> str:
    return concern.stance if concern.stance is Stance.PROTECTION else concern.severity


def label_lists(report: Report) -> dict[str, list[str]]:
    """The privacy label as four lists of kinds of data. What is not stated is left out."""
    return {
        name: [row.data for row in report.privacy_label if (cell := getattr(row, party)) and cell.stated is stated]
        for name, (party, stated) in LABEL_LISTS.items()
    }


def printable(text: str, keep: str = "") -> str:
    return _UNPRINTABLE.sub(lambda found: found[0] if found[0] in keep else " ", text)
