"""Feeds contrastive highlighting with word links, and with a score made of each word's divergence."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from smallprint.analysis.changes.contrast import Kept, Phrases, contrast
from smallprint.analysis.changes.wording import Wording
from smallprint.analysis.changes.wording_pair import WordingPair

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

    def score(trials: Sequence[Kept]) -> list[float]:
        return [
            -sum(
                sum(map(cost.__getitem__, kept)) - sum(min(c, 0) for c in cost)
                for cost, kept in zip(costs, trial, strict=True)
            )
            for trial in trials
        ]

    left, right = ([_plain(side.before, unit) for unit in own] for side, own in zip(sides, units, strict=True))
    unit_links = {(owners[0][old], owners[1][new]) for old, new in links}
    found = [
        _trimmed(pair, _words(units[0], old), _words(units[1], new))
        for old, new in contrast(left, right, unit_links, score, _MARGIN, most_candidates=_MOST_CANDIDATES)
    ]
    # Contrast never erases a whole side, and has no candidate for a lone word whose neighbours moved.
    return _merged([*(phrases for phrases in found if any(phrases)), *ruled]) or _strongest(pair, divergences)


def _units(pair: WordingPair) -> list[range]:
    """The inside of an unchanged run is erased as one, since candidates grow with the square of the units."""
    kept, units = pair.kept, []

    def is_inside(word: int) -> bool:
        return word in kept and kept.get(word - 1) == kept[word] - 1 and kept.get(word + 1) == kept[word] + 1

    for inside, group in groupby(range(len(pair.before)), is_inside):
        run = list(group)
        units += [range(run[0], run[-1] + 1)] if inside else [range(word, word + 1) for word in run]
    return units


def _plain(wording: Wording, words: range) -> str:
    return " ".join(word.text for word in wording.words[words.start : words.stop])


def _words(units: Sequence[range], chosen: range) -> range:
    return range(units[chosen[0]].start, units[chosen[-1]].stop) if chosen else range(0)


def _trimmed(pair: WordingPair, old: range, new: range) -> Phrases:
    """Without the unchanged word that a lone insertion needed to be a candidate."""
    while old and new and pair.kept.get(old[0]) == new[0]:
        old, new = old[1:], new[1:]
    while old and new and pair.kept.get(old[-1]) == new[-1]:
        old, new = old[:-1], new[:-1]
    return old, new


def _merged(found: Iterable[Phrases]) -> list[Phrases]:
    """Phrases that touch on either side become one."""
    merged: list[Phrases] = []
    for phrases in found:
        while touched := next((other for other in merged if any(map(_touch, phrases, other))), None):
            merged.remove(touched)
            phrases = _hull(phrases[0], touched[0]), _hull(phrases[1], touched[1])
        merged.append(phrases)
    return merged


def _touch(one: range, other: range) -> bool:
    return bool(one and other) and max(one.start, other.start) <= min(one.stop, other.stop)


def _hull(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop)) if one and other else one or other


def _strongest(pair: WordingPair, divergences: Sequence[Sequence[float]]) -> list[Phrases]:
    def strength(edit: Phrases) -> float:
        return max(side[word] for side, words in zip(divergences, edit, strict=True) for word in words)

    return sorted(pair.edits, key=strength)[-1:]
