"""A measured value with its interval."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

_RESAMPLES = 500


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.name}: {self.value:.3f} ({self.low:.3f} to {self.high:.3f})"


def figure(name: str, measure: Callable[[np.ndarray], float], groups: Sequence[Hashable]) -> Figure:
    """`measure` takes row indices. The 95% interval resamples whole groups, since a service's rows are alike."""
    members: dict[Hashable, list[int]] = {}
    for row, group in enumerate(groups):
        members.setdefault(group, []).append(row)
    rows, chance = list(members.values()), np.random.default_rng(0)
    samples = [
        measure(np.concatenate([rows[index] for index in chance.integers(len(rows), size=len(rows))]))
        for _ in range(_RESAMPLES)
    ]
    low, high = np.nanquantile(samples, [0.025, 0.975])
    return Figure(name, float(measure(np.arange(len(groups)))), float(low), float(high))


def share(name: str, parts: Sequence[float], wholes: Sequence[float], groups: Sequence[Hashable]) -> Figure:
    part, whole = np.array(parts, float), np.array(wholes, float)
    return figure(name, lambda rows: part[rows].sum() / whole[rows].sum() if whole[rows].any() else np.nan, groups)


def macro_f1(wanted: np.ndarray, found: np.ndarray) -> float:
    """Over the columns of two boolean tables; one that is empty in both is left out."""
    totals = wanted.sum(axis=0) + found.sum(axis=0)
    return float(np.mean(2 * (wanted & found).sum(axis=0)[totals > 0] / totals[totals > 0]))
