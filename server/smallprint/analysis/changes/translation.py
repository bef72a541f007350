"""Compares a document with its translation."""

from pathlib import Path

from smallprint.comparison import Change
from smallprint.errors import ModelError
from smallprint.reading.document import Document


class Translations:
    def __init__(self, models: Path) -> None:
        self._models = models

    def changes(self, before: Document, after: Document) -> list[Change]:
        raise ModelError("Comparing two languages needs a multilingual model. Run `smallprint translations install`.")
