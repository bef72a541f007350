"""`smallprint-export writeup`: our recipe on the table of RadheV/ClassifyingTermsofService."""

import csv
import lzma
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click


@click.command("writeup")
@click.option(
    "--data", type=click.Path(exists=True, file_okay=False, path_type=Path), required=True, help="The corpora."
)
def command(data: Path) -> None:
    """Fine-tune the encoder afresh on the write-up's table and split. It crosses our splits, so nothing ships."""
    with lzma.open(data / "tosdr/writeup_2403.csv.xz", "rt", encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file))
    texts = [row["quoteText"] for row in table]
    is_bad = [str(row["point"] == "bad") for row in table]
    click.echo(f"Topic accuracy: {_accuracy(texts, [row['topics'] for row in table], stratify=False):.3f}")
    click.echo(f"Bad against the rest, accuracy: {_accuracy(texts, is_bad, stratify=True):.3f}")


def _accuracy(texts: Sequence[str], answers: Sequence[str], *, stratify: bool) -> float:
    import numpy as np
    import torch
    from sklearn.model_selection import train_test_split

    from smallprint.inference.pieces import WINDOW
    from smallprint_export.training import network
    from smallprint_export.training.dataset import UNLABELLED, Example, Origin, targets
    from smallprint_export.training.finetune import Schedule, finetune, padded
    from smallprint_export.training.outputs import LABELS, Outputs

    choices = sorted(set(answers))
    rows = [
        Example(text, Origin.TOSDR, targets([], LABELS), (choices.index(answer), UNLABELLED, UNLABELLED))
        for text, answer in zip(texts, answers, strict=True)
    ]
    train, test = train_test_split(rows, test_size=0.25, random_state=42, stratify=answers if stratify else None)
    model, tokenizer = network.Network(network.BASE, Outputs(choices, [0])), network.base_tokenizer(network.BASE)
    with tempfile.TemporaryDirectory() as run:
        finetune(model, tokenizer, train, Schedule(epochs=3, rate=1.5e-4, seed=0), Path(run) / "writeup.pt")
    with torch.no_grad():
        logits = [
            model(*padded([tokenizer.encode(row.text).ids[:WINDOW]]))[1].split(model.sizes, dim=1)[1] for row in test
        ]
    return float(np.mean([int(scores.argmax()) == row.classes[0] for scores, row in zip(logits, test, strict=True)]))
