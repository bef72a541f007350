"""The linear model that reads every clause, as a bag of tokens and token pairs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from smallprint.inference.scorer import Matrix

_PAIR_BASE = 1 << 16  # above any token id
_BATCH = 32


def gram_keys(pieces: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """One row for each piece: a number for each distinct token and pair of tokens, padded with zeros."""
    ids = np.zeros((len(pieces), max(map(len, pieces))), np.int64)
    for row, piece in zip(ids, pieces, strict=True):
        row[: len(piece)] = piece
    pairs = (ids[:, :-1] * _PAIR_BASE + ids[:, 1:]) * (ids[:, 1:] > 0)
    keys = np.sort(np.hstack([ids, pairs]), axis=1)
    keys[:, 1:] *= keys[:, 1:] != keys[:, :-1]
    return keys


def screen_logits(session: InferenceSession, pieces: Sequence[Sequence[int]]) -> Matrix:
    order = sorted(range(len(pieces)), key=lambda index: len(pieces[index]))
    batches = ([pieces[index] for index in order[start : start + _BATCH]] for start in range(0, len(order), _BATCH))
    logits: Matrix = np.vstack([session.run(None, {"keys": gram_keys(batch)})[0] for batch in batches])
    return logits[np.argsort(order)]
