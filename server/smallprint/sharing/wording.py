"""The words that the terminal and the saved files have in common."""

import re

from smallprint.report import ConcernShare, Report, Severity, Stance, Stated, Verdict

NOT_LEGAL_ADVICE = "An automatic reading, which can be wrong. Not legal advice."
VERDICTS = {Verdict.GOOD_TO_GO: "GOOD TO GO", Verdict.WARNING: "WARNING", Verdict.CANNOT_TELL: "CAN'T TELL"}
HEADLINES = VERDICTS | {Verdict.WARNING: "WARNING: YOUR ATTENTION REQUIRED"}
TONES = (*Severity, Stance.PROTECTION)
LABEL_LISTS = {
    "Collected by them": ("first_party", Stated.YES),
    "Collected by third parties": ("third_party", Stated.YES),
    "Not collected by them": ("first_party", Stated.NO),
    "Not collected by third parties": ("third_party", Stated.NO),
}

# Control characters drive a terminal, direction overrides reorder what it shows, and UTF-8 has no surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def why(report: Report) -> str:
    return report.reason or report.summary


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
