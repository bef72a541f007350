"""Cuts a clause's tokens into pieces that fit the encoder's window."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from tokenizers import Encoding, Tokenizer

from smallprint.inference.scorer import Matrix

T = TypeVar("T")

WINDOW = 128
_OPENING = 20
_OVERLAP = 16


@dataclass(frozen=True)
class Pieces:
    ids: list[list[int]]
    firsts: list[int]  # the index of each text's first piece

    @classmethod
    def of(cls, texts: Sequence[str], tokenizer: Tokenizer) -> "Pieces":
        pieces = cls([], [])
        for encoding in _encodings(texts, tokenizer):
            pieces.firsts.append(len(pieces.ids))
            pieces.ids.extend(_cut(encoding.ids))
        return pieces

    def strongest(self, by_piece: Matrix) -> Matrix:
        return np.maximum.reduceat(by_piece, self.firsts)

    def summed(self, by_piece: Matrix) -> Matrix:
        return np.add.reduceat(by_piece, self.firsts)


def placed_pieces(text: str, tokenizer: Tokenizer) -> tuple[list[list[int]], list[list[tuple[int, int]]]]:
    """The pieces of one text, and where each of their tokens stands in it."""
    encoding = tokenizer.encode(text)
    return _cut(encoding.ids), _cut(encoding.offsets)


def _encodings(texts: Sequence[str], tokenizer: Tokenizer) -> list[Encoding]:
    """Normalising takes two fifths of the tokenizer's time, and to plain ASCII it does nothing but lower the case."""
    bare = Tokenizer(tokenizer.model)
    bare.pre_tokenizer, bare.post_processor = tokenizer.pre_tokenizer, tokenizer.post_processor
    normalised = tokenizer.normalizer.normalize_str
    plain = [text.lower() if text.isascii() and text.isprintable() else normalised(text) for text in texts]
    encodings: list[Encoding] = bare.encode_batch_fast(plain)
    return encodings


def _cut(ids: list[T]) -> list[list[T]]:
    """Every piece repeats the clause's opening, which says who may or may not do the rest."""
    if len(ids) <= WINDOW:
        return [ids]
    opening, rest, separator = ids[:_OPENING], ids[_OPENING:-1], ids[-1]
    room = WINDOW - _OPENING - 1
    count = -(-(len(rest) - _OVERLAP) // (room - _OVERLAP))
    step = -(-(len(rest) - _OVERLAP) // count)
    return [[*opening, *rest[index * step : (index + 1) * step + _OVERLAP], separator] for index in range(count)]
