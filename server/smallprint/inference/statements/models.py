"""The models of modern slavery statements: due diligence, and the reporting criteria."""

from collections.abc import Iterable, Sequence, Set
from itertools import islice
from zlib import crc32

import msgspec
import numpy as np
from onnxruntime import InferenceSession

from smallprint.inference.folder import ModelFolder
from smallprint.inference.scorer import Matrix
from smallprint.inference.statements.features import criteria_features, diligence_features, in_context
from smallprint.inference.statements.rules import Candidate
from smallprint.inference.vectors import sigmoid
from smallprint.report import Option

_BATCH = 64


class StatementConfig(msgspec.Struct, frozen=True):
    """The confidence needed for each label, in the order of its model's columns."""

    options: dict[Option, float]
    criteria: dict[str, float]


class DiligenceModel:
    def __init__(self, folder: ModelFolder) -> None:
        self.thresholds = folder.config(StatementConfig).options
        self._session = folder.session("diligence.onnx")

    def confidences(self, candidates: Sequence[Candidate]) -> Matrix:
        """A row for each candidate and a column for each option."""
        if not candidates:
            return np.zeros((0, len(self.thresholds)), np.float32)
        return sigmoid(_logits(self._session, map(diligence_features, candidates)))


class CriteriaModel:
    def __init__(self, folder: ModelFolder) -> None:
        self.thresholds = folder.config(StatementConfig).criteria
        self._alone, self._in_context = folder.session("criteria.onnx"), folder.session("context.onnx")

    def confidences(self, sentences: Sequence[str]) -> Matrix:
        """A row for each sentence of one whole statement, in order, and a column for each criterion."""
        if not sentences:
            return np.zeros((0, len(self.thresholds)), np.float32)
        logits = _logits(self._alone, map(criteria_features, sentences))
        confidences: Matrix = self._in_context.run(["probabilities"], {"scores": in_context(logits)})[0]
        return confidences


def keys_of(features: Set[str]) -> list[int]:
    """Features are known by number. Zero is padding."""
    return sorted({crc32(name.encode()) + 1 for name in features})


def _logits(session: InferenceSession, sentences: Iterable[Set[str]]) -> Matrix:
    rows, batches = map(keys_of, sentences), []
    while batch := list(islice(rows, _BATCH)):
        keys = np.zeros((len(batch), max(map(len, batch))), np.int64)
        for padded, row in zip(keys, batch, strict=True):
            padded[: len(row)] = row
        batches.append(session.run(None, {"keys": keys})[0])
    return np.vstack(batches)
