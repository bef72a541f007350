"""Where the meanings of a sentence and its translation part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from smallprint.analysis.changes.contrast import Kept, Phrases, contrast
from smallprint.analysis.changes.translation_negations import unanswered_negations
from smallprint.analysis.changes.translation_numbers import unanswered_numbers
from smallprint.inference.multilingual_head import HeadConfig, Likeness
from smallprint.inference.scorer import Matrix

_MOST_CANDIDATES = 1200
_NOTHING = range(0)


class Head(Protocol):
    config: HeadConfig

    def confidences(self, likeness: Likeness) -> tuple[Matrix, Matrix]: ...


@dataclass(frozen=True)
class Divergence:
    """A pair without phrases means the same."""

    phrases: list[Phrases]  # in reading order, and apart from each other
    notes: tuple[str, ...]


def divergence(pair: Likeness, head: Head, languages: tuple[str | None, str | None]) -> Divergence:
    lost, gained = unanswered_numbers(pair.left.words, pair.right.words, languages)
    dropped, put_in = unanswered_negations(pair, languages), unanswered_negations(pair.mirrored(), languages[::-1])
    found = [
        *_contrasted(pair, head),
        *zip(lost, gained, strict=False),
        *((span, _NOTHING) for span in (*lost[len(gained) :], *dropped)),
        *((_NOTHING, span) for span in (*gained[len(lost) :], *put_in)),
    ]
    notes = {"A number differs": lost or gained, "A negation is missing": dropped, "A negation was added": put_in}
    return Divergence(_merged(found), tuple(note for note, spans in notes.items() if spans))


def _contrasted(pair: Likeness, head: Head) -> list[Phrases]:
    """The score starts at the tolerance. It falls for each doubtful word that is kept, and each sound one erased."""
    config = head.config
    left, right = ((side - config.word_threshold).tolist() for side in head.confidences(pair))
    # Erasing everything would leave this, and each word that is kept takes its own doubt off.
    floor = config.tolerance + float(np.minimum([*left, *right], 0).sum())

    def score(batch: Sequence[Kept]) -> list[float]:
        return [
            floor - sum(map(left.__getitem__, ours)) - sum(map(right.__getitem__, theirs)) for ours, theirs in batch
        ]

    if floor - sum(left) - sum(right) >= 0:
        return []
    words = pair.left.words, pair.right.words
    return contrast(*words, pair.links(), score, config.margin, most_candidates=_MOST_CANDIDATES)


def _merged(phrases: Sequence[Phrases]) -> list[Phrases]:
    """Brevity takes a long phrase in bites. Those that touch are one highlight, where they touch on every side."""
    merged: list[Phrases] = []
    for phrase in phrases:
        while joins := [other for other in merged if _joins(phrase, other)]:
            merged.remove(joins[0])
            phrase = _spanning(phrase[0], joins[0][0]), _spanning(phrase[1], joins[0][1])
        merged.append(phrase)
    return sorted(merged, key=lambda phrase: (phrase[0] or phrase[1]).start)


def _joins(one: Phrases, other: Phrases) -> bool:
    gaps = [max(a.start, b.start) - min(a.stop, b.stop) for a, b in zip(one, other, strict=True) if a and b]
    return bool(gaps) and (min(gaps) < 0 or max(gaps) == 0)


def _spanning(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop)) if one and other else one or other
