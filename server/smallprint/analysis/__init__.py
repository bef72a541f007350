"""Clauses to findings to a verdict."""

from smallprint.analysis.scanner import Scanner
from smallprint.analysis.verdict import Evidence, Reading
from smallprint.report import DEFAULT_THRESHOLD

__all__ = ["DEFAULT_THRESHOLD", "Evidence", "Reading", "Scanner"]
