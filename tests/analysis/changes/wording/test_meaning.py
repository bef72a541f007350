from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.analysis.changes.wording.meaning import Meaning
from smallprint.analysis.changes.wording.rewording import LONGEST, Rewording
from smallprint.bundle import bundled
from smallprint.errors import ModelError


@pytest.fixture(scope="module")
def meaning() -> Meaning:
    return Meaning(bundled("models"))


def quoted(meaning: Meaning, before: str, after: str) -> list[tuple[str, ...]]:
    return [
        tuple(text[span.start : span.end] if span else "" for text, span in ((before, old), (after, new)))
        for old, new in ((pair.before, pair.after) for pair in meaning.phrases(Rewording(before, after)))
    ]


def test_case_punctuation_and_contractions_are_no_difference(meaning: Meaning) -> None:
    pair = ("WE DO NOT sell your data", "We don’t sell your data.")
    assert not meaning.differs(Rewording(*pair))
    assert meaning.phrases(Rewording(*pair)) == ()


def test_synonyms_pass_and_a_new_item_does_not(meaning: Meaning) -> None:
    before = "We retain your name and address after you terminate your account."
    same = "We keep your name and address after you close your account."
    more = "We keep your name, fingerprints and address after you close your account."
    assert [meaning.differs(Rewording(before, after)) for after in (same, more)] == [False, True]
    assert quoted(meaning, before, more) == [("", "fingerprints")]


def test_each_ruling_is_noted_and_highlighted_in_reading_order(meaning: Meaning) -> None:
    before = "We will delete the files in your account within thirty (30) days."
    after = "We may delete the files in your account within 90 days."
    assert len(Rewording(before, after).notes) == 2
    assert quoted(meaning, before, after) == [("will", "may"), ("thirty (30) days", "90 days")]


def test_a_wording_past_the_limit_differs_where_its_words_do(meaning: Meaning) -> None:
    padding = "very " * LONGEST
    before, after = f"We {padding} rarely call.", f"We {padding} often call."
    assert meaning.differs(Rewording(before, after))
    assert quoted(meaning, before, after) == [("rarely", "often")]


@pytest.mark.filterwarnings("error")
def test_words_that_only_changed_their_form_get_no_highlight(meaning: Meaning) -> None:
    assert quoted(meaning, "We keep the log.", "We keep the logs.") == []


def test_a_missing_model_is_named(tmp_path: Path) -> None:
    with pytest.raises(ModelError, match="divergence"):
        Meaning(tmp_path)


_WORDS = "we you may won't not no sell to for ads and , . ( ) $ 5 30 thirty days half a year under İ 𝒳 日本 ² ٣ 1st"
_TEXTS = st.lists(st.sampled_from(_WORDS.split()), max_size=14).map(" ".join)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(_TEXTS, _TEXTS)
def test_any_difference_has_highlights_that_lie_apart_within_the_text(
    meaning: Meaning, before: str, after: str
) -> None:
    phrases = meaning.phrases(Rewording(before, after))
    assert phrases or not meaning.differs(Rewording(before, after))
    for text, side in ((before, [pair.before for pair in phrases]), (after, [pair.after for pair in phrases])):
        edges = [edge for span in sorted((span.start, span.end) for span in side if span) for edge in span]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
