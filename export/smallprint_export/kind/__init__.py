"""Trains and measures the page-kind model."""

from smallprint_export.kind.evaluation import evaluate_kind
from smallprint_export.kind.training import train_kind

__all__ = ["evaluate_kind", "train_kind"]
