"""Remembers the scores of recent clauses, in memory only. Policies share much of their wording."""

import hashlib
import threading
from collections.abc import Sequence

import numpy as np
from cachetools import LRUCache

from smallprint.inference.scorer import Decision, Matrix, Scorer

_CAPACITY = 10_000
_CHUNK = 2_000  # bounds the memory that the tokens of a very long page take


class CachedScorer:
    def __init__(self, scorer: Scorer, capacity: int = _CAPACITY) -> None:
        self.labels = scorer.labels
        self._scorer = scorer
        self._rows: LRUCache[bytes, bytes] = LRUCache(capacity)
        self._lock = threading.Lock()

    def confidences(self, texts: Sequence[str]) -> Matrix:
        rows = [row for chunk in _chunks(texts) for row in self._score(chunk)]
        return np.frombuffer(b"".join(rows), np.float32).reshape(len(texts), len(self.labels))

    def subjects(self, texts: Sequence[str]) -> list[tuple[str, str]]:
        return [subject for chunk in _chunks(texts) for subject in self._scorer.subjects(chunk)]

    def decision(self, text: str, label: str) -> Decision:
        return self._scorer.decision(text, label)

    def strongest(self, label: str, count: int) -> list[tuple[str, float]]:
        return self._scorer.strongest(label, count)

    def _score(self, texts: Sequence[str]) -> list[bytes]:
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        with self._lock:
            rows = {key: self._rows[key] for key in keys if key in self._rows}
        fresh = {key: text for key, text in zip(keys, texts, strict=True) if key not in rows}
        rows.update(zip(fresh, map(np.ndarray.tobytes, self._scorer.confidences(list(fresh.values()))), strict=True))
        with self._lock:
            self._rows.update({key: rows[key] for key in fresh})
        return [rows[key] for key in keys]


def _chunks(texts: Sequence[str]) -> list[Sequence[str]]:
    return [texts[start : start + _CHUNK] for start in range(0, len(texts), _CHUNK)]
