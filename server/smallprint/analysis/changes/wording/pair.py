"""Two wordings side by side: the words that stayed in place, moved, or are said in other words."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain

from smallprint.analysis.changes.phrases import Phrases
from smallprint.analysis.changes.wording.words import Wording

_SUPPORT = frozenset({"do", "be"})  # "do not sell" has one more word than "sell", besides the "not"


class WordingPair:
    """Everything here looks from `before` to `after`; `swapped` looks the other way."""

    def __init__(self, before: Wording, after: Wording, kept: dict[int, int] | None = None) -> None:
        self.before, self.after = before, after
        if kept is None:
            blocks = SequenceMatcher(None, before.stems, after.stems).get_matching_blocks()
            kept = {old + step: new + step for old, new, size in blocks for step in range(size)}
        self.kept = kept

    @cached_property
    def swapped(self) -> "WordingPair":
        swapped = WordingPair(self.after, self.before, {new: old for old, new in self.kept.items()})
        swapped.swapped = self
        return swapped

    @cached_property
    def edits(self) -> list[Phrases]:
        """What stands between the words that stayed in place."""
        edits, old, new = [], 0, 0
        for next_old, next_new in [*self.kept.items(), (len(self.before), len(self.after))]:
            if (old, new) != (next_old, next_new):
                edits.append((range(old, next_old), range(new, next_new)))
            old, new = next_old + 1, next_new + 1
        return edits

    @cached_property
    def lost(self) -> set[int]:
        """The words that `after` has in no form, and that said something."""
        stems = set(self.after.stems)
        senses = {"filler"} | {sense for found in self.after.senses for sense in found if sense.startswith("same:")}
        return {
            index
            for index, stem in enumerate(self.before.stems)
            if stem not in stems and not self.before.senses[index] & senses
        }

    @cached_property
    def moved_senses(self) -> set[str]:
        return {sense for was, _ in self.edits for index in was for sense in self.before.senses[index]}

    @cached_property
    def is_reordering(self) -> bool:
        return sorted(self.before.stems) == sorted(self.after.stems)

    @property
    def is_light(self) -> bool:
        """Nearly all of the shorter wording stayed in place."""
        return len(self.kept) >= 0.75 * min(len(self.before), len(self.after))

    @property
    def same_content(self) -> bool:
        return not any(pair.before.words[index].is_content for pair in (self, self.swapped) for index in pair.lost)

    def differs_only_in(self, before: Iterable[range], after: Iterable[range]) -> bool:
        return _without(self.before, before) == _without(self.after, after)


def _without(wording: Wording, spans: Iterable[range]) -> list[str]:
    erased = set(chain.from_iterable(spans))
    return [stem for index, stem in enumerate(wording.stems) if index not in erased and stem not in _SUPPORT]
