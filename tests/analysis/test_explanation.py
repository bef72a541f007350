import math
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import smallprint
from smallprint.analysis import Scanner
from smallprint.analysis.clause_words import joined
from smallprint.analysis.erasure import erased_phrases
from smallprint.analysis.explanation import MAX_CLAUSE_CHARACTERS, explain, strongest_words, titles
from smallprint.bundle import bundled
from smallprint.inference.scorer import Decision, Depth
from smallprint.report import WeightedPhrase

SALE = "We may sell your personal information to advertisers and data brokers."
PADDING = "these terms describe the service, its features and its many settings, and "


@pytest.fixture(scope="module")
def scanner():
    return Scanner()


def decision_of(text, score):
    """An encoder that reads a token a word, and gives `score(words)`. The screen knows nothing. Counts its work."""
    words, work = text.split(), []
    starts = np.cumsum([0, *(len(word) + 1 for word in words)]).tolist()

    def score_without(erasures):
        work.extend(len(words) for _ in erasures)
        return np.array([score([w for i, w in enumerate(words) if i not in erased]) for erased in erasures], np.float32)

    spans = [(start, start + len(word)) for start, word in zip(starts, words, strict=False)]
    return Decision(1, score(words), Depth.LATE, spans, np.zeros(len(words), np.float32), 0, score_without), work


def test_a_finding_is_explained_with_the_confidence_that_the_scan_gave_it(harsh_terms):
    findings = smallprint.scan(harsh_terms).findings
    assert [smallprint.explain(f).confidence for f in findings] == pytest.approx([f.confidence for f in findings], 1e-3)
    assert findings


def test_the_word_that_makes_the_finding_leads_and_erasing_it_ends_the_finding(scanner):
    explanation = explain(scanner, SALE, "sells-data")
    assert (explanation.method, explanation.title) == ("erasure", "Sells your data")
    assert "sell" in explanation.phrases[0].phrase
    assert explain(scanner, SALE.replace(explanation.phrases[0].phrase, ""), "sells-data").confidence < 0.5


def test_a_denial_in_the_lead_in_counts_against():
    explanation = smallprint.explain("sell your personal data.", "sells-data", lead_in="We will never:")
    assert explanation.text == "We will never: sell your personal data."
    assert "never" in min(explanation.phrases, key=lambda phrase: phrase.weight).phrase


def test_the_screens_weights_add_up_to_its_score(scanner):
    decisions = [
        scanner.scorer.decision(text, "sells-data")
        for text in ("Welcome, welcome to the zxqv garden.", "Thank you for reading.", "Hello")
    ]
    assert {decision.depth for decision in decisions} == {Depth.SCREEN}
    intercepts = [decision.score - decision.screen_weights.sum() for decision in decisions]
    assert intercepts == pytest.approx([intercepts[0]] * 3, abs=1e-3)
    assert explain(scanner, "Thank you for reading.", "sells-data").method == "weights"


def test_an_erased_clause_is_read_as_deeply_as_the_whole_one(scanner):
    decision = scanner.scorer.decision("Hello. We sell your data.", "sells-data")
    settled_early = scanner.scorer.decision("Hello.", "sells-data")
    whole, greeting = decision.score_without([[], range(3, len(decision.spans) - 1)])
    assert whole == pytest.approx(decision.score, abs=1e-4)
    assert (decision.depth, settled_early.depth) == (Depth.LATE, Depth.SCREEN)
    assert not math.isclose(greeting, settled_early.score, abs_tol=1e-3)


def test_the_deciding_piece_of_a_long_clause_is_explained(scanner):
    assert "sell" in explain(scanner, PADDING * 20 + SALE, "sells-data").phrases[0].phrase


def test_explaining_remembers_nothing(scanner):
    explain(scanner, SALE, "sells-data")
    assert not scanner.scorer._rows


def test_words_that_stand_in_for_each_other_both_count():
    text = "we may read or scan the notes"
    decision, _ = decision_of(text, lambda words: 4.0 * ("read" in words or "scan" in words))
    assert {p.phrase: p.weight for p in erased_phrases(text, decision) if p.weight} == {"read": 2, "scan": 2}


@pytest.mark.parametrize("place", [0, 41, 99])
def test_a_word_that_only_the_encoder_knows_is_found_among_a_hundred_within_the_budget(place):
    text = " ".join("never" if index == place else f"w{index}" for index in range(100))
    decision, work = decision_of(text, lambda words: -5.0 * ("never" in words))
    assert {p.phrase: p.weight for p in erased_phrases(text, decision) if p.weight} == {"never": -5}
    assert sum(work) <= 2_200


def test_a_clause_that_took_the_whole_budget_to_read_is_still_explained():
    text = " ".join(f"w{index}" for index in range(100))
    decision, _ = decision_of(text, lambda words: 3.0 * ("w7" in words))
    decision.screen_weights[7] = 1
    assert [p.phrase for p in erased_phrases(text, replace(decision, work=9_000)) if p.weight] == ["w7"]


def test_only_neighbours_of_like_weight_make_a_phrase():
    text = "binding arbitration not here, there"
    weights = {"binding": 3, "arbitration": 4, "not": -4, "here": 4, "there": 4}
    words = [
        WeightedPhrase(start=text.index(word), end=text.index(word) + len(word), phrase=word, weight=weight)
        for word, weight in weights.items()
    ]
    phrases = {phrase.phrase: phrase.weight for phrase in joined(text, words)}
    assert phrases == {"binding arbitration": 7, "not": -4, "here": 4, "there": 4}


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.text(max_size=30), st.sampled_from(["sells-data", "Contact_E_Mail_Address_1stParty"]))
@example("😀 ﬁne ㎒ arbi\u00adtration İ \ud800 [SEP] [PAD]", "sells-data")
def test_phrases_are_ranked_quote_the_text_and_do_not_overlap(scanner, noise, label):
    explanation = explain(scanner, f"{noise} We collect and sell your email address. {noise}", label)
    phrases = explanation.phrases
    assert 0 < len(phrases) <= 10
    assert [explanation.text[p.start : p.end] for p in phrases] == [p.phrase for p in phrases]
    assert [abs(p.weight) for p in phrases] == sorted((abs(p.weight) for p in phrases), reverse=True)
    places = [place for p in phrases for place in range(p.start, p.end)]
    assert len(places) == len(set(places))


def test_a_practice_is_explained_as_it_was_read(scanner):
    explanation = explain(scanner, "We never collect your phone number.", "Contact_Phone_Number_1stParty")
    assert explanation.method == "weights"
    assert explanation.title == scanner.practices.title(explanation.label, performed=False)
    assert any("phone" in phrase.phrase and phrase.weight > 0 for phrase in explanation.phrases)


def test_concerns_are_explained_without_the_practices_model(tmp_path):
    shutil.copytree(bundled("models"), tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("practices"))
    scanner = Scanner(tmp_path)
    assert explain(scanner, SALE, "sells-data").phrases
    assert "Location_1stParty" not in titles(scanner)
    with pytest.raises(smallprint.InputError, match="not installed"):
        explain(scanner, SALE, "Contact_Phone_Number_1stParty")


def test_the_strongest_words_name_their_model(scanner):
    strongest = strongest_words(scanner, "forced-arbitration", 5)
    assert (strongest.model, len(strongest.words)) == ("screen", 5)
    assert "arbitration" in [word.phrase for word in strongest.words]
    assert strongest_words(scanner, "Contact_Phone_Number_1stParty", 5).model == "practices"


@pytest.mark.parametrize(
    ("clause", "label", "cause"),
    [
        (SALE, "sell-data", "Did you mean sells-data"),
        (SALE, None, "and a label"),
        (" ", "sells-data", "empty"),
        ("a" * (MAX_CLAUSE_CHARACTERS + 1), "sells-data", "5,000 characters"),
    ],
    ids=["unknown", "missing", "empty", "overlong"],
)
def test_a_bad_request_names_its_cause(clause, label, cause):
    with pytest.raises(smallprint.InputError, match=cause):
        smallprint.explain(clause, label)
