import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint import ModelError
from smallprint.bundle import bundled
from smallprint.inference.cache import CachedScorer
from smallprint.inference.cascade import Cascade, Graphs
from smallprint.inference.folder import ModelFolder
from smallprint.inference.pieces import WINDOW, Pieces, _cut, placed_pieces

SALE = "We may sell your personal information to advertisers and data brokers."
OTHERS = ["Hello.", "You must keep your password safe " * 30, "All disputes go to binding arbitration.", "😀"]
FRAGMENTS = st.text() | st.text(st.characters(codec="ascii")) | st.sampled_from([SALE, "[SEP]", ", and "])


@pytest.fixture(scope="module")
def cascade():
    return Cascade(ModelFolder(bundled("models") / "concerns"))


@pytest.fixture(scope="module")
def tokenizer():
    return Graphs(ModelFolder(bundled("models") / "concerns")).tokenizer


@settings(derandomize=True, deadline=None)
@given(st.lists(FRAGMENTS).map("".join))
def test_a_scan_and_its_explanation_read_the_same_tokens(tokenizer, text):
    assert Pieces.of([text], tokenizer).ids == placed_pieces(text, tokenizer)[0]


def test_a_score_does_not_depend_on_its_batch(cascade):
    assert cascade.confidences([*OTHERS, SALE])[-1] == pytest.approx(cascade.confidences([SALE])[0], abs=1e-5)


@pytest.mark.parametrize("joint", [", and ", "; ", ", but "])
def test_an_unrelated_statement_in_the_same_sentence_hides_no_risk(cascade, joint):
    text = f"Opening hours of the help desk are shown on the contact page of each regional office{joint}{SALE}"
    column = cascade.labels.index("sells-data")
    assert cascade.confidences([text])[0, column] >= cascade.confidences([SALE])[0, column] - 1e-5
    assert "sell" in [text[start:end] for start, end in cascade.decision(text, "sells-data").spans]


def test_the_end_of_a_clause_longer_than_the_window_is_read(cascade):
    padding = "these terms describe the service, its features and its many settings, and " * 40
    confidences = cascade.confidences([padding, padding + SALE])[:, cascade.labels.index("sells-data")]
    assert confidences[0] < 0.1 < 0.5 < confidences[1]


@settings(derandomize=True, deadline=None)
@given(st.integers(2, 3000))
def test_pieces_fit_the_window_and_leave_nothing_out(length):
    pieces = _cut(list(range(length)))
    assert max(map(len, pieces)) <= WINDOW
    assert {token for piece in pieces for token in piece} == set(range(length))


def test_a_full_cache_gives_the_same_scores(cascade):
    cached, texts = CachedScorer(cascade, capacity=2), [SALE, *OTHERS, SALE]
    for _ in range(2):
        np.testing.assert_allclose(cached.confidences(texts), cascade.confidences(texts), atol=1e-5)
    assert cached.confidences([]).shape == (0, len(cascade.labels))


def test_clauses_get_their_topics(cascade):
    subjects = cascade.subjects(
        ["You waive the right to bring a class action.", "We use third-party cookies and web beacons."]
    )
    assert [topic for topic, _ in subjects] == ["Dispute Resolution", "Trackers"]


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "late.onnx"])
def test_a_damaged_or_missing_file_is_named(tmp_path, name):
    shutil.copytree(bundled("models") / "concerns", tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_bytes(b"{half")
    with pytest.raises(ModelError, match=f"{name} is damaged"):
        Cascade(ModelFolder(tmp_path))
    (tmp_path / name).unlink()
    with pytest.raises(ModelError, match=f"{name} is missing"):
        Cascade(ModelFolder(tmp_path))
