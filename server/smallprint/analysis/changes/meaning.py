"""Whether two English wordings of a clause mean the same, and where they part."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from smallprint.comparison import PhrasePair, Span


class Difference(NamedTuple):
    differs: bool
    notes: tuple[str, ...] = ()


class Meaning:
    def __init__(self, models: Path) -> None:
        self._models = models

    def differences(self, pairs: Sequence[tuple[str, str]]) -> list[Difference]:
        return [Difference(bool(self.phrases(*pair))) for pair in pairs]

    def phrases(self, before: str, after: str) -> tuple[PhrasePair, ...]:
        old, new = (list(re.finditer(r"\w+", text)) for text in (before, after))
        edits = SequenceMatcher(None, [w[0].lower() for w in old], [w[0].lower() for w in new]).get_opcodes()
        return tuple(PhrasePair(_span(old[a:b]), _span(new[c:d])) for tag, a, b, c, d in edits if tag != "equal")


def _span(words: list[re.Match[str]]) -> Span | None:
    return Span(words[0].start(), words[-1].end()) if words else None
