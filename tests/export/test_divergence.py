from pathlib import Path

import numpy as np
import pytest

from smallprint.bundle import bundled
from smallprint_export.divergence.evaluation import figures_on
from smallprint_export.divergence.pairs import EXAMPLES, Pair, implied, read_pairs
from smallprint_export.divergence.synthesis import synthetic_pairs
from smallprint_export.divergence.training import fit


def test_a_malformed_example_is_named(tmp_path: Path) -> None:
    (tmp_path / "pairs.txt").write_text("same | One. | Two.\nalike | One. | Three.\n", encoding="utf-8")
    with pytest.raises(ValueError, match="Line 2"):
        read_pairs(tmp_path.glob("*.txt"))


def test_two_changes_of_one_sentence_imply_nothing_about_each_other() -> None:
    group = [Pair("A", "B", False), Pair("A", "C", True), Pair("A", "D", True)]
    assert list(implied(group)) == [Pair("B", "C", True), Pair("B", "D", True)]


def test_synthetic_edits_are_of_both_kinds_and_repeatable() -> None:
    sentences = [f"If you post {thing}, we may copy, edit, store and show it to others." for thing in "abcdefghijkl"]
    pairs = list(synthetic_pairs(sentences, [Pair("We may copy it.", "We may reproduce it.", False)], 12))
    assert {pair.differs for pair in pairs} == {True, False}
    assert pairs == list(synthetic_pairs(sentences, [Pair("We may copy it.", "We may reproduce it.", False)], 12))


def test_training_writes_a_model_that_has_learnt_its_examples(tmp_path: Path) -> None:
    (tmp_path / "concerns").symlink_to(bundled("models") / "concerns")
    written = read_pairs(EXAMPLES.glob("terms-1.txt"))
    embeddings = np.random.default_rng(0).normal(size=(30_522, 16)).astype(np.float32)
    fit(written, [pair.before for pair in written[::4]], embeddings, tmp_path)
    assert next(figures_on(written, tmp_path)).value > 0.65
    assert "model-labelled" in (tmp_path / "divergence/README.md").read_text(encoding="utf-8")
