"""Cuts a clause's tokens into pieces that fit the encoder's window."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

import numpy as np
from tokenizers import Encoding, Tokenizer

from smallprint.inference.scorer import Matrix

T = TypeVar("T")

WINDOW = 128
_OPENING = 20
_OVERLAP = 16
_NEXT_STATEMENT = re.compile(r"(?:;(?: and| but)?|, (?:and|but)) (?=(?:we|you) \w)", re.IGNORECASE)


@dataclass(frozen=True)
class Pieces:
    ids: list[list[int]]
    firsts: list[int]  # the index of each text's first piece

    @classmethod
    def of(cls, texts: Sequence[str], tokenizer: Tokenizer) -> "Pieces":
        pieces = cls([], [])
        stretches = [[text[start:end] for start, end in _stretches(text)] for text in texts]
        encodings = iter(_encodings(list(chain.from_iterable(stretches)), tokenizer))
        for own in stretches:
            pieces.firsts.append(len(pieces.ids))
            pieces.ids.extend(piece for encoding in islice(encodings, len(own)) for piece in _cut(encoding.ids))
        return pieces

    def strongest(self, by_piece: Matrix) -> Matrix:
        return np.maximum.reduceat(by_piece, self.firsts)

    def summed(self, by_piece: Matrix) -> Matrix:
        return np.add.reduceat(by_piece, self.firsts)


def placed_pieces(text: str, tokenizer: Tokenizer) -> tuple[list[list[int]], list[list[tuple[int, int]]]]:
    """The pieces of one text, and where each of their tokens stands in it."""
    ids, spans = [], []
    for start, end in _stretches(text):
        encoding = tokenizer.encode(text[start:end])
        ids += _cut(encoding.ids)
        spans += _cut([(start + first, start + last) for first, last in encoding.offsets])
    return ids, spans


def _stretches(text: str) -> list[tuple[int, int]]:
    """The whole, then each statement of "…, and we may sell it" alone: an unrelated neighbour can drown a risk."""
    edges = [0, *(edge for joint in _NEXT_STATEMENT.finditer(text) for edge in joint.span()), len(text)]
    statements = list(zip(edges[::2], edges[1::2], strict=True))
    return [(0, len(text)), *statements] if len(statements) > 1 else statements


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
