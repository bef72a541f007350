"""Whether two English wordings of a clause mean the same, and where they part."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from smallprint.analysis.changes.contrast import Phrases
from smallprint.analysis.changes.wording import Wording
from smallprint.analysis.changes.wording_evidence import evidence, links
from smallprint.analysis.changes.wording_highlights import highlights
from smallprint.analysis.changes.wording_pair import WordingPair
from smallprint.analysis.changes.wording_rules import rulings
from smallprint.comparison import PhrasePair, Span
from smallprint.inference.divergence import Divergence
from smallprint.inference.scorer import Matrix

LONGEST = 600  # words of a wording; past it, the work would no longer be linear
_REMEMBERED = 512  # pairs, so that highlighting does not read again what was just judged


class Difference(NamedTuple):
    differs: bool
    notes: tuple[str, ...] = ()


class Meaning:
    def __init__(self, models: Path) -> None:
        model = Divergence(models)
        self._rewording = lru_cache(_REMEMBERED)(lambda before, after: _Rewording(model, before, after))

    def differences(self, pairs: Sequence[tuple[str, str]]) -> list[Difference]:
        # One thread encodes while the other is in Python.
        with ThreadPoolExecutor(2) as threads:
            return list(threads.map(lambda pair: self._rewording(*pair).difference(), pairs))

    def phrases(self, before: str, after: str) -> tuple[PhrasePair, ...]:
        """In reading order. Of wordings that mean the same, those that come nearest to parting."""
        return self._rewording(before, after).phrases()


class _Reading(NamedTuple):
    logits: list[Matrix]  # for each side and word, with zero at the threshold
    links: list[tuple[int, int]]


class _Rewording:
    def __init__(self, model: Divergence, before: str, after: str) -> None:
        self._model = model
        self._sides = old, new = Wording(before), Wording(after)
        self._is_unchanged = old.plain == new.plain
        is_readable = not self._is_unchanged and all(0 < len(side) <= LONGEST for side in self._sides)
        self._pair = WordingPair(old, new) if is_readable else None
        self._rulings = rulings(self._pair) if self._pair else []
        self._reading: _Reading | None = None

    def difference(self) -> Difference:
        if not self._pair:
            return Difference(not self._is_unchanged)
        if self._rulings:
            return Difference(True, tuple(dict.fromkeys(ruling.note for ruling in self._rulings)))
        return Difference(bool(np.logaddexp.reduce(np.concatenate(self._read(self._pair).logits)) > 0))

    def phrases(self) -> tuple[PhrasePair, ...]:
        if self._is_unchanged:
            return ()
        if self._pair:
            logits, linked = self._read(self._pair)
            ruled = [(ruling.before, ruling.after) for ruling in self._rulings]
            # Where no word is enough alone, the strongest ones are still the reason.
            lift = 0 if ruled else max(0, 2 - max(side.max() for side in logits))
            divergences = [((1 + np.tanh((side + lift) / 2)) / 2).tolist() for side in logits]
            found = highlights(self._pair, linked, divergences, ruled) if self._pair.edits else []
        else:
            found = [_between_common_ends(*self._sides)]
        kept = self._pair.kept if self._pair else {}
        found.sort(key=lambda phrases: _place(phrases, kept))
        return tuple(PhrasePair(*map(_span, self._sides, phrases)) for phrases in found)

    def _read(self, pair: WordingPair) -> _Reading:
        if self._reading is None:
            old, new = (self._model.states([word.text for word in side.words]) for side in self._sides)
            logits = []
            for side, own, other in ((pair, old, new), (pair.swapped, new, old)):
                by_word = np.full(len(side.before), -np.inf, np.float32)
                if found := evidence(side, own, other):
                    by_word[found.words] = self._model.logits(found.columns, found.own, found.counterpart)
                logits.append(by_word)
            self._reading = _Reading(logits, links(pair, old, new))
        return self._reading


def _between_common_ends(old: Wording, new: Wording) -> Phrases:
    def shared(one: Sequence[str], other: Sequence[str]) -> int:
        unequal = (index for index, words in enumerate(zip(one, other, strict=False)) if words[0] != words[1])
        return next(unequal, min(len(one), len(other)))

    left, right = old.plain.split(), new.plain.split()
    start = shared(left, right)
    end = shared(left[start:][::-1], right[start:][::-1])
    return range(start, len(left) - end), range(start, len(right) - end)


def _place(phrases: Phrases, kept: dict[int, int]) -> int:
    """In the newer wording, where removed words would have stood."""
    old, new = phrases
    return new.start if new else max((now + 1 for was, now in kept.items() if was < old.start), default=0)


def _span(wording: Wording, words: range) -> Span | None:
    if not words:
        return None
    start, end = wording.words[words[0]].start, wording.words[words[-1]].end
    quote = wording.text[start:end]
    return Span(start, end + (quote.count("(") > quote.count(")") and wording.text.startswith(")", end)))
