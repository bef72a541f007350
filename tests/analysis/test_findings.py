import numpy as np

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.findings import find
from smallprint.reading.document import Clause

LABELS = CATALOGUE.labels


def findings(*rows, thresholds=None):
    """Each row is a clause's text, paragraph and confidences."""
    clauses = [Clause(text, 100 * i, 100 * i + len(text), "", paragraph) for i, (text, paragraph, _) in enumerate(rows)]
    confidences = np.array([[scores.get(label, 0) for label in LABELS] for *_, scores in rows])
    return find(clauses, confidences, LABELS, thresholds or dict.fromkeys(LABELS, 0.5))


def concerns(*rows, **options):
    return [finding.concern for finding in findings(*rows, **options)]


def test_each_concern_has_its_own_threshold_or_is_never_found():
    row = ("Text", 0, {"sells-data": 0.6, "no-refunds": 0.6, "indemnity": 1})
    assert concerns(row, thresholds={"sells-data": 0.7, "no-refunds": 0.6}) == ["no-refunds"]


def test_a_doubtful_clause_is_painted_only_as_the_best_evidence_of_its_concern():
    rows = [(str(confidence), 0, {"no-refunds": confidence}) for confidence in (0.6, 0.7, 0.85, 0.9)]
    assert [finding.quote for finding in findings(*rows[:2])] == ["0.7"]
    assert [finding.quote for finding in findings(*rows)] == ["0.85", "0.9"]


def test_a_contradicted_protection_is_dropped():
    assert concerns(("Never", 0, {"no-data-sale": 1}), ("We do", 1, {"sells-data": 0.6})) == ["sells-data"]


def test_a_promise_of_notice_qualifies_only_its_own_paragraph():
    change = ("Any time", 0, {"changes-without-notice": 0.9})
    assert concerns(change, ("We email", 0, {"notice-of-changes": 0.9})) == ["notice-of-changes"]
    assert concerns(change, ("We email", 1, {"notice-of-changes": 0.9})) == ["changes-without-notice"]


def test_a_way_out_goes_with_its_risk_and_one_with_a_deadline_is_preferred():
    ways_out = [
        ("You may opt out", 5, {"arbitration-opt-out": 1}),
        ("Write within 30 days", 9, {"arbitration-opt-out": 0.7}),
    ]
    (finding,) = findings(("Arbitrate", 0, {"forced-arbitration": 1}), *ways_out)
    assert finding.way_out.quote == "Write within 30 days"
    assert findings(*ways_out) == []


def test_the_catalogue_refers_only_to_its_own_concerns():
    named = {
        name for concern in CATALOGUE.concerns.values() for name in (*concern.against, concern.qualified_by) if name
    }
    named |= {name for way_out in CATALOGUE.ways_out.values() for name in way_out.of}
    named |= {name for question in CATALOGUE.questions for name in (question.yes, question.no)}
    assert named <= CATALOGUE.concerns.keys()
