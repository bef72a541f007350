"""Arithmetic that several models share."""

import numpy as np
from numpy.typing import NDArray

from smallprint.inference.scorer import Matrix


def unit(vectors: NDArray[np.floating]) -> Matrix:
    wide = np.asarray(vectors, np.float32)
    return np.asarray(wide / np.maximum(np.linalg.norm(wide, axis=-1, keepdims=True), 1e-6), np.float32)


def product(left: NDArray[np.floating], right: NDArray[np.floating]) -> Matrix:
    """`left @ right` for one clause. BLAS would wake threads that then spin for longer than the product takes."""
    return np.asarray(np.einsum("ij,jk->ik", left, right), np.float32)


def sigmoid(log_odds: NDArray[np.floating]) -> Matrix:
    """By way of tanh, which does not overflow."""
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)
