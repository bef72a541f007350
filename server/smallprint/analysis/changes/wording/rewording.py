"""What can be said of two wordings without a model."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from smallprint.analysis.changes.phrases import Phrases
from smallprint.analysis.changes.wording.pair import WordingPair
from smallprint.analysis.changes.wording.quantities import CARDINAL, in_figures
from smallprint.analysis.changes.wording.rules import Ruling, rulings
from smallprint.analysis.changes.wording.words import Wording
from smallprint.comparison import PhrasePair

LONGEST = 600  # words of a wording; past it, the work would no longer be linear
_LINKS = frozenset({"and", "a", "an", "per"})
_NEXT_STATEMENT = re.compile(r" and(?= (?:we|you) )")
_GOVERNING = re.compile(r"\b(?:if|when\w*|where|unless|until|once|after|before|provided|because|that|except|should)\b")


class Rewording:
    def __init__(self, before: str, after: str) -> None:
        self._sides = old, new = Wording(before), Wording(after)
        is_readable = all(0 < len(side) <= LONGEST for side in self._sides)
        self.is_unchanged = old.plain == new.plain or (is_readable and _are_respelt(old, new))
        self.pair = WordingPair(old, new) if is_readable and not self.is_unchanged else None

    @cached_property
    def rulings(self) -> list[Ruling]:
        return rulings(self.pair) if self.pair else []

    @property
    def notes(self) -> tuple[str, ...]:
        """Any note means that the wordings differ."""
        return tuple(dict.fromkeys(ruling.note for ruling in self.rulings))

    def changed_words(self) -> tuple[PhrasePair, ...]:
        if self.is_unchanged:
            return ()
        return self.placed(self.pair.edits if self.pair else [_between_common_ends(*self._sides)])

    def placed(self, found: Iterable[Phrases]) -> tuple[PhrasePair, ...]:
        """Where these words stand in the two texts, in the newer one's order."""
        kept = self.pair.kept if self.pair else {}
        before, after = self._sides
        return tuple(
            PhrasePair(before.span(old) if old else None, after.span(new) if new else None)
            for old, new in sorted(found, key=lambda phrases: _place(phrases, kept))
        )


def _are_respelt(old: Wording, new: Wording) -> bool:
    exchanged = set(old.texts) ^ set(new.texts)
    return all(word in _LINKS or CARDINAL.fullmatch(word) for word in exchanged) and _gist(old) == _gist(new)


def _gist(wording: Wording) -> str:
    """The same however numbers are spelt, and whether statements are joined, unless a condition may span both."""
    plain = " ".join(in_figures(wording))
    return plain if _GOVERNING.search(plain) else _NEXT_STATEMENT.sub("", plain)


def _between_common_ends(old: Wording, new: Wording) -> Phrases:
    def shared(one: Sequence[str], other: Sequence[str]) -> int:
        unequal = (index for index, words in enumerate(zip(one, other, strict=False)) if words[0] != words[1])
        return next(unequal, min(len(one), len(other)))

    start = shared(old.texts, new.texts)
    end = shared(old.texts[start:][::-1], new.texts[start:][::-1])
    return range(start, len(old) - end), range(start, len(new) - end)


def _place(phrases: Phrases, kept: dict[int, int]) -> int:
    """In the newer wording, where removed words would have stood."""
    old, new = phrases
    return new.start if new else max((now + 1 for was, now in kept.items() if was < old.start), default=0)
