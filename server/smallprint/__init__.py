"""Smallprint reads terms and privacy policies on your own computer."""

from smallprint.errors import InputError, ModelError, SmallprintError
from smallprint.library import explain, scan
from smallprint.report import DEFAULT_THRESHOLD, Explanation, Finding, Practice, Report, Verdict

__all__ = [
    "DEFAULT_THRESHOLD",
    "Explanation",
    "Finding",
    "InputError",
    "ModelError",
    "Practice",
    "Report",
    "SmallprintError",
    "Verdict",
    "explain",
    "scan",
]
