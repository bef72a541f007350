"""Finds stretches of two versions that share most of their words, without comparing each with each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise

from rapidfuzz.distance import LCSseq

_STEM = 6  # letters
_MOST_HOLDERS = 12  # a word or pair of words in more segments than this points to none of them
_CANDIDATES = 4
_MOST_PARTS = 12
_RECOGNISED = 0.6  # the share of a neighbour's words that the other side must hold for it to be part of a split
_REORDERED = 0.85  # the worth of a shared word that is out of order


class Resemblance:
    def __init__(self, left: Iterable[Sequence[str]], right: Iterable[Sequence[str]]) -> None:
        stems: dict[str, int] = {}
        self._left, self._right = (
            [[stems.setdefault(word[:_STEM].removesuffix("s"), len(stems)) for word in words] for words in side]
            for side in (left, right)
        )

    def candidates(self, left: Sequence[int], right: Sequence[int]) -> list[tuple[int, int]]:
        """For each of these segments on the left, those on the right that share most of its rare words."""
        holders = defaultdict(list)
        for index in right:
            for feature in _features(self._right[index]):
                holders[feature].append(index)
        pairs = []
        for index in left:
            lists = (holders.get(feature, ()) for feature in _features(self._left[index]))
            votes = Counter(chain.from_iterable(found for found in lists if len(found) <= _MOST_HOLDERS))
            pairs += [(index, other) for other, _ in votes.most_common(_CANDIDATES)]
        return pairs

    def best_first(self, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        return sorted(pairs, key=lambda p: (-_likeness(self._left[p[0]], self._right[p[1]]), abs(p[0] - p[1]), p))

    def grow(
        self, left: int, right: int, is_free_left: Callable[[int], bool], is_free_right: Callable[[int], bool]
    ) -> tuple[range, range, float]:
        """Takes in the neighbours that a split or a merger left on either side. Also gives the likeness, 0 to 1."""
        spans = [range(left, left + 1), range(right, right + 1)]
        words = [self._left[left], self._right[right]]
        shared = LCSseq.similarity(*words)
        is_growing = True
        while is_growing and len(spans[0]) + len(spans[1]) <= _MOST_PARTS:
            is_growing = False
            for turn, (side, is_free) in enumerate(((self._left, is_free_left), (self._right, is_free_right))):
                for index in (spans[turn].stop, spans[turn].start - 1):
                    if not is_free(index):
                        continue
                    longer = words[turn] + side[index] if index > spans[turn].start else side[index] + words[turn]
                    now_shared = LCSseq.similarity(longer, words[1 - turn])
                    if now_shared - shared >= _RECOGNISED * len(side[index]):
                        spans[turn] = range(min(index, spans[turn].start), max(index + 1, spans[turn].stop))
                        words[turn], shared, is_growing = longer, now_shared, True
        return spans[0], spans[1], _likeness(*words)


def _features(words: Sequence[int]) -> set[tuple[int, ...]]:
    return {*pairwise(words), *((word,) for word in words)}


def _likeness(left: Sequence[int], right: Sequence[int]) -> float:
    """Words in common, best in order. A clause that gained a long tail is still that clause."""
    first, second = set(left), set(right)
    in_order = LCSseq.similarity(left, right)
    in_any_order = _REORDERED * 2 * len(first & second) / (len(first) + len(second))
    shorter = min(len(left), len(right))
    contained = 0.5 if shorter >= 4 and in_order >= 0.9 * shorter and 5 * shorter >= max(len(left), len(right)) else 0
    return max(2 * in_order / (len(left) + len(right)), in_any_order, contained)
