"""Logistic regressions over named features, in the shape of the screen so that they share its ONNX graph."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from smallprint.inference.statements.models import keys_of
from smallprint_export.training.linear import Screen


class Vocabulary:
    """The features that at least two sentences have. `scale` takes a name and the share of sentences with it."""

    def __init__(self, sentences: Sequence[Set[str]], scale: Callable[[str, float], float]) -> None:
        counts = Counter(name for features in sentences for name in features)
        scales = {
            keys_of({name})[0]: scale(name, count / len(sentences))
            for name, count in sorted(counts.items())
            if count > 1
        }
        self._columns = {key: column for column, key in enumerate(scales)}
        self._scales = np.array(list(scales.values()), np.float32)

    def matrix(self, sentences: Sequence[Set[str]]) -> Any:
        rows = [[self._columns[key] for key in keys_of(names) if key in self._columns] for names in sentences]
        columns = np.concatenate(rows).astype(np.int32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return normalize(sparse.csr_matrix((self._scales[columns], columns, starts), (len(rows), len(self._scales))))

    def screen(self, weights: np.ndarray, intercepts: np.ndarray) -> Screen:
        screen = Screen()
        screen.columns_, screen.idf_ = self._columns, self._scales
        screen.coef_, screen.intercept_ = weights.astype(np.float32), intercepts.astype(np.float32)
        return screen


def best_threshold(wanted: np.ndarray, confidences: np.ndarray) -> float:
    """For the best F1, smoothed over nearby thresholds since a rare label's curve is jagged. `wanted` may be 0.5."""
    steps = np.arange(0.05, 0.96, 0.01)
    found = confidences[:, None] >= steps
    scores = 2 * (wanted.astype(float) @ found) / np.maximum(wanted.sum() + found.sum(axis=0), 1)
    nearness = np.exp(-(((steps[:, None] - steps) / 0.07) ** 2))
    return round(float(steps[np.argmax(nearness @ scores / nearness.sum(axis=1))]), 2)
