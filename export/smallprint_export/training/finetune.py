"""One stage of fine-tuning: seeded, checkpointed and resumable."""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from smallprint.inference.pieces import WINDOW
from smallprint_export.training.augment import varied
from smallprint_export.training.dataset import UNLABELLED, Example
from smallprint_export.training.network import Network

_TOKENS_A_BATCH = 768
_HEAD_RATE_FACTOR = 15
_EARLY_WEIGHT = 0.35
_CLASS_WEIGHTS = (0.7, 0.7, 0.5)  # topic, rating, case
_TEMPERATURE, _TEACHER_WEIGHT = 2.0, 1.5
_CHECKPOINT_EVERY = 200
# Three times as fast where the processor has it, and far slower where it is emulated.
_BFLOAT16 = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))

Batch = list[tuple[list[int], Example]]


@dataclass(frozen=True)
class Schedule:
    epochs: int
    rate: float
    seed: int


def finetune(
    network: Network, tokenizer: Tokenizer, examples: Sequence[Example], schedule: Schedule, result: Path
) -> None:
    """Trains `network` in place and saves it as `result`, carrying on from that or a checkpoint beside it."""
    if result.exists():
        network.load_state_dict(torch.load(result, weights_only=True))
        return
    chance = random.Random(schedule.seed)
    batches = [batch for _ in range(schedule.epochs) for batch in _epoch(examples, tokenizer, chance)]
    body = [parameter for parameter in network.bert.parameters() if parameter.requires_grad]
    rates = (schedule.rate, schedule.rate * _HEAD_RATE_FACTOR)
    heads = list(network.heads.parameters())
    optimiser = torch.optim.AdamW([{"params": body}, {"params": heads}], fused=True)
    checkpoint, done = result.with_suffix(".checkpoint"), 0
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    parameters = [*body, *heads]

    def gradients(batch: Batch) -> tuple[Tensor, ...]:
        torch.set_num_threads(1)
        return torch.autograd.grad(_loss(network, batch), parameters)

    # Two batches side by side beat one spread over two cores, by far when another program wants a core.
    steps = len(batches) // 2
    torch.set_num_threads(1)
    with ThreadPoolExecutor(2) as threads:
        for step in track(range(done, steps), result.stem, total=steps, completed=done):
            progress = (step + 0.5) / steps
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min(progress / 0.05, 1, (1 - progress) / 0.6)
            pair = threads.map(gradients, batches[2 * step : 2 * step + 2])
            for parameter, first, second in zip(parameters, *pair, strict=True):
                parameter.grad = first + second
            torch.nn.utils.clip_grad_norm_(body, 5.0)
            optimiser.step()
            if (step + 1) % _CHECKPOINT_EVERY == 0:
                save((network.state_dict(), optimiser.state_dict(), step + 1), checkpoint)
                print(f"{result.stem}: step {step + 1} of {steps} saved", flush=True)
    save(network.state_dict(), result)
    checkpoint.unlink(missing_ok=True)


def teachings(teacher: Network, tokenizer: Tokenizer, examples: Sequence[Example]) -> dict[str, Tensor]:
    """The teacher's final logits for each text."""

    @torch.no_grad()
    def teach(batch: Batch) -> dict[str, Tensor]:
        torch.set_num_threads(1)
        _, logits = _logits(teacher, batch)
        return {example.text: row for (_, example), row in zip(batch, logits, strict=True)}

    with ThreadPoolExecutor(2) as threads:
        taught = threads.map(teach, _batches(examples, tokenizer, random.Random(0)))
        return {text: row for batch in taught for text, row in batch.items()}


def padded(sequences: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
    ids = pad_sequence([torch.tensor(sequence) for sequence in sequences], batch_first=True, padding_value=-1)
    return ids.clamp(min=0), (ids >= 0).long()


def _epoch(examples: Sequence[Example], tokenizer: Tokenizer, chance: random.Random) -> list[Batch]:
    drawn = [varied(example, chance) for example in examples for _ in range(int(example.rate + chance.random()))]
    batches = _batches(drawn, tokenizer, chance)
    chance.shuffle(batches)
    return batches


def _batches(examples: Sequence[Example], tokenizer: Tokenizer, chance: random.Random) -> list[Batch]:
    pairs = [
        (encoding.ids if len(encoding) <= WINDOW else [*encoding.ids[: WINDOW - 32], *encoding.ids[-32:]], example)
        for encoding, example in zip(tokenizer.encode_batch_fast([e.text for e in examples]), examples, strict=True)
    ]
    pairs.sort(key=lambda pair: (len(pair[0]), chance.random()))
    batches: list[Batch] = [[]]
    for pair in pairs:
        if (len(batches[-1]) + 1) * len(pair[0]) > _TOKENS_A_BATCH:
            batches.append([])
        batches[-1].append(pair)
    return batches


def _logits(network: Network, batch: Batch) -> list[Tensor]:
    with torch.autocast("cpu", torch.bfloat16, enabled=_BFLOAT16):
        return [logits.float() for logits in network(*padded([ids for ids, _ in batch]))]


def _loss(network: Network, batch: Batch) -> Tensor:
    targets = torch.from_numpy(np.stack([example.targets for _, example in batch]))
    classes = torch.tensor([example.classes for _, example in batch])
    known = ~targets.isnan()
    taught = {row: example.teaching for row, (_, example) in enumerate(batch) if example.teaching is not None}
    total = torch.zeros(())
    for weight, logits in zip((_EARLY_WEIGHT, 1), _logits(network, batch), strict=True):
        labels, *choices = torch.split(logits, network.sizes, dim=1)
        loss = functional.binary_cross_entropy_with_logits(
            labels[known], targets[known], reduction="sum", pos_weight=torch.tensor(1.5)
        )
        for column, (share, choice) in enumerate(zip(_CLASS_WEIGHTS, choices, strict=True)):
            loss = loss + share * functional.cross_entropy(
                choice, classes[:, column], ignore_index=UNLABELLED, reduction="sum", label_smoothing=0.03
            )
        if taught:
            loss = loss + _imitation(logits[list(taught)], torch.from_numpy(np.stack([*taught.values()])), network)
        total = total + weight * loss
    # Batches hold equal tokens, not equal examples: the square root keeps short and long ones both in play.
    return total / float(np.sqrt(80 * len(batch)))


def _imitation(logits: Tensor, teaching: Tensor, network: Network) -> Tensor:
    """Distillation: softened, the teacher's logits also tell which wrong answers are nearly right."""
    labels, *choices = torch.split(logits / _TEMPERATURE, network.sizes, dim=1)
    wanted, *chosen = torch.split(teaching / _TEMPERATURE, network.sizes, dim=1)
    loss = functional.binary_cross_entropy_with_logits(labels, wanted.sigmoid(), reduction="sum")
    for share, choice, teachers in zip(_CLASS_WEIGHTS, choices, chosen, strict=True):
        loss = loss + share * functional.cross_entropy(choice, teachers.softmax(dim=1), reduction="sum")
    return _TEACHER_WEIGHT * loss


def save(state: object, file: Path) -> None:
    partial = file.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(file)
