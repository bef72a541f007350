"""Pairs the sentences of a text with those of its translation, coarse to fine, in time linear in their number."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from smallprint.inference.scorer import Matrix
from smallprint.inference.vectors import unit

_SHAPES = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (1, 4), (4, 1))
_BAND = 16  # sentences on each side of the coarser path
_SMALL = 150
_LEAST_ALIKE = 0.35
_LENGTH_COST, _MERGE_COST = 0.12, 0.01
_TITLE = 6.5  # words and marks
_MOVED = 0.75


class Bead(NamedTuple):
    """Sentences that translate each other."""

    left: range
    right: range


def align(left: Matrix, right: Matrix) -> list[Bead]:
    """Takes a gist for each sentence. What is in no bead has no counterpart."""
    if not len(left) or not len(right):
        return []
    beads = _in_order(left, right, _SHAPES)
    return sorted([*beads, *_moved(left, right, beads)], key=lambda bead: bead.left.start)


def unpaired(count: int, spans: Sequence[range]) -> list[int]:
    return sorted(set(range(count)).difference(*spans))


def _in_order(left: Matrix, right: Matrix, shapes: Sequence[tuple[int, int]]) -> list[Bead]:
    bands = _bands(left, right)
    sizes = {size for shape in shapes for size in shape}
    lefts, rights = ({size: _runs(gists, size) for size in sizes} for gists in (left, right))
    totals: list[Matrix] = []  # the best gain for the first `row` and `column` sentences, over the row's band
    choices = []  # the shape that ends there, or -1 to skip a sentence on the left, or -2 on the right
    for row, band in enumerate(bands):
        columns = np.arange(band.start, band.stop)
        options = np.full((len(shapes) + 1, len(band)), -np.inf if row else 0, np.float32)
        for option, (down, across) in enumerate([(1, 0), *shapes]):
            if down <= row:
                earlier = columns - across - bands[row - down].start
                reached = (earlier >= 0) & (earlier < len(bands[row - down]))
                options[option, reached] = totals[row - down][earlier[reached]]
                if across:
                    gains = _gains(lefts[down][row], rights[across][band.start : band.stop])
                    options[option] += gains - _MERGE_COST * (down + across - 2)
        best = options.max(axis=0)
        totals.append(np.maximum.accumulate(best))
        choices.append(np.where(totals[-1] > best, -2, options.argmax(axis=0) - 1))
    beads: list[Bead] = []
    row, column = len(left), len(right)
    while row and column:
        choice = choices[row][column - bands[row].start]
        down, across = (*shapes, (0, 1), (1, 0))[choice]
        if down and across:
            beads.append(Bead(range(row - down, row), range(column - across, column)))
        row, column = row - down, column - across
    return beads[::-1]


def _bands(left: Matrix, right: Matrix) -> list[range]:
    """For each row, the columns near the path that the texts take when their sentences are read in twos."""
    if min(len(left), len(right)) <= _SMALL:
        return [range(len(right) + 1)] * (len(left) + 1)
    halves = (np.add.reduceat(gists, range(0, len(gists), 2)) for gists in (left, right))
    # Long stretches of one contract are all alike, until what they share is taken away.
    ours, theirs = (gists - gists.mean(axis=0) for gists in halves)
    coarse = _in_order(ours, theirs, _SHAPES[:3])
    rows = [0, *(2 * bead.left.start for bead in coarse), len(left)]
    path = np.interp(np.arange(len(left) + 1), rows, [0, *(2 * bead.right.start for bead in coarse), len(right)])
    path[0] = 0
    lowest, highest = (np.pad(path, _BAND, "edge")[shift : shift + len(path)] for shift in (0, 2 * _BAND))
    return [
        range(max(0, int(low) - _BAND), min(len(right), int(high) + _BAND) + 1)
        for low, high in zip(lowest, highest, strict=True)
    ]


def _runs(gists: Matrix, size: int) -> Matrix:
    """Row `n` is the sum of the `size` sentences that end before `n`."""
    padded = np.pad(gists, ((size, 0), (0, 0)))
    return np.asarray(sum(padded[shift : shift + len(gists) + 1] for shift in range(size)), np.float32)


def _gains(one: Matrix, others: Matrix) -> Matrix:
    """Cubed, so that one close match is worth more than two loose ones."""
    length, lengths = np.linalg.norm(one), np.linalg.norm(others, axis=1)
    alike = others @ one / np.maximum(length * lengths, 1e-6)
    uneven = np.log((length + 4) / (lengths + 4)) ** 2
    # The encoder knows too little of a few words to doubt that titles in the same place answer to each other.
    needed = np.where(np.maximum(length, lengths) <= _TITLE, -_MERGE_COST, _LEAST_ALIKE**3)
    return np.asarray(alike**3 - needed - _LENGTH_COST * uneven, np.float32)


def _moved(left: Matrix, right: Matrix, beads: Sequence[Bead]) -> list[Bead]:
    """Leftovers that are each other's closest match. This step is quadratic, but only in one matrix product."""
    rows = unpaired(len(left), [bead.left for bead in beads])
    columns = unpaired(len(right), [bead.right for bead in beads])
    if not rows or not columns:
        return []
    alike = unit(left[rows]) @ unit(right[columns]).T
    back = alike.argmax(axis=0)
    return [
        Bead(range(rows[row], rows[row] + 1), range(columns[column], columns[column] + 1))
        for row, column in enumerate(alike.argmax(axis=1))
        if back[column] == row and alike[row, column] >= _MOVED
    ]
