"""The rules of worse and better, on a scorer that says what each test needs."""

from types import SimpleNamespace

import numpy as np

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.changes import Comparer
from smallprint.comparison import Effect
from smallprint.reading import read_text

STAYS = "You must keep your password secret."


def changes(before: list[str], after: list[str], scores: dict[str, tuple[str, float]]):
    """`scores` gives a label and a confidence to any clause that holds a word."""
    labels = CATALOGUE.labels

    def confidences(texts):
        rows = np.zeros((len(texts), len(labels)), np.float32)
        for row, text in zip(rows, texts, strict=True):
            for word, (label, confidence) in scores.items():
                row[labels.index(label)] += confidence * (word in text)
        return rows

    scanner = SimpleNamespace(
        scorer=SimpleNamespace(labels=labels, confidences=confidences),
        config=SimpleNamespace(thresholds=dict.fromkeys(labels, 0.5)),
    )
    pages = (read_text("\n\n".join(side)) for side in (before, after))
    return Comparer(scanner).compare(*pages, sources=("old", "new")).changes


def test_a_confidence_that_wobbles_across_its_threshold_gains_nothing():
    old, new = ["We may pass on lists within 30 days."], ["We may pass on lists within 60 days."]
    (wobble,) = changes(old, new, {"30": ("sells-data", 0.45), "60": ("sells-data", 0.55)})
    (leap,) = changes(old, new, {"30": ("sells-data", 0.05), "60": ("sells-data", 0.55)})
    assert (wobble.effect, wobble.gained, leap.effect) == (Effect.NEUTRAL, (), Effect.WORSE)


def test_a_concern_that_moved_in_other_words_is_neither_gained_nor_lost():
    scores = {"umpire": ("forced-arbitration", 0.9)}
    found = changes(["An umpire settles quarrels.", STAYS], [STAYS, "You take each claim to our umpire."], scores)
    assert [change.effect for change in found] == [Effect.NEUTRAL] * 2


def test_a_concern_new_to_the_document_ranks_above_one_that_was_there():
    scores = {"umpire": ("forced-arbitration", 0.99), "final": ("no-refunds", 0.6)}
    old = ["An umpire settles quarrels.", STAYS]
    found = changes(old, ["You take each claim to our umpire.", *old, "All sales are final."], scores)
    assert [change.gained[0].id for change in found] == ["no-refunds", "forced-arbitration"]


def test_a_lost_way_out_is_worse_only_while_its_risk_remains():
    scores = {"umpire": ("forced-arbitration", 0.9), "decline": ("arbitration-opt-out", 0.9)}
    old = ["An umpire settles quarrels.", STAYS, "You can decline by post."]
    assert [change.effect for change in changes(old, old[:2], scores)] == [Effect.WORSE]
    assert [change.effect for change in changes(old, [STAYS], scores)] == [Effect.BETTER, Effect.NEUTRAL]


def test_one_mention_less_of_a_minor_risk_is_no_comfort():
    old = ["We place cookies.", STAYS, "Our cookies are erased after a week."]
    (change,) = changes(old, old[:2], {"cookies": ("trackers", 0.95)})
    assert change.effect is Effect.NEUTRAL
