"""The encoder's stages. Each starts from the one before and takes under an hour on two cores."""

from dataclasses import dataclass, replace
from pathlib import Path

import torch

from smallprint_export.training.dataset import Example, Origin
from smallprint_export.training.finetune import Schedule, finetune
from smallprint_export.training.material import Material
from smallprint_export.training.network import Network


@dataclass(frozen=True)
class Stage:
    """Stage N adds round N of our examples, which was mined and written against the faults of stage N-1."""

    schedule: Schedule
    newest: float = 1.0  # how often an epoch shows the newest round
    earlier: float = 1.0  # the rounds before it
    corpora: float = 1.0
    written: float = 1.3  # on top of its round's rate: written examples are short and teach direction


STAGES = (
    Stage(Schedule(epochs=1, rate=1.5e-4, seed=0)),
    Stage(Schedule(epochs=2, rate=1.5e-4, seed=1), corpora=0.5),
    Stage(Schedule(epochs=2, rate=1.5e-4, seed=2), newest=1.3, earlier=0.55, corpora=0.75),
    Stage(Schedule(epochs=2, rate=1e-4, seed=3), newest=1.6, earlier=0.42, corpora=0.45),
    Stage(Schedule(epochs=2, rate=8e-5, seed=4), newest=0.6, earlier=0.24, corpora=0.25, written=3.4),
)


def train_encoder(material: Material, base: str, run: Path) -> Network:
    """Runs the stages that `run` does not hold yet."""
    torch.manual_seed(0)
    network = Network(base, material.outputs)
    for number, stage in enumerate(STAGES):
        result = run / f"stage-{number}.pt"
        if result.exists():
            network.load_state_dict(torch.load(result, weights_only=True))
        else:
            finetune(network, material.tokenizer, _examples(material, number, stage), stage.schedule, result)
    return network


def _examples(material: Material, number: int, stage: Stage) -> list[Example]:
    if number == 0:
        return material.corpora
    groups = [
        (material.cleaned, stage.corpora),
        (material.ours(range(number)), stage.earlier),
        (material.ours(range(number, number + 1)), stage.newest),
    ]
    return [
        replace(example, rate=example.rate * rate * _worth(example, stage))
        for group, rate in groups
        for example in group
    ]


def _worth(example: Example, stage: Stage) -> float:
    """Mined clauses with no label teach least."""
    if example.origin is Origin.WRITTEN:
        return stage.written
    return 0.6 if example.origin is Origin.MINED and not (example.targets == 1).any() else 1.0
