"""Everything that the stages of one training run learn from, read once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.special import expit
from tokenizers import Tokenizer

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.inference.pieces import WINDOW
from smallprint_export import examples
from smallprint_export.examples import Labelled
from smallprint_export.training import dataset
from smallprint_export.training.dataset import Example, Origin
from smallprint_export.training.linear import Screen
from smallprint_export.training.outputs import Outputs

_UNANNOTATED = 25_000


class Material:
    def __init__(self, data: Path, example_folder: Path, tokenizer: Tokenizer) -> None:
        self.data = data
        self.outputs = Outputs.of(data)
        self.tokenizer = tokenizer
        self._example_folder = example_folder

    @cached_property
    def corpora(self) -> list[Example]:
        return dataset.corpus_examples(self.data, self.outputs)

    @cached_property
    def labelled(self) -> list[Labelled]:
        return [*examples.written(self._example_folder), *examples.mined(self.data, self._example_folder)]

    def ours(self, rounds: range | None = None) -> list[Example]:
        rows = (row for row in self.labelled if row.split == "train" and (rounds is None or row.round in rounds))
        return list(map(dataset.labelled_example, rows))

    @cached_property
    def cleaned(self) -> list[Example]:
        """The corpora and unannotated clauses, as judged by a linear model of our first round of labels."""
        concerns = np.arange(self.outputs.sizes[0]) < len(CATALOGUE.labels)
        unfair_only = [
            replace(example, targets=np.where(concerns, np.float32("nan"), example.targets))
            for example in self.corpora
            if example.origin is Origin.CLAUDETTE
        ]
        teaching = [*self.ours(range(2)), *unfair_only]
        rough = [*self.corpora, *dataset.unannotated_examples(self.data, _UNANNOTATED, seed=0)]
        return dataset.cleaned(
            rough, expit(Screen().fit(self.ids(teaching), teaching).decision_function(self.ids(rough)))
        )

    def ids(self, chosen: Sequence[Example]) -> list[list[int]]:
        return [encoding.ids[: 2 * WINDOW] for encoding in self.tokenizer.encode_batch_fast([e.text for e in chosen])]
