"""Trains the divergence model and writes its folder. It depends on the first layers of the concerns model."""

import random
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from torch import Tensor

from smallprint.analysis.changes.wording.evidence import evidence
from smallprint.analysis.changes.wording.pair import WordingPair
from smallprint.analysis.changes.wording.rules import rulings
from smallprint.analysis.changes.wording.words import Wording
from smallprint.inference.divergence import DivergenceConfig, WordEncoder, WordStates, table_of
from smallprint.inference.folder import ModelFolder
from smallprint.inference.scorer import Matrix
from smallprint_export.corpora import claudette, tosdr
from smallprint_export.divergence.network import Head, save_embeddings, save_head
from smallprint_export.divergence.pairs import EXAMPLES, Pair, implied, read_pairs
from smallprint_export.divergence.synthesis import synthetic_pairs
from smallprint_export.training.agreement import DisagreementError

_EMBEDDINGS = "sentence-transformers/all-MiniLM-L6-v2"
_SYNTHETIC = 1200
_WRITTEN_WEIGHT = 2
_DEV_ONE_IN = 5
_EPOCHS = 6
_BATCH = 96
_RATE = 6e-3
_DECAY = 0.1
_TOLERANCE = 1e-3
_DOUBT = 1.2  # a missed change counts this much more than a false one


class Example(NamedTuple):
    pair: Pair
    is_ruled: bool
    names: list[str]
    inputs: list[Matrix]


class Batch(NamedTuple):
    inputs: list[Tensor]
    owners: Tensor  # the example of each word
    differs: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Batch":
        inputs = [torch.tensor(np.concatenate(part)) for part in zip(*(e.inputs for e in examples), strict=True)]
        owners = torch.repeat_interleave(torch.tensor([len(example.inputs[0]) for example in examples]))
        return cls(inputs, owners, torch.tensor([float(example.pair.differs) for example in examples]))

    def pooled(self, logits: Tensor) -> Tensor:
        """One differing word is enough, so only pairs need labels and the head learns which word it was."""
        sums = torch.zeros(len(logits), len(self.differs)).index_add(1, self.owners, logits.clamp(max=30).exp())
        return (sums + 1e-9).log()


def train_divergence(data: Path, models: Path) -> None:
    sentences = [sentence.text for sentence in claudette.unfair_tos(data, "train")]
    sentences += [quote.text for quote in tosdr.quotes(data, "train")]
    embeddings = load_file(hf_hub_download(_EMBEDDINGS, "model.safetensors"))["embeddings.word_embeddings.weight"]
    fit(read_pairs(EXAMPLES.glob("*.txt")), sentences, embeddings, models)


def is_dev(pair: Pair) -> bool:
    """Whole groups, since the edits of one sentence are alike."""
    return zlib.crc32(pair.before.encode()) % _DEV_ONE_IN == 0


def fit(written: Sequence[Pair], sentences: Sequence[str], embeddings: Matrix, models: Path) -> None:
    folder = models / "divergence"
    folder.mkdir(parents=True, exist_ok=True)
    save_embeddings(embeddings, folder / "embeddings.onnx")
    read = _reader(WordEncoder(models))
    train, dev = [pair for pair in written if not is_dev(pair)], [pair for pair in written if is_dev(pair)]
    own, derived = examples_of(train, read), [*implied(train), *synthetic_pairs(sentences, train, _SYNTHETIC)]
    examples, held = own * _WRITTEN_WEIGHT + examples_of(derived, read), examples_of(dev, read)
    threshold, judged_right = _calibrated(trained(examples), held)
    # Having placed the threshold, the dev groups teach too: every word that the head has met helps.
    head = trained(examples + held * _WRITTEN_WEIGHT + examples_of(implied(dev), read))
    save_head(head, folder / "model.onnx")
    checks = {"onnx_largest_logit_gap": _agreement(head, held, folder), "dev_judged_right": judged_right}
    config = DivergenceConfig(held[0].names, threshold, {name: round(value, 6) for name, value in checks.items()})
    (folder / "config.json").write_bytes(msgspec.json.format(msgspec.json.encode(config), indent=1) + b"\n")
    (folder / "README.md").write_bytes(files("smallprint_export.divergence").joinpath("card.md").read_bytes())


def _reader(encoder: WordEncoder) -> Callable[[str], tuple[Wording, WordStates]]:
    @lru_cache(maxsize=8000)
    def read(text: str) -> tuple[Wording, WordStates]:
        wording = Wording(text)
        return wording, encoder.states(wording.texts)

    return read


def examples_of(pairs: Iterable[Pair], read: Callable[[str], tuple[Wording, WordStates]]) -> list[Example]:
    examples = []
    for pair in pairs:
        (before, old), (after, new) = read(pair.before), read(pair.after)
        both = WordingPair(before, after)
        if sides := [side for side in (evidence(both, old, new), evidence(both.swapped, new, old)) if side]:
            parts = zip(*((table_of(side.columns), side.own, side.counterpart) for side in sides), strict=True)
            examples.append(Example(pair, bool(rulings(both)), list(sides[0].columns), [*map(np.concatenate, parts)]))
    return examples


def trained(examples: Sequence[Example]) -> Head:
    torch.manual_seed(0)
    chance = random.Random(0)
    # The head is never asked to pass what a rule holds to differ.
    shuffled = [example for example in examples if example.pair.differs or not example.is_ruled]
    chance.shuffle(shuffled)
    batches = [Batch.of(shuffled[start : start + _BATCH]) for start in range(0, len(shuffled), _BATCH)]
    head = Head(torch.cat([batch.inputs[0] for batch in batches]), batches[0].inputs[1].shape[1])
    differing = torch.cat([batch.differs for batch in batches]).mean()
    loss = torch.nn.BCEWithLogitsLoss(pos_weight=(1 - differing) / differing)
    optimiser = torch.optim.AdamW(head.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, _EPOCHS * len(batches), pct_start=0.1)
    for _ in range(_EPOCHS):
        for batch in chance.sample(batches, len(batches)):
            scores = batch.pooled(head(*batch.inputs))
            optimiser.zero_grad()
            loss(scores, batch.differs.expand_as(scores)).backward()
            optimiser.step()
            schedule.step()
    return head.eval()


@torch.no_grad()
def _agreement(head: Head, examples: Sequence[Example], folder: Path) -> float:
    inputs = Batch.of(examples).inputs
    feed = dict(zip(("evidence", "own", "counterpart"), (part.numpy() for part in inputs), strict=True))
    gap = float(np.abs(ModelFolder(folder).session().run(None, feed)[0] - head(*inputs).mean(dim=0).numpy()).max())
    if gap > _TOLERANCE:
        raise DisagreementError(f"The ONNX divergence model differs from the trained one by {gap:.2g}.")
    return gap


@torch.no_grad()
def _calibrated(head: Head, dev: Sequence[Example]) -> tuple[float, float]:
    """The threshold, and the share that rules and head then judge right."""
    batch = Batch.of(dev)
    pooled = batch.pooled(head(*batch.inputs).mean(dim=0, keepdim=True))[0].numpy()
    scores, differs = np.where([example.is_ruled for example in dev], np.inf, pooled), batch.differs.numpy() > 0
    choices = np.linspace(-3, 3, 61)
    # Errors are counted softly, so that a few pairs near the line do not place it.
    flagged = (1 + np.tanh(1.5 * (scores - choices[:, None]))) / 2
    threshold = round(float(choices[np.where(differs, _DOUBT * (1 - flagged), flagged).sum(axis=1).argmin()]), 2)
    return threshold, float(((scores > threshold) == differs).mean())
