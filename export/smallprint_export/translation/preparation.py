"""Downloads the multilingual encoder and writes it as an int8 ONNX graph."""

import tempfile
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from transformers import BertModel

from smallprint.errors import ModelError
from smallprint.inference.folder import ModelFolder
from smallprint.inference.multilingual.encoder import EncoderConfig, MultilingualEncoder
from smallprint.inference.multilingual.install import MODEL, REVISION
from smallprint.inference.vectors import unit
from smallprint_export.training.graph import BertGraph, save_int8

_FILES = ["config.json", "model.safetensors", "tokenizer.json"]
_LEAST_AGREEMENT = 0.97  # the mean cosine of a layer's states, before and after rounding
_PROBES = (
    "We may change these terms at any time, and will tell you 30 days before.",
    "Wir verkaufen Ihre Daten nicht an Dritte.",
    "Vous pouvez résilier votre abonnement à tout moment.",
    "Nie ponosimy odpowiedzialności za utracone dane.",
)


def download() -> Path:
    try:
        return Path(snapshot_download(MODEL, revision=REVISION, allow_patterns=_FILES))
    except Exception as error:  # the client passes on the errors of its HTTP library, which differ between releases
        raise ModelError(f"Could not download {MODEL} from Hugging Face: {error}") from error


def prepare(source: Path, folder: Path) -> float:
    """Gives the agreement with the original. `folder` changes only once the new graph is whole and has agreed."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        bert = BertModel.from_pretrained(source, use_safetensors=True)
        tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    except Exception as error:  # safetensors and tokenizers raise nothing narrower
        raise ModelError(f"The download in {source} is damaged: delete it and try again. ({error})") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    with tempfile.TemporaryDirectory(prefix=".preparing-", dir=folder.parent) as scratch:
        fresh = Path(scratch, "fresh")
        fresh.mkdir()
        tokenizer.save(str(fresh / "tokenizer.json"), pretty=False)
        (fresh / "config.json").write_bytes(msgspec.json.encode(EncoderConfig()))
        _save_graph(bert, fresh / "model.onnx")
        ModelFolder(fresh).seal()
        agreement = _agreement(bert, tokenizer, MultilingualEncoder(fresh))
        if not agreement >= _LEAST_AGREEMENT:
            raise ModelError(f"The prepared model agrees with the original by only {agreement:.3f}, so it is not used.")
        if folder.exists():
            folder.rename(Path(scratch, "former"))
        fresh.rename(folder)
    return agreement


def _save_graph(bert: Any, file: Path) -> None:
    graph = BertGraph(bert)
    states = [graph.embed("ids")]
    for layer in bert.encoder.layer:
        states.append(graph.layers(states[-1], [layer]))
    served = [states[layer] for layer in (*EncoderConfig().word_layers, -1)]
    save_int8(graph.model(["ids"], [graph.node("Concat", *served, axis=0, output="states")]), file)


def _agreement(bert: Any, tokenizer: Tokenizer, encoder: MultilingualEncoder) -> float:
    cosines = []
    for probe in _PROBES:
        ids = tokenizer.encode(probe).ids
        with torch.no_grad():
            states = bert(torch.tensor([ids]), output_hidden_states=True).hidden_states
        original = np.stack([states[layer][0, 1:-1].numpy() for layer in (*EncoderConfig().word_layers, -1)], axis=1)
        cosines.append((unit(original) * unit(encoder.read(ids[1:-1]))).sum(axis=-1))
    return float(np.concatenate(cosines).mean(axis=0).min())
