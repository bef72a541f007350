"""The divergence model: how strongly each word of one wording says something that the other does not."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from smallprint.errors import ModelError
from smallprint.inference.folder import ModelFolder
from smallprint.inference.pieces import WINDOW
from smallprint.inference.scorer import Matrix
from smallprint.inference.vectors import product, unit


class DivergenceConfig(msgspec.Struct):
    evidence: list[str]  # the names of the head's columns
    threshold: float  # on the log-sum-exp of a pair's word logits
    checks: dict[str, float]


class WordStates(NamedTuple):
    """Unit vectors, a row for each word."""

    placed: Matrix  # read in its clause
    alone: Matrix  # the embeddings of its tokens


class WordEncoder:
    """The first layers of the concerns model, beside embeddings that training for concerns has not bent."""

    def __init__(self, models: Path) -> None:
        concerns = ModelFolder(models / "concerns")
        self._tokenizer, self._early = concerns.tokenizer(), concerns.session("early.onnx")
        self._embeddings = ModelFolder(models / "divergence").session("embeddings.onnx")

    def states(self, words: Sequence[str]) -> WordStates:
        encoding = self._tokenizer.encode(list(words), is_pretokenized=True)
        first, *ids, last = encoding.ids
        room = WINDOW - 2
        pieces = [[first, *ids[start : start + room], last] for start in range(0, max(len(ids), 1), room)]
        placed = [self._early.run(["states"], {"ids": np.array([piece], np.int64)})[0][0, 1:-1] for piece in pieces]
        alone = self._embeddings.run(None, {"ids": np.array(ids, np.int64)})[0]
        belongs = np.equal.outer(np.arange(len(words)), np.array(encoding.word_ids[1:-1])).astype(np.float32)
        return WordStates(unit(product(belongs, np.concatenate(placed))), unit(product(belongs, alone)))


class Divergence:
    def __init__(self, models: Path) -> None:
        folder = ModelFolder(models / "divergence")
        self._config, self._head = folder.config(DivergenceConfig), folder.session()
        self.states = WordEncoder(models).states

    def logits(self, columns: Mapping[str, Matrix], own: Matrix, counterpart: Matrix) -> Matrix:
        """One for each word. Two wordings differ when the log-sum-exp of all theirs is above zero."""
        if list(columns) != self._config.evidence:
            raise ModelError(
                "The divergence model was trained for another version of Smallprint. Reinstall Smallprint."
            )
        feed = {"evidence": table_of(columns), "own": own, "counterpart": counterpart}
        logits: Matrix = self._head.run(None, feed)[0] - self._config.threshold
        return logits


def table_of(columns: Mapping[str, Matrix]) -> Matrix:
    return np.ascontiguousarray(np.array(list(columns.values()), np.float32).T)
