"""Brings the corpora and our examples to one shape, masking what each does not label."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.reading.clauses import wording
from smallprint_export.corpora import claudette, tosdr
from smallprint_export.corpora.sources import sources
from smallprint_export.examples import Labelled
from smallprint_export.training.outputs import LABELS, UNFAIR, Outputs

UNLABELLED = -100  # the class that torch's cross-entropy ignores
_CONCERNS = slice(0, len(CATALOGUE.labels))
_PLAUSIBLE, _DOUBTFUL = 0.35, 0.04


class Origin(StrEnum):
    TOSDR = "tosdr"
    CLAUDETTE = "claudette"
    MINED = "mined"
    WRITTEN = "written"
    UNANNOTATED = "unannotated"


@dataclass(frozen=True)
class Example:
    text: str
    origin: Origin
    targets: NDArray[np.float32]  # one for each of LABELS; NaN where unknown
    classes: tuple[int, int, int] = (UNLABELLED, UNLABELLED, UNLABELLED)  # topic, rating, case
    rate: float = 1.0  # how often an epoch shows it
    teaching: NDArray[np.float32] | None = None  # a larger model's logits, to imitate

    @property
    def is_ours(self) -> bool:
        return self.origin in (Origin.MINED, Origin.WRITTEN)


def targets(positive: Iterable[str], unknown: Iterable[str]) -> NDArray[np.float32]:
    values = np.zeros(len(LABELS), np.float32)
    values[[LABELS.index(label) for label in unknown]] = np.nan
    values[[LABELS.index(label) for label in positive]] = 1
    return values


def quote_example(quote: tosdr.Quote, outputs: Outputs) -> Example:
    case = quote.case
    concerns = [concern.id for concern in CATALOGUE.concerns.values() if case.id in concern.cases]
    topic = outputs.topics.index(case.topic) if case.topic else UNLABELLED
    classes = (topic, tosdr.RATINGS.index(case.rating), outputs.cases.index(case.id))
    return Example(quote.text, Origin.TOSDR, targets(concerns, UNFAIR), classes)


def sentence_example(sentence: claudette.Sentence) -> Example:
    concerns = [concern.id for concern in CATALOGUE.concerns.values() if sentence.labels & set(concern.unfair)]
    values = targets([*concerns, *(f"unfair:{c}" for c in sentence.labels)], (f"unfair:{c}" for c in sentence.unknown))
    rate = 1.0 if sentence.labels else 0.14
    return Example(sentence.text, Origin.CLAUDETTE, values, rate=rate * (1.5 if sentence.in_benchmark else 1))


def labelled_example(labelled: Labelled) -> Example:
    origin = Origin.MINED if labelled.source else Origin.WRITTEN
    return Example(labelled.text, origin, targets(labelled.labels, [*labelled.unsure, *UNFAIR]))


def corpus_examples(data: Path, outputs: Outputs) -> list[Example]:
    return [
        *(quote_example(quote, outputs) for quote in tosdr.quotes(data, "train")),
        *map(sentence_example, claudette.training_sentences(data)),
    ]


def unannotated_examples(data: Path, count: int, seed: int) -> list[Example]:
    """Ordinary clauses, so that the models know how rare each concern is. To be passed through `cleaned`."""
    clauses = (
        c
        for source in sources(data)
        if source.split == "train" and source.id.startswith("tosdr/")
        for c in source.clauses()
    )
    texts = sorted({wording(clause.text, clause.lead_in) for clause in clauses})
    chosen = random.Random(seed).sample(texts, min(count, len(texts)))
    return [Example(text, Origin.UNANNOTATED, targets([], UNFAIR), rate=0.04) for text in chosen]


def cleaned(rough: Sequence[Example], opinions: NDArray[np.float32]) -> list[Example]:
    """Masks the concerns on which a model of our own labels disagrees with a corpus.

    The corpora mark a concern once a service and draw its edges elsewhere, so neither their silence nor their mark is
    proof. A fair sentence that resembles an unfair one is shown more often.
    """
    result = []
    for example, opinion in zip(rough, opinions, strict=True):
        values = example.targets.copy()
        concerns, believed = values[_CONCERNS], opinion[_CONCERNS]
        concerns[np.where(concerns == 1, believed < _PLAUSIBLE, believed > _DOUBTFUL)] = np.nan
        is_near_miss = example.origin is Origin.CLAUDETTE and opinion[_CONCERNS.stop :].max() > _DOUBTFUL
        result.append(replace(example, targets=values, rate=max(example.rate, 0.8) if is_near_miss else example.rate))
    return result
