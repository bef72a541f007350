"""Clauses to findings to a verdict."""

from smallprint.report import DEFAULT_THRESHOLD
from smallprint.analysis.scanner import Scanner
from smallprint.analysis.verdict import Evidence, Reading

__all__ = ["DEFAULT_THRESHOLD", "Evidence", "Reading", "Scanner"]
