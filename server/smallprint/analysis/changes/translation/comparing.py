"""Compares a document with its translation."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from smallprint.analysis.changes.translation.beads import Bead, align, unpaired
from smallprint.analysis.changes.translation.phrases import Divergence, Head, divergences
from smallprint.analysis.changes.translation.sentences import sentences_of, words_of
from smallprint.comparison import Change, ChangeKind, Effect, PhrasePair, Span
from smallprint.inference.folder import ModelFolder
from smallprint.inference.multilingual.encoder import Encoded, Encoder, MultilingualEncoder
from smallprint.inference.multilingual.head import DivergenceHead, Likeness
from smallprint.inference.multilingual.install import encoder_folder
from smallprint.inference.vectors import unit
from smallprint.reading.document import Clause, Document
from smallprint.reading.language import languages_of
from smallprint.report import Passage
from smallprint.sides import Side, SideError

MOST_WORDS, MOST_SENTENCES = 50_000, 5_000
# Segments leave out such lines in English, which would leave their translations without a counterpart.
_FURNITURE = (
    "Last updated",
    "Last updated on January",
    "Last modified",
    "Back to top",
    "Back to the start",
    "Contents",
)
_LONGEST_LABEL, _SAME_LABEL = 6, 0.7


class Translations:
    """Thread-safe. It loads on first use and keeps no failure, so a daemon finds a model that is installed later."""

    def __init__(self, models: Path) -> None:
        self._models = models
        self._loaded: tuple[Encoder, Head] | None = None
        self._loading = threading.Lock()

    def changes(self, before: Document, after: Document) -> list[Change]:
        with self._loading:
            self._loaded = self._loaded or load(self._models)
        return changes_between(before, after, *self._loaded)


def load(models: Path) -> tuple[Encoder, Head]:
    return MultilingualEncoder(encoder_folder()), DivergenceHead(ModelFolder(models / "translation"))


@dataclass(frozen=True)
class _Text:
    document: Document
    sentences: Sequence[Clause]
    encoded: Sequence[Encoded]

    def passage(self, span: range) -> Passage:
        start, end = self.sentences[span[0]].start, self.sentences[span[-1]].end
        return Passage(
            start=start, end=end, quote=self.document.text[start:end], places=self.document.places(start, end)
        )

    def joined(self, span: range) -> Encoded:
        return Encoded.joined(self.encoded[span.start : span.stop])

    def place(self, span: range, words: range) -> Span | None:
        """Where some of the words of these sentences stand in their passage."""
        if not words:
            return None
        sentences = self.sentences[span.start : span.stop]
        places = [
            (sentence.start + word.start(), sentence.start + word.end())
            for sentence in sentences
            for word in words_of(sentence.text)
        ]
        return Span(places[words[0]][0] - sentences[0].start, places[words[-1]][1] - sentences[0].start)


def changes_between(before: Document, after: Document, encoder: Encoder, head: Head) -> list[Change]:
    """The surest first: changed numbers and negations, then whole sentences, then phrases."""
    cut = [(before, _within_limit(before, "before")), (after, _within_limit(after, "after"))]
    left, right = (
        _Text(document, sentences, [encoder.encode([word[0] for word in words_of(one.text)]) for one in sentences])
        for document, sentences in cut
    )
    beads = align(np.array([one.gist for one in left.encoded]), np.array([one.gist for one in right.encoded]))
    languages = languages_of(before).main, languages_of(after).main
    pairs = [Likeness.of(left.joined(bead.left), right.joined(bead.right)) for bead in beads]
    reworded = [
        _reworded(left, right, bead, found)
        for bead, found in zip(beads, divergences(pairs, head, languages), strict=True)
        if found.phrases
    ]
    return [
        *(change for change in reworded if change.notes),
        *(
            Change(kind=ChangeKind.REMOVED, effect=Effect.NEUTRAL, before=passage, after=None, before_lead_in=lead_in)
            for passage, lead_in in _left_over(left, [bead.left for bead in beads], encoder)
        ),
        *(
            Change(kind=ChangeKind.ADDED, effect=Effect.NEUTRAL, before=None, after=passage, after_lead_in=lead_in)
            for passage, lead_in in _left_over(right, [bead.right for bead in beads], encoder)
        ),
        *(change for change in reworded if not change.notes),
    ]


def _within_limit(document: Document, side: Side) -> list[Clause]:
    if len(words_of(document.text)) > MOST_WORDS or len(sentences := sentences_of(document)) > MOST_SENTENCES:
        raise SideError(
            side,
            f"A text and its translation may each have at most {MOST_WORDS:,} words and marks, in "
            f"{MOST_SENTENCES:,} sentences. Compare them a part at a time.",
        )
    return sentences


def _left_over(text: _Text, paired: Sequence[range], encoder: Encoder) -> Iterator[tuple[Passage, str]]:
    furniture = unit(np.array([encoder.encode(label.split()).gist for label in _FURNITURE]))
    for index in unpaired(len(text.sentences), paired):
        words = [word for word in text.encoded[index].words if word.isalpha()]
        if 0 < len(words) <= _LONGEST_LABEL and (furniture @ unit(encoder.encode(words).gist)).max() >= _SAME_LABEL:
            continue
        yield text.passage(range(index, index + 1)), text.sentences[index].lead_in


def _reworded(left: _Text, right: _Text, bead: Bead, found: Divergence) -> Change:
    return Change(
        kind=ChangeKind.REWORDED,
        effect=Effect.NEUTRAL,
        before=left.passage(bead.left),
        after=right.passage(bead.right),
        before_lead_in=left.sentences[bead.left.start].lead_in,
        after_lead_in=right.sentences[bead.right.start].lead_in,
        notes=found.notes,
        phrases=tuple(
            PhrasePair(left.place(bead.left, ours), right.place(bead.right, theirs)) for ours, theirs in found.phrases
        ),
    )
