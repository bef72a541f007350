"""Where the meanings of a sentence and its translation part."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple, Protocol

import numpy as np

from smallprint.analysis.changes.contrast import Kept, contrast
from smallprint.analysis.changes.phrases import NOWHERE, Phrases, merged
from smallprint.analysis.changes.translation.negations import unanswered_negations
from smallprint.analysis.changes.translation.numbers import unanswered_numbers
from smallprint.inference.multilingual.head import HeadConfig, Likeness
from smallprint.inference.scorer import Matrix

_MOST_CANDIDATES = 1200
_PRESUMED_LITERAL = 4  # pairs, so that a few divergent ones cannot excuse each other
_USUAL_WORDS = 80
_SUREST = 0.01  # so that no one word outweighs a phrase


class Head(Protocol):
    config: HeadConfig

    def confidences(self, likeness: Likeness) -> tuple[Matrix, Matrix]: ...


@dataclass(frozen=True)
class Divergence:
    """A pair without phrases means the same."""

    phrases: list[Phrases]  # in reading order, and apart from each other
    notes: tuple[str, ...]


class _Doubts(NamedTuple):
    """For each word, the log-odds by which it is doubtful, or if negative sound."""

    left: list[float]
    right: list[float]

    @property
    def total(self) -> float:
        return sum(doubt for doubt in (*self.left, *self.right) if doubt > 0)

    @property
    def allowance(self) -> float:
        """Small doubts add up in a long pair."""
        return max(1.0, (len(self.left) + len(self.right)) / _USUAL_WORDS)


def divergences(pairs: Sequence[Likeness], head: Head, languages: tuple[str | None, str | None]) -> list[Divergence]:
    """For all the pairs of one translation. Where it is free throughout, a pair must stand out from the others."""
    config = head.config
    doubts = [
        _Doubts(*((_log_odds(side) - _log_odds(config.word_threshold)).tolist() for side in head.confidences(pair)))
        for pair in pairs
    ]
    usual = median([*(doubt.total for doubt in doubts), *[0.0] * _PRESUMED_LITERAL])
    tolerance = min(max(config.least_tolerance, config.times_usual * usual), config.most_tolerance)
    return [
        _with_facts(pair, _contrasted(pair, doubt, tolerance * doubt.allowance, tolerance * config.margin), languages)
        for pair, doubt in zip(pairs, doubts, strict=True)
    ]


def _with_facts(pair: Likeness, phrases: Sequence[Phrases], languages: tuple[str | None, str | None]) -> Divergence:
    lost, gained = unanswered_numbers(pair.left.words, pair.right.words, languages)
    dropped, put_in = unanswered_negations(pair, languages), unanswered_negations(pair.mirrored(), languages[::-1])
    found = [
        *phrases,
        *zip(lost, gained, strict=False),
        *((span, NOWHERE) for span in (*lost[len(gained) :], *dropped)),
        *((NOWHERE, span) for span in (*gained[len(lost) :], *put_in)),
    ]
    notes = {"A number differs": lost or gained, "A negation is missing": dropped, "A negation was added": put_in}
    return Divergence(_highlights(found), tuple(note for note, spans in notes.items() if spans))


def _contrasted(pair: Likeness, doubts: _Doubts, tolerance: float, margin: float) -> list[Phrases]:
    """The score starts at the tolerance. It falls for each doubtful word that is kept, and each sound one erased."""
    if doubts.total <= tolerance:
        return []
    left, right = doubts
    floor = tolerance - doubts.total + sum(left) + sum(right)  # what erasing every word would leave

    def score(batch: Sequence[Kept]) -> list[float]:
        return [
            floor - sum(map(left.__getitem__, ours)) - sum(map(right.__getitem__, theirs)) for ours, theirs in batch
        ]

    words = pair.left.words, pair.right.words
    return contrast(*words, pair.links(), score, margin, most_candidates=_MOST_CANDIDATES)


def _log_odds(confidences: Matrix | float) -> Matrix:
    bounded = np.clip(confidences, _SUREST, 1 - _SUREST)
    return np.asarray(np.log(bounded / (1 - bounded)), np.float32)


def _highlights(phrases: Sequence[Phrases]) -> list[Phrases]:
    """Brevity takes a long phrase in bites. Those that touch are one highlight, where they touch on every side."""
    apart = merged(phrases, lambda gaps: min(gaps) < 0 or max(gaps) == 0)
    return sorted(apart, key=lambda phrase: (phrase[0] or phrase[1]).start)
