"""The models that compare a text with its translation."""
