"""What changed in meaning between two versions of a document, or between a text and its translation."""

from smallprint.analysis.changes.comparer import Comparer

__all__ = ["Comparer"]
