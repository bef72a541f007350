"""A phrase and its counterpart, each as the indices of its words."""

from collections.abc import Callable, Iterable

Phrases = tuple[range, range]

NOWHERE = range(0)


def gap(one: range, other: range) -> int:
    """The words between two spans: none if they touch, and fewer only if they overlap."""
    return max(one.start, other.start) - min(one.stop, other.stop)


def merged(found: Iterable[Phrases], are_one: Callable[[list[int]], bool]) -> list[Phrases]:
    """`are_one` gets the gap on each side where both have words."""

    def joins(one: Phrases, other: Phrases) -> bool:
        gaps = [gap(ours, theirs) for ours, theirs in zip(one, other, strict=True) if ours and theirs]
        return bool(gaps) and are_one(gaps)

    apart: list[Phrases] = []
    for phrases in found:
        while joined := next((other for other in apart if joins(phrases, other)), None):
            apart.remove(joined)
            phrases = _hull(phrases[0], joined[0]), _hull(phrases[1], joined[1])
        apart.append(phrases)
    return apart


def _hull(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop)) if one and other else one or other
