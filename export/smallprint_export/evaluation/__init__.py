"""Accuracy of the shipped pipeline."""
