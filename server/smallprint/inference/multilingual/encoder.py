"""The frozen multilingual encoder: vectors for a sentence and for each of its words, alike across languages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import msgspec
import numpy as np
from numpy.typing import NDArray

from smallprint.errors import ModelError
from smallprint.inference.folder import ModelFolder
from smallprint.inference.multilingual.install import DOWNLOAD_MEGABYTES, INSTALL, MODEL, REVISION
from smallprint.inference.scorer import Matrix
from smallprint.inference.vectors import unit

_WINDOW = 254
_MOST_TOKENS_OF_A_WORD = 16


class EncoderConfig(msgspec.Struct, frozen=True):
    model: str = MODEL
    revision: str = REVISION
    word_layers: tuple[int, ...] = (5, 7, 9)  # the middle layers link words best; the last is for whole sentences


@dataclass(frozen=True)
class Encoded:
    words: Sequence[str]
    states: NDArray[np.float16]  # by word, layer and dimension
    gist: Matrix  # the sentence's vector, as long as the sentence has words, so that sentences add up

    @classmethod
    def joined(cls, parts: Sequence["Encoded"]) -> "Encoded":
        if len(parts) == 1:
            return parts[0]
        words = [word for part in parts for word in part.words]
        return cls(words, np.concatenate([part.states for part in parts]), np.sum([part.gist for part in parts], 0))


class Encoder(Protocol):
    def encode(self, words: Sequence[str]) -> Encoded:
        """`words` is never empty."""


class MultilingualEncoder:
    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise ModelError(
                "Comparing a text with its translation needs a multilingual model, which is not installed. "
                f"Run {INSTALL} (a download of {DOWNLOAD_MEGABYTES} MB), then try again."
            )
        folder = ModelFolder(path)
        with _offering_repair(path):
            if folder.config(EncoderConfig) != EncoderConfig():
                raise ModelError("Another release of Smallprint prepared it.")
            self._tokenizer, self._session = folder.tokenizer(), folder.session()
        self._opening, self._closing = self._tokenizer.encode("").ids

    def encode(self, words: Sequence[str]) -> Encoded:
        tokens = self.tokens(words)
        ids = [token for word in tokens for token in word]
        windows = np.array_split(ids, -(-len(ids) // _WINDOW))
        states = np.concatenate([self.read(window.tolist()) for window in windows])
        counts = np.array([len(word) for word in tokens])
        means = np.add.reduceat(states[:, :-1], counts.cumsum() - counts) / counts[:, None, None]
        return Encoded(words, means.astype(np.float16), unit(states[:, -1].sum(axis=0)) * np.float32(len(words)))

    def tokens(self, words: Sequence[str]) -> list[list[int]]:
        """At least one for each word, even one that the tokenizer cleans away. The encoder cannot read CAPITALS."""
        calm = (word.lower() if word.isupper() and len(word) > 1 else word for word in words)
        encodings = (self._tokenizer.encode(word, add_special_tokens=False) for word in calm)
        return [encoding.ids[:_MOST_TOKENS_OF_A_WORD] or [self._closing] for encoding in encodings]

    def read(self, ids: Sequence[int]) -> Matrix:
        """States by token, layer and dimension: the word layers, then the last."""
        framed = np.array([[self._opening, *ids, self._closing]], np.int64)
        return np.stack(self._session.run(None, {"ids": framed})[0], axis=1)[1:-1]


@contextmanager
def _offering_repair(path: Path) -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise ModelError(f"The multilingual model in {path} is damaged or out of date. Run {INSTALL}.") from error
