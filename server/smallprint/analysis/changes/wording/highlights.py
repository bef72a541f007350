"""Feeds contrastive highlighting with word links, and with a score made of each word's divergence."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from smallprint.analysis.changes.contrast import Kept, contrast
from smallprint.analysis.changes.phrases import NOWHERE, Phrases, merged
from smallprint.analysis.changes.wording.pair import WordingPair

_MARGIN = 0.25
_AGREEMENT = 0.3  # what is lost by erasing a word that stayed in place
_SLIGHT = 0.03  # or any other word
_MOST_CANDIDATES = 150


def highlights(
    pair: WordingPair,
    links: Iterable[tuple[int, int]],
    divergences: Sequence[Sequence[float]],
    ruled: Sequence[Phrases],
) -> list[Phrases]:
    """`divergences` has a number from 0 to 1 for each word of each side. Whatever is `ruled` is always covered."""
    sides = (pair, pair.swapped)
    units = [_units(side) for side in sides]
    owners = [{word: number for number, unit in enumerate(side) for word in unit} for side in units]
    costs = []
    for number, side in enumerate(sides):
        certain = {word for phrases in ruled for word in phrases[number]}
        by_word = [
            1 if word in certain else -_AGREEMENT if word in side.kept else divergence - _SLIGHT
            for word, divergence in enumerate(divergences[number])
        ]
        costs.append([sum(by_word[unit.start : unit.stop]) for unit in units[number]])

    best = sum(min(cost, 0) for side in costs for cost in side)
    old_cost, new_cost = (side.__getitem__ for side in costs)

    def score(trials: Sequence[Kept]) -> list[float]:
        return [best - sum(map(old_cost, old)) - sum(map(new_cost, new)) for old, new in trials]

    left, right = (
        [" ".join(side.before.texts[unit.start : unit.stop]) for unit in own]
        for side, own in zip(sides, units, strict=True)
    )
    unit_links = {(owners[0][old], owners[1][new]) for old, new in links}
    found = [
        _trimmed(pair, _words(units[0], old), _words(units[1], new))
        for old, new in contrast(left, right, unit_links, score, _MARGIN, most_candidates=_MOST_CANDIDATES)
    ]
    # Contrast never erases a whole side, and has no candidate for a lone word whose neighbours moved.
    return merged([*filter(any, found), *ruled], lambda gaps: min(gaps) <= 0) or _strongest(pair, divergences)


def _units(pair: WordingPair) -> list[range]:
    """The inside of an unchanged run is erased as one, since candidates grow with the square of the units."""
    kept, units = pair.kept, []

    def is_inside(word: int) -> bool:
        return word in kept and kept.get(word - 1) == kept[word] - 1 and kept.get(word + 1) == kept[word] + 1

    for inside, group in groupby(range(len(pair.before)), is_inside):
        run = list(group)
        units += [range(run[0], run[-1] + 1)] if inside else [range(word, word + 1) for word in run]
    return units


def _words(units: Sequence[range], chosen: range) -> range:
    return range(units[chosen[0]].start, units[chosen[-1]].stop) if chosen else NOWHERE


def _trimmed(pair: WordingPair, old: range, new: range) -> Phrases:
    """Without the unchanged word that a lone insertion needed to be a candidate."""
    while old and new and pair.kept.get(old[0]) == new[0]:
        old, new = old[1:], new[1:]
    while old and new and pair.kept.get(old[-1]) == new[-1]:
        old, new = old[:-1], new[:-1]
    return old, new


def _strongest(pair: WordingPair, divergences: Sequence[Sequence[float]]) -> list[Phrases]:
    def strength(edit: Phrases) -> float:
        return max(side[word] for side, words in zip(divergences, edit, strict=True) for word in words)

    return sorted(pair.edits, key=strength)[-1:]
