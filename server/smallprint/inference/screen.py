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
    keys = np.sort(_grams(pieces), axis=1)
    keys[:, 1:] *= keys[:, 1:] != keys[:, :-1]
    return keys


def screen_logits(session: InferenceSession, pieces: Sequence[Sequence[int]]) -> Matrix:
    order = sorted(range(len(pieces)), key=lambda index: len(pieces[index]))
    batches = ([pieces[index] for index in order[start : start + _BATCH]] for start in range(0, len(order), _BATCH))
    logits: Matrix = np.vstack([_run(session, gram_keys(batch)) for batch in batches])
    return logits[np.argsort(order)]


def coefficients(session: InferenceSession, keys: NDArray[np.int64]) -> Matrix:
    """A row for each gram. The features have unit length, so a gram by itself scores its coefficients."""
    return _run(session, keys[:, None]) - _intercepts(session)


def token_weights(session: InferenceSession, piece: Sequence[int]) -> Matrix:
    """A row for each token. With the intercepts, the rows add up to the piece's logits.

    A gram's weight is divided among the places where it occurs, and a pair's between its two tokens.
    """
    keys, places, counts = np.unique(_grams([piece])[0], return_inverse=True, return_counts=True)
    alone = coefficients(session, keys)
    # The graph does not give out its IDFs. But two grams together score a mix of their coefficients, in the
    # proportion of their IDFs; so each gram is set beside the opening token, which every piece has.
    beside = _run(session, np.column_stack([keys, np.full_like(keys, piece[0])])) - _intercepts(session)
    both = np.stack(np.broadcast_arrays(alone, alone[places[0]]), axis=-1)
    own, opening = (np.linalg.pinv(both, 1e-5) @ beside[..., None])[..., 0].T
    rarities = own / opening
    by_place = (alone * (rarities / np.linalg.norm(rarities) / counts)[:, None])[places]
    weights, pairs = by_place[: len(piece)], by_place[len(piece) :]
    weights[:-1] += pairs / 2
    weights[1:] += pairs / 2
    return np.asarray(weights, np.float32)


def _grams(pieces: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """Each piece's tokens in order, then its pairs."""
    ids = np.zeros((len(pieces), max(map(len, pieces))), np.int64)
    for row, piece in zip(ids, pieces, strict=True):
        row[: len(piece)] = piece
    return np.hstack([ids, (ids[:, :-1] * _PAIR_BASE + ids[:, 1:]) * (ids[:, 1:] > 0)])


def _intercepts(session: InferenceSession) -> Matrix:
    return _run(session, np.zeros((1, 1), np.int64))


def _run(session: InferenceSession, keys: NDArray[np.int64]) -> Matrix:
    logits: Matrix = session.run(None, {"keys": keys})[0]
    return logits
