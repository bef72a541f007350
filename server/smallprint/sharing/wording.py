"""The words that the terminal and the saved files have in common."""

from smallprint.report import Report, Stated, Verdict

NOT_LEGAL_ADVICE = "An automatic reading, which can be wrong. Not legal advice."
VERDICTS = {Verdict.GOOD_TO_GO: "GOOD TO GO", Verdict.WARNING: "WARNING", Verdict.CANNOT_TELL: "CAN'T TELL"}
HEADLINES = VERDICTS | {Verdict.WARNING: "WARNING: YOUR ATTENTION REQUIRED"}


def why(report: Report) -> str:
    return report.reason or report.summary


def label_lists(report: Report) -> dict[str, list[str]]:
    """The privacy label as four lists of kinds of data. What is not stated is left out."""
    own = [(row.data, row.first_party.stated) for row in report.privacy_label]
    others = [(row.data, row.third_party.stated) for row in report.privacy_label if row.third_party]
    lists = {
        "Collected by them": (own, Stated.YES),
        "Collected by third parties": (others, Stated.YES),
        "Not collected by them": (own, Stated.NO),
        "Not collected by third parties": (others, Stated.NO),
    }
    return {name: [data for data, stated in cells if stated is wanted] for name, (cells, wanted) in lists.items()}
