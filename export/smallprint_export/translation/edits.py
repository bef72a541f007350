"""Pairs the sentences of CLAUDETTE's parallel contracts, and makes pairs diverge in known places."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import numpy as np

from smallprint.analysis.changes.translation.beads import align
from smallprint.analysis.changes.translation.sentences import words_of
from smallprint.inference.multilingual.encoder import Encoded, Encoder
from smallprint.inference.multilingual.head import Likeness
from smallprint.inference.scorer import Matrix
from smallprint_export.corpora import rows

HELD_OUT_FOLD = 0
LANGUAGES = ("de", "it", "pl")
_SENTENCES = 110  # from the start of each contract, where its versions are still in step
_LENGTHS = range(7, 50)
_LEAST_LINKED_SHARE = 0.5


@dataclass(frozen=True)
class Example:
    likeness: Likeness
    left: Matrix  # 1 for each word that the other side lacks
    right: Matrix


def contracts(data: Path) -> Iterator[tuple[list[str], list[str]]]:
    """The opening sentences of each training contract, in English and in one other language."""
    texts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for language in ("en", *LANGUAGES):
        for row in rows(data / f"claudette/multi50_{language}_sentences.jsonl.xz"):
            if row["lexglue_split"] in (None, "train") and row["fold"] != HELD_OUT_FOLD:
                texts[row["doc"]][language].append(row["text"])
    for name, language in zip(sorted(texts), cycle(LANGUAGES)):
        yield texts[name]["en"][:_SENTENCES], texts[name][language][:_SENTENCES]


def faithful_pairs(encoder: Encoder, english: Sequence[str], other: Sequence[str]) -> list[Likeness]:
    """Sentences that answer one to one, between neighbours that do too. Versions of different dates give few."""
    left, right = (
        [encoder.encode(words[: _LENGTHS.stop]) for text in side if (words := [word[0] for word in words_of(text)])]
        for side in (english, other)
    )
    beads = align(np.array([one.gist for one in left]), np.array([one.gist for one in right]))
    pairs = [
        Likeness.of(left[bead.left.start], right[bead.right.start])
        for bead in beads
        if len(bead.left) == len(bead.right) == 1
    ]
    return [
        pair
        for pair in pairs
        if all(count in _LENGTHS for count in pair.cosines.shape[1:])
        and len(pair.links()) >= _LEAST_LINKED_SHARE * max(pair.cosines.shape[1:])
    ]


def examples(encoder: Encoder, pairs: Sequence[Likeness], chance: random.Random) -> Iterator[Example]:
    """Each pair as it is, with each side edited, and with both."""
    for pair in pairs:
        donor = chance.choice(pairs)
        yield Example(pair, _zeros(pair.left), _zeros(pair.right))
        left, right = _edit(encoder, pair, donor.left, chance), _edit(encoder, pair.mirrored(), donor.right, chance)
        yield Example(Likeness.of(left.sentence, pair.right), left.new, left.orphaned)
        yield Example(Likeness.of(pair.left, right.sentence), right.orphaned, right.new)
        if donor is not pair and not (left.orphaned[right.lost].any() or right.orphaned[left.lost].any()):
            yield Example(Likeness.of(left.sentence, right.sentence), left.with_(right), right.with_(left))


@dataclass(frozen=True)
class _Edit:
    sentence: Encoded
    lost: slice  # of the original's words
    added: int
    orphaned: Matrix  # 1 for each word of the other side that translated those

    @property
    def new(self) -> Matrix:
        marks = _zeros(self.sentence)
        marks[self.lost.start : self.lost.start + self.added] = 1
        return marks

    def with_(self, opposite: "_Edit") -> Matrix:
        """Its marks when the other side was edited too."""
        marks = opposite.orphaned
        return np.concatenate([marks[: self.lost.start], np.ones(self.added, np.float32), marks[self.lost.stop :]])


def _edit(encoder: Encoder, pair: Likeness, donor: Encoded, chance: random.Random) -> _Edit:
    """Deletes, inserts or replaces a phrase of the left side, or replaces a word or two."""
    words = pair.left.words
    kind = chance.choices(["delete", "insert", "replace", "substitute"], [4, 2, 2, 1.5])[0]
    lost, added = _phrase(words, chance), list(donor.words[_phrase(donor.words, chance)])
    if kind == "delete":
        added = []
    elif kind == "insert":
        lost = slice(lost.stop, lost.stop)
    elif kind == "substitute":
        start = max(chance.sample(range(len(words)), 3), key=lambda index: len(words[index]))
        lost, added = slice(start, start + 1), [max(chance.sample(list(donor.words), 3), key=len)]
    edited = encoder.encode([*words[: lost.start], *added, *words[lost.stop :]])
    return _Edit(edited, lost, len(added), _translating(pair, lost))


def _phrase(words: Sequence[str], chance: random.Random) -> slice:
    """Up to half of the sentence. It tends to end at punctuation, as a translator's omissions do."""
    length = chance.randint(2, max(2, len(words) // 2))
    stops = range(length, len(words))
    stop = chance.choices(stops, [1 if words[stop][0].isalnum() else 5 for stop in stops])[0]
    return slice(stop - length, stop)


def _translating(pair: Likeness, span: slice) -> Matrix:
    """The right side's words that answer to the span. An unlinked one goes by its closest and its neighbours."""
    closest = pair.cosines.mean(axis=0).argmax(axis=0)
    inside = ((closest >= span.start) & (closest < span.stop)).astype(np.float32)
    linked = sorted(column for _, column in pair.links())
    around = np.interp(np.arange(len(inside)), linked, inside[linked])
    return np.asarray(0.6 * around + 0.4 * inside > 0.5, np.float32)


def _zeros(sentence: Encoded) -> Matrix:
    return np.zeros(len(sentence.words), np.float32)
