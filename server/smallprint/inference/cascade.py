"""Three ever closer readings of a clause: the linear screen, the encoder's first layers, and the rest of it."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import msgspec
import numpy as np

from smallprint.inference.folder import ModelFolder
from smallprint.inference.pieces import Pieces
from smallprint.inference.scorer import Matrix
from smallprint.inference.screen import screen_logits

_THREADS = min(os.cpu_count() or 1, 4)
_SCREEN_SAY = 0.3  # the screen's share in the choice of a topic


class Stage(msgspec.Struct):
    """For each label: how a logit becomes a confidence, and the confidence that earns a closer reading."""

    scale: dict[str, float]
    shift: dict[str, float]
    read_on: dict[str, float] = {}


class CascadeConfig(msgspec.Struct):
    labels: list[str]
    topics: list[str]
    ratings: list[str]
    screen: Stage
    early: Stage
    late: Stage


class Graphs:
    """The raw logits of each stage. Columns are labels, then topics, then ratings."""

    def __init__(self, folder: ModelFolder) -> None:
        self.tokenizer = folder.tokenizer()
        self._screen, self._early, self._late = (folder.session(f"{name}.onnx") for name in ("screen", "early", "late"))

    def screen(self, pieces: Sequence[Sequence[int]]) -> Matrix:
        return screen_logits(self._screen, pieces)

    def encode(self, piece: Sequence[int], read_on: Callable[[Matrix], bool]) -> tuple[Matrix, Matrix | None]:
        """One piece at a time: int8 scales are set for a whole batch, which would let neighbours sway a score."""
        states, early = self._early.run(None, {"ids": np.array([piece], np.int64)})
        return early[0], self._late.run(None, {"states": states})[0][0] if read_on(early[0]) else None

    def encode_all(
        self, pieces: Sequence[Sequence[int]], read_on: Callable[[Matrix], bool] = lambda _: True
    ) -> list[tuple[Matrix, Matrix | None]]:
        # Each call has threads of its own, so that a short page does not queue behind a long one.
        with ThreadPoolExecutor(_THREADS) as threads:
            return list(threads.map(lambda piece: self.encode(piece, read_on), pieces))


class Calibration:
    def __init__(self, stage: Stage, labels: Sequence[str]) -> None:
        self._scale = np.array([stage.scale[label] for label in labels], np.float32)
        self._shift = np.array([stage.shift[label] for label in labels], np.float32)
        self._read_on = np.array([stage.read_on.get(label, np.inf) for label in labels], np.float32)

    def confidences(self, logits: Matrix) -> Matrix:
        halved = (logits[..., : len(self._scale)] * self._scale + self._shift) / 2
        return np.asarray((1 + np.tanh(halved)) / 2, np.float32)

    def unsettled(self, logits: Matrix) -> np.ndarray:
        return np.asarray((self.confidences(logits) >= self._read_on).any(axis=-1))


class Cascade:
    def __init__(self, folder: ModelFolder) -> None:
        self._config = config = folder.config(CascadeConfig)
        self.labels: Sequence[str] = config.labels
        self._graphs = Graphs(folder)
        self._screen, self._early, self._late = (
            Calibration(stage, config.labels) for stage in (config.screen, config.early, config.late)
        )

    def confidences(self, texts: Sequence[str]) -> Matrix:
        if not texts:
            return np.zeros((0, len(self.labels)), np.float32)
        pieces = Pieces.of(texts, self._graphs.tokenizer)
        logits = self._graphs.screen(pieces.ids)
        confidences = self._screen.confidences(logits)
        passed = np.flatnonzero(self._screen.unsettled(logits))
        readings = self._graphs.encode_all(
            [pieces.ids[index] for index in passed], lambda early: bool(self._early.unsettled(early))
        )
        for index, (early, late) in zip(passed, readings, strict=True):
            confidences[index] = self._early.confidences(early) if late is None else self._late.confidences(late)
        return pieces.strongest(confidences)

    def subjects(self, texts: Sequence[str]) -> list[tuple[str, str]]:
        """Asked for only by someone who wants the whole document by topic, so every clause gets the closest reading."""
        if not texts:
            return []
        pieces = Pieces.of(texts, self._graphs.tokenizer)
        encoded = np.array([late for _, late in self._graphs.encode_all(pieces.ids)], np.float32)
        logits = pieces.summed(_SCREEN_SAY * self._graphs.screen(pieces.ids) + (1 - _SCREEN_SAY) * encoded)
        topics, ratings = np.split(logits[:, len(self.labels) :], [len(self._config.topics)], axis=1)
        return [
            (self._config.topics[topic], self._config.ratings[rating])
            for topic, rating in zip(topics.argmax(axis=1), ratings.argmax(axis=1), strict=True)
        ]
