"""The way from a download to a working encoder and head, with a tiny random model in place of the real one."""

import random
from importlib import import_module

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from tokenizers import Tokenizer, models, processors
from transformers import BertConfig, BertModel

from smallprint.errors import ModelError
from smallprint.inference.folder import ModelFolder
from smallprint.inference.multilingual.encoder import MultilingualEncoder
from smallprint.inference.multilingual.head import DivergenceHead
from smallprint.inference.multilingual.install import encoder_folder
from smallprint_export.benchmarks.translations import token_scores
from smallprint_export.translation import __main__ as installer
from smallprint_export.translation import edits, preparation, training

cli = import_module("smallprint.cli.translations")  # the package's attribute of that name is the command
WORDS = [f"word{number}" for number in range(200)]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub") / "snapshots" / "tiny"
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 9}
    BertModel(BertConfig(vocab_size=len(WORDS) + 3, **sizes)).save_pretrained(folder)
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(["<", ">", "?", *WORDS])}, "?"))
    tokenizer.post_processor = processors.BertProcessing((">", 1), ("<", 0))
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


@pytest.fixture
def installed(source, tmp_path, monkeypatch):
    monkeypatch.setenv("SMALLPRINT_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr(preparation, "snapshot_download", lambda *_, **__: source)
    monkeypatch.setattr(cli.subprocess, "call", lambda _: installer.main() or 0)
    return run("install")


def run(*arguments):
    return CliRunner().invoke(cli.translations, arguments)


def test_install_states_the_size_first_and_remove_undoes_it(installed):
    assert installed.exit_code == 0
    assert installed.output.index("480 MB") < installed.output.index("Installed in")
    assert run("status").exit_code == 0
    assert "Already installed" in run("install").output
    assert len(MultilingualEncoder(encoder_folder()).encode(WORDS * 3).states) == 600  # longer than its window
    assert "Removed" in run("remove").output
    assert run("status").exit_code == 1


def test_a_damaged_model_is_named_and_install_repairs_it(installed):
    (encoder_folder() / "model.onnx").write_bytes(b"half")
    assert "damaged" in run("status").output
    assert run("install").exit_code == run("status").exit_code == 0


def test_a_graph_that_disagrees_leaves_the_installed_one_alone(installed, source, monkeypatch):
    before = (encoder_folder() / "model.onnx").stat().st_ino
    monkeypatch.setattr(preparation, "_LEAST_AGREEMENT", 1.1)
    with pytest.raises(ModelError, match="agrees with the original by only"):
        preparation.prepare(source, encoder_folder())
    assert list(encoder_folder().parent.iterdir()) == [encoder_folder()]
    assert (encoder_folder() / "model.onnx").stat().st_ino == before


def test_install_names_the_missing_extra_before_it_downloads(tmp_path, monkeypatch):
    monkeypatch.setenv("SMALLPRINT_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(cli, "find_spec", lambda name: name != "torch")
    result = run("install")
    assert result.exit_code == 1
    assert "export extra (torch not found)" in result.output
    assert "Downloading" not in result.output


def test_a_failed_download_names_its_cause(monkeypatch):
    def refuse(*_, **__):
        raise OSError("no route")

    monkeypatch.setattr(preparation, "snapshot_download", refuse)
    with pytest.raises(ModelError, match=r"Could not download .*no route"):
        preparation.download()


def test_a_head_trained_on_edits_doubts_the_edited_words(installed, tmp_path):
    encoder, chance = MultilingualEncoder(encoder_folder()), random.Random(0)
    text = [" ".join(chance.sample(WORDS, 10)) for _ in range(30)]
    examples = edits.examples(encoder, edits.faithful_pairs(encoder, text, text), chance)
    sentences = [sentence for example in examples for sentence in training.sides(example)]
    training.fit(sentences, tmp_path / "head")
    head = DivergenceHead(ModelFolder(tmp_path / "head"))
    doubts = np.concatenate([head.read(features) for features, _ in sentences])
    marks = np.concatenate([marks for _, marks in sentences]) > 0
    assert doubts[marks].mean() > doubts[~marks].mean() + 0.1


def test_token_scores_count_two_votes_and_skip_sentences_without_any():
    scores = token_scores([({0, 1}, [3, 1, 0, 0]), ({0}, [1, 1]), (set(), [2, 0])])
    assert scores == [(0.5, 1.0, 2 / 3, 0.5, 0.25), (0, 0, 0, 0, 0.5)]
