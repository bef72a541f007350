"""Failures that a user can act on. Each message names the cause."""


class SmallprintError(Exception):
    """Base of every error that Smallprint raises on purpose."""


class InputError(SmallprintError):
    """An input could not be opened or parsed."""


class ModelError(SmallprintError):
    """A model folder is missing or damaged."""
