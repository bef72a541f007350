"""Contrastive phrasal highlighting (Briakou, Goyal and Carpuat, 2023): the phrases that keep two texts apart."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from smallprint.analysis.changes.phrases import NOWHERE, Phrases, gap

Kept = tuple[Sequence[int], Sequence[int]]
Score = Callable[[Sequence[Kept]], Sequence[float]]

_FUNCTION_WORDS = frozenset(
    {"a", "an", "the", "of", "to", "in", "on", "at", "by", "for", "as", "that", "is", "are", "be", "it"}
)


def contrast(
    left: Sequence[str],
    right: Sequence[str],
    links: Iterable[tuple[int, int]],
    score: Score,
    margin: float,
    *,
    most_candidates: int | None = None,
) -> list[Phrases]:
    """The spans of words where the meanings part, strongest first. One span of a pair may be empty.

    `score` gets the indices of the words kept on each side, never none, for a whole round at once. It is higher the
    closer the meanings are, and zero between "differs" and "same". A highlight must raise it by more than `margin`.
    Candidates grow with the square of the length or faster: `most_candidates` keeps the shortest.
    """
    if not left or not right:
        return []
    candidates = sorted(
        (pair for pair in phrase_pairs(len(left), len(right), links) if _may_differ(left, right, pair)),
        key=_size,
    )[:most_candidates]
    kept: Kept = (range(len(left)), range(len(right)))
    current = score([kept])[0]
    highlights: list[Phrases] = []
    while trials := [(pair, rest) for pair in candidates if all(rest := _without(kept, pair))]:
        gains = [
            (_with_brevity(after, _size(pair), len(rest[0]) + len(rest[1])), after, pair, rest)
            for (pair, rest), after in zip(trials, score([rest for _, rest in trials]), strict=True)
            if after > current + margin
        ]
        if not gains:
            break
        _, current, best, kept = max(gains, key=lambda gain: gain[0])
        highlights.append(best)
        candidates = [pair for pair in candidates if not min(map(gap, pair, best)) < 0]
    return highlights


def phrase_pairs(left_count: int, right_count: int, links: Iterable[tuple[int, int]]) -> Iterator[Phrases]:
    """Spans that a link joins and none leaves, and runs of two or more unlinked words on one side."""
    rightward: list[list[int]] = [[] for _ in range(left_count)]
    leftward: list[list[int]] = [[] for _ in range(right_count)]
    for source, target in links:
        rightward[source].append(target)
        leftward[target].append(source)
    for start in range(left_count):
        first, last = right_count, -1
        for stop in range(start + 1, left_count + 1):
            first, last = min([first, *rightward[stop - 1]]), max([last, *rightward[stop - 1]])
            sources = [source for linked in leftward[first : last + 1] for source in linked]
            if sources and min(sources) < start:
                break
            if sources and max(sources) < stop:
                yield from ((range(start, stop), span) for span in _widened(first, last, leftward))
    yield from ((run, NOWHERE) for run in _unlinked_runs(rightward))
    yield from ((NOWHERE, run) for run in _unlinked_runs(leftward))


def _widened(first: int, last: int, links: Sequence[Sequence[int]]) -> list[range]:
    """The span, with each choice of the unlinked words that border it."""
    lowest, highest = first, last
    while lowest > 0 and not links[lowest - 1]:
        lowest -= 1
    while highest + 1 < len(links) and not links[highest + 1]:
        highest += 1
    return [range(start, end + 1) for start in range(lowest, first + 1) for end in range(last, highest + 1)]


def _unlinked_runs(links: Sequence[Sequence[int]]) -> Iterator[range]:
    for is_linked, group in groupby(range(len(links)), lambda index: bool(links[index])):
        if not is_linked:
            run = list(group)
            yield from (range(start, end + 1) for start in run for end in run if end > start)


def _may_differ(left: Sequence[str], right: Sequence[str], pair: Phrases) -> bool:
    sides = [[words[index].casefold() for index in span] for words, span in zip((left, right), pair, strict=True)]
    is_slight = all(len(side) == 1 and (side[0] in _FUNCTION_WORDS or not side[0].strip(".,;:")) for side in sides)
    return sides[0] != sides[1] and not is_slight


def _size(pair: Phrases) -> int:
    return len(pair[0]) + len(pair[1])


def _without(kept: Kept, pair: Phrases) -> Kept:
    return [index for index in kept[0] if index not in pair[0]], [index for index in kept[1] if index not in pair[1]]


def _with_brevity(score: float, erased: int, remaining: int) -> float:
    return score * math.exp(-math.copysign(erased / remaining, score))
