"""The encoder's two stages: learning from everything, then slimming with its old self as teacher."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from smallprint.inference.pieces import WINDOW
from smallprint_export.training.dataset import Example, Origin
from smallprint_export.training.finetune import Schedule, finetune, save, teachings
from smallprint_export.training.material import Material
from smallprint_export.training.network import Network
from smallprint_export.training.pruning import prune

_FULL = Schedule(epochs=5, rate=1.5e-4, seed=0)
_SLIM = Schedule(epochs=4, rate=2e-4, seed=1)
# How often an epoch shows each source. Written examples are short and teach direction.
_RATES = {Origin.WRITTEN: 1.6, Origin.CLAUDETTE: 1.4, Origin.TOSDR: 0.9, Origin.MINED: 1.0, Origin.UNANNOTATED: 2.0}
_MINED_WITHOUT_LABEL = 0.6
_PRUNING_SAMPLE = 600


def train_encoder(material: Material, base: str, run: Path) -> Network:
    """Runs the stages that `run` does not hold yet."""
    torch.manual_seed(0)
    network = Network(base, material.outputs)
    examples = [replace(example, rate=_rate(example)) for example in (*material.cleaned, *material.ours())]
    finetune(network, material.tokenizer, examples, _FULL, run / "full.pt")
    taught = _taught(network, material, examples, run / "full.teaching")
    sample = random.Random(0).choices(examples, [e.rate for e in examples], k=min(_PRUNING_SAMPLE, len(examples)))
    prune(network, [piece[:WINDOW] for piece in material.ids(sample)])
    finetune(network, material.tokenizer, taught, _SLIM, run / "slim.pt")
    return network


def _rate(example: Example) -> float:
    teaches_little = example.origin is Origin.MINED and not (example.targets == 1).any()
    return example.rate * (_MINED_WITHOUT_LABEL if teaches_little else _RATES[example.origin])


def _taught(teacher: Network, material: Material, examples: Sequence[Example], lessons: Path) -> list[Example]:
    if not lessons.exists():
        save(teachings(teacher, material.tokenizer, examples), lessons)
    logits = torch.load(lessons, weights_only=True)
    return [replace(example, teaching=logits[example.text].numpy()) for example in examples]
