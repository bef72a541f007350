"""The shipped head, with a stand-in encoder that knows a few German words."""

import zlib

import numpy as np
import pytest

from smallprint.analysis.changes.translation.beads import Bead, align
from smallprint.analysis.changes.translation.comparing import MOST_WORDS, Translations, changes_between
from smallprint.analysis.changes.translation.negations import unanswered_negations
from smallprint.analysis.changes.translation.numbers import unanswered_numbers
from smallprint.analysis.changes.translation.sentences import sentences_of, words_of
from smallprint.bundle import bundled
from smallprint.errors import ModelError
from smallprint.inference.folder import ModelFolder
from smallprint.inference.multilingual.encoder import Encoded
from smallprint.inference.multilingual.head import DivergenceHead, Likeness
from smallprint.inference.vectors import unit
from smallprint.reading import build_document, read_text
from smallprint.sides import SideError

ENGLISH = [
    "We sell your personal data not to other companies.",
    "You can the contract within 30 days in writing cancel.",
    "The prices stand on our page and contain all taxes.",
    "For damage by fire or water pays the landlord.",
]
GERMAN = [
    "Wir verkaufen Ihre persönlichen Daten nicht an andere Firmen.",
    "Sie können den Vertrag binnen 30 Tagen in Schriftform kündigen.",
    "Die Preise stehen auf unserer Seite und enthalten alle Steuern.",
    "Für Schäden durch Feuer oder Wasser zahlt der Vermieter.",
]


def words(text):
    return [word[0] for word in words_of(text)]


class Glossary:
    meanings = dict(zip(words(" ".join(GERMAN).lower()), words(" ".join(ENGLISH).lower()), strict=True))  # noqa: RUF012

    def encode(self, words):
        seeds = [zlib.crc32(self.meanings.get(word.lower(), word.lower()).encode()) for word in words]
        vectors = unit(np.array([np.random.default_rng(seed).normal(size=384) for seed in seeds]))
        return Encoded(words, np.stack([vectors] * 3, 1).astype(np.float16), unit(vectors.sum(0)) * len(words))


def document(*paragraphs):
    return build_document(read_text("\n\n".join(paragraphs)))


def compare(english, german):
    head = DivergenceHead(ModelFolder(bundled("models") / "translation"))
    return changes_between(document(*english), document(*german), Glossary(), head)


def edited(index, old, new):
    return [text.replace(old, new) if at == index else text for at, text in enumerate(GERMAN)]


def phrases(change):
    return [
        tuple(span and passage.quote[span.start : span.end] for passage, span in zip(passages, spans, strict=True))
        for passages in [(change.before, change.after)]
        for spans in ((pair.before, pair.after) for pair in change.phrases)
    ]


def test_a_faithful_translation_has_no_changes_even_with_a_sentence_moved():
    assert compare(ENGLISH, GERMAN) == []
    assert compare(ENGLISH, [*GERMAN[1:], GERMAN[0]]) == []


def test_a_missing_sentence_is_removed_and_an_extra_one_added():
    extra = "Gerichtsstand ist ausschließlich Berlin, soweit das Gesetz es erlaubt."
    removed, added = compare(ENGLISH, [GERMAN[0], *GERMAN[2:], extra])
    assert (removed.kind, removed.before.quote, removed.after) == ("removed", ENGLISH[1], None)
    assert (added.kind, added.before, added.after.quote) == ("added", None, extra)


def test_an_added_phrase_is_highlighted():
    (change,) = compare(ENGLISH, edited(2, "Steuern", "Steuern außer jener neuen städtischen Abgabe fürs Gewerbe"))
    assert change.kind == "reworded"
    assert any("neuen städtischen Abgabe" in (theirs or "") for _, theirs in phrases(change))


def test_a_changed_number_always_counts():
    (change,) = compare(ENGLISH, edited(1, "30", "14"))
    assert change.notes == ("A number differs",)
    assert phrases(change) == [("30", "14")]


def test_a_dropped_negation_always_counts():
    (change,) = compare(ENGLISH, edited(0, "nicht ", ""))
    assert change.notes == ("A negation is missing",)
    assert phrases(change) == [("not", None)]


def test_a_negation_may_be_translated_by_a_word_that_forbids():
    pair = Likeness.of(*(Glossary().encode(words(text)) for text in ("Data not.", "Daten verboten.")))
    assert unanswered_negations(pair, ("en", "de")) == []


@pytest.mark.parametrize(
    ("english", "language", "other", "differs"),
    [
        ("a fee of $1,000.50", "de", "eine Gebühr von 1.000,5 $", False),
        ("up to €10,000", "fr", "jusqu'à 10 000 €", False),
        ("within thirty (30) days", "pl", "w ciągu trzydziestu dni", False),
        ("within 24 hours", "fr", "sous vingt-quatre heures", False),
        ("from 3 March 2026", "de", "ab 03.03.2026", False),
        ("until 5 p.m.", "de", "bis 17:00 Uhr", False),
        ("both parties", "fr", "les deux parties", False),
        ("within thirty days", "it", "entro sessanta giorni", True),
        ("for one year", "de", "für 2 Jahre", True),
        ("a fee of 1.5%", "de", "eine Gebühr von 15 %", True),
        ("at most $100", "de", "höchstens 1.000 $", True),
        ("within 30 days", "xx", "bald", True),
    ],
)
def test_numbers_are_compared_by_value(english, language, other, differs):
    assert any(unanswered_numbers(words(english), words(other), ("en", language))) == differs


def test_a_sentence_is_not_cut_at_a_german_ordinal_and_a_run_of_words_is_bounded():
    assert len(sentences_of(document("Die Preise steigen am 17. März um zehn Prozent bzw. um einen Euro."))) == 1
    assert max(len(words(one.text)) for one in sentences_of(document("wort," * 2000))) <= 160


def gists(count):
    return unit(np.random.default_rng(0).normal(size=(count, 64))) * 20


def test_one_sentence_may_answer_to_two_on_either_side():
    a, b, c, d = gists(4)
    beads = align(np.array([a, b, c + d]), np.array([a + b, c, d]))
    assert beads == [Bead(range(2), range(1)), Bead(range(2, 3), range(1, 3))]


def test_a_long_text_stays_aligned_past_a_missing_chapter():
    left = gists(900)
    kept = [*range(100), *range(400, 900)]
    noisy = left[kept] + np.random.default_rng(1).normal(size=(600, 64)).astype(np.float32) * 2.5
    beads = align(left, noisy)  # too unlike to be found as moved
    assert sum(bead == Bead(range(kept[bead.right[0]], kept[bead.right[0]] + 1), bead.right) for bead in beads) > 590


def test_a_text_past_the_limit_is_refused_by_side():
    with pytest.raises(SideError, match="50,000 words") as refusal:
        compare(ENGLISH, ["Wort für Wort. " * (MOST_WORDS // 3)])
    assert refusal.value.side == "after"


def test_without_the_model_the_error_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("SMALLPRINT_DATA_DIR", str(tmp_path))
    with pytest.raises(ModelError, match=r"smallprint translations install.*480 MB"):
        Translations(bundled("models")).changes(document(*ENGLISH), document(*GERMAN))
