"""Smallprint reads terms and privacy policies on your own computer."""

from smallprint.comparison import Change, ChangeKind, Comparison, Effect
from smallprint.errors import InputError, ModelError, SmallprintError
from smallprint.library import diff, explain, scan
from smallprint.report import DEFAULT_THRESHOLD, Explanation, Finding, Option, Practice, Report, Statement, Verdict
from smallprint.sides import SideError

__all__ = [
    "DEFAULT_THRESHOLD",
    "Change",
    "ChangeKind",
    "Comparison",
    "Effect",
    "Explanation",
    "Finding",
    "InputError",
    "ModelError",
    "Option",
    "Practice",
    "Report",
    "SideError",
    "SmallprintError",
    "Statement",
    "Verdict",
    "diff",
    "explain",
    "scan",
]
