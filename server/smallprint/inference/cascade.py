"""Three ever closer readings of a clause: the linear screen, the encoder's first layers, and the rest of it."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import msgspec
import numpy as np

from smallprint.inference.folder import ModelFolder
from smallprint.inference.pieces import Pieces, placed_pieces
from smallprint.inference.scorer import Decision, Depth, Matrix
from smallprint.inference.screen import coefficients, screen_logits, token_weights
from smallprint.inference.vectors import sigmoid

T = TypeVar("T")
R = TypeVar("R")

_THREADS = min(os.cpu_count() or 1, 4)
_SCREEN_SAY = 0.25


class Stage(msgspec.Struct):
    """For each label: how a logit becomes a confidence, and the range of it that earns a closer reading."""

    scale: dict[str, float]
    shift: dict[str, float]
    read_on: dict[str, tuple[float, float]] = {}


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
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a page is text
        self._screen, self._early, self._late = (folder.session(f"{name}.onnx") for name in ("screen", "early", "late"))

    def screen(self, pieces: Sequence[Sequence[int]]) -> Matrix:
        return screen_logits(self._screen, pieces)

    def screen_weights(self, piece: Sequence[int]) -> Matrix:
        return token_weights(self._screen, piece)

    def screen_coefficients(self, tokens: Sequence[int]) -> Matrix:
        return coefficients(self._screen, np.array(tokens, np.int64))

    def early(self, piece: Sequence[int]) -> tuple[Matrix, Matrix]:
        """The hidden states and logits of one piece. Int8 scales are set for a whole batch, so there is none."""
        states, logits = self._early.run(None, {"ids": np.array([piece], np.int64)})
        return states, logits[0]

    def late(self, states: Matrix) -> Matrix:
        logits: Matrix = self._late.run(None, {"states": states})[0][0]
        return logits

    def encode_fully(self, pieces: Sequence[Sequence[int]]) -> Matrix:
        """Logits by stage (early, late), piece and column."""

        def encode(piece: Sequence[int]) -> tuple[Matrix, Matrix]:
            states, early = self.early(piece)
            return early, self.late(states)

        return np.array(_in_threads(encode, pieces), np.float32).swapaxes(0, 1)


def _in_threads(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    # Each call has threads of its own, so that a short page does not queue behind a long one.
    with ThreadPoolExecutor(_THREADS) as threads:
        return list(threads.map(work, items))


def blend(screen: Matrix, encoder: Matrix) -> Matrix:
    """The screen keeps a say: it knows rare words that the encoder slips on, and their mistakes differ."""
    return _SCREEN_SAY * screen + (1 - _SCREEN_SAY) * encoder


def final_blend(screen: Matrix, encoder: Matrix) -> Matrix:
    """In the last reading the screen may doubt a label but not urge it, since it takes a denial for the harm."""
    return blend(np.minimum(screen, 0), encoder)


class Calibration:
    def __init__(self, stage: Stage, labels: Sequence[str]) -> None:
        self.scale = np.array([stage.scale[label] for label in labels], np.float32)
        self._shift = np.array([stage.shift[label] for label in labels], np.float32)
        self._low, self._high = np.array([stage.read_on.get(label, (1, 0)) for label in labels], np.float32).T

    def log_odds(self, logits: Matrix) -> Matrix:
        return logits[..., : len(self.scale)] * self.scale + self._shift

    def confidences(self, logits: Matrix) -> Matrix:
        return sigmoid(self.log_odds(logits))

    def unsettled(self, confidences: Matrix) -> np.ndarray:
        return np.asarray(((confidences >= self._low) & (confidences <= self._high)).any(axis=-1))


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
        return pieces.strongest(sigmoid(self._read(pieces.ids)[0]))

    def subjects(self, texts: Sequence[str]) -> list[tuple[str, str]]:
        """Asked for only by someone who wants the whole document by topic, so every clause gets the closest reading."""
        if not texts:
            return []
        pieces = Pieces.of(texts, self._graphs.tokenizer)
        _, late = self._graphs.encode_fully(pieces.ids)
        logits = pieces.summed(blend(self._graphs.screen(pieces.ids), late))
        topics, ratings = np.split(logits[:, len(self.labels) :], [len(self._config.topics)], axis=1)
        return [
            (self._config.topics[topic], self._config.ratings[rating])
            for topic, rating in zip(topics.argmax(axis=1), ratings.argmax(axis=1), strict=True)
        ]

    def decision(self, text: str, label: str) -> Decision:
        column = self.labels.index(label)
        pieces, spans = placed_pieces(text, self._graphs.tokenizer)
        scores, depths = self._read(pieces)
        surest = int(scores[:, column].argmax())
        piece, depth = pieces[surest], depths[surest]

        def score_without(erasures: Sequence[Sequence[int]]) -> Matrix:
            return self._log_odds([np.delete(piece, list(erased)).tolist() for erased in erasures], depth)[:, column]

        return Decision(
            confidence=float(sigmoid(scores)[surest, column]),
            score=float(scores[surest, column]),
            depth=depth,
            spans=spans[surest],
            screen_weights=self._graphs.screen_weights(piece)[:, column] * self._screen.scale[column],
            work=sum(len(ids) * read.value for ids, read in zip(pieces, depths, strict=True)),
            score_without=score_without,
        )

    def strongest(self, label: str, count: int) -> list[tuple[str, float]]:
        column = self.labels.index(label)
        words = sorted((word, token) for word, token in self._graphs.tokenizer.get_vocab().items() if word.isalnum())
        weights = self._graphs.screen_coefficients([token for _, token in words])[:, column]
        weights *= self._screen.scale[column]
        heaviest = np.argsort(-weights, kind="stable")[:count]
        return [(words[index][0], float(weights[index])) for index in heaviest if weights[index] > 0]

    def _read(self, pieces: Sequence[Sequence[int]]) -> tuple[Matrix, list[Depth]]:
        """Each piece's log-odds, and the reading that settled them."""
        screen = self._graphs.screen(pieces)
        scores = self._screen.log_odds(screen)
        depths = [Depth.SCREEN] * len(pieces)

        def read_closely(index: int) -> None:
            states, logits = self._graphs.early(pieces[index])
            scores[index] = self._early.log_odds(blend(screen[index], logits))
            depths[index] = Depth.EARLY
            if self._early.unsettled(sigmoid(scores[index])):
                scores[index] = self._late.log_odds(final_blend(screen[index], self._graphs.late(states)))
                depths[index] = Depth.LATE

        passed = np.flatnonzero(self._screen.unsettled(sigmoid(scores))).tolist()
        # Longest first, so that the threads finish together.
        _in_threads(read_closely, sorted(passed, key=lambda index: -len(pieces[index])))
        return scores, depths

    def _log_odds(self, pieces: Sequence[Sequence[int]], depth: Depth) -> Matrix:
        """Reads to `depth` even what an earlier stage would settle: scores of different stages do not compare."""
        screen = self._graphs.screen(pieces)
        if depth is Depth.SCREEN:
            return self._screen.log_odds(screen)
        if depth is Depth.EARLY:
            early = np.array(_in_threads(lambda piece: self._graphs.early(piece)[1], pieces))
            return self._early.log_odds(blend(screen, early))
        return self._late.log_odds(final_blend(screen, self._graphs.encode_fully(pieces)[1]))
