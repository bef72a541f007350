"""Behavioural tests in the manner of CheckList (Ribeiro et al. 2020), run through the shipped pipeline."""

from smallprint_export.behaviour.results import Results
from smallprint_export.behaviour.suite import build_suite, run_suite

__all__ = ["Results", "build_suite", "run_suite"]
