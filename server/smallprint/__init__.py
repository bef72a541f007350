"""Smallprint reads terms and privacy policies on your own computer."""

from smallprint.errors import InputError, ModelError, SmallprintError
from smallprint.library import scan
from smallprint.report import DEFAULT_THRESHOLD, Finding, Report, Verdict

__all__ = ["DEFAULT_THRESHOLD", "Finding", "InputError", "ModelError", "Report", "SmallprintError", "Verdict", "scan"]
