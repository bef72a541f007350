import pytest

from smallprint.inference.statements.cues import plain
from smallprint.inference.statements.rules import by_keywords, candidates
from smallprint.reading.document import Clause


def selected(*texts):
    return candidates([Clause(text, 0, len(text)) for text in texts])


def test_telling_words_are_made_whole():
    assert plain("An inde pendent au-\ndit, and a question- naire") == "an independent audit and a questionnaire"


def test_only_sentences_on_due_diligence_are_selected():
    found = selected("We sell tea.", "We vis it growers.", "We train our staff.")
    assert [candidate.clause.text for candidate in found] == ["We vis it growers."]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("We audit and visit suppliers.", {"audit_self", "visit_self"}),
        ("A third party audits our factories.", {"audit_independent"}),
        ("We intend to audit suppliers.", {"in_development"}),
        ("We have a rolling plan of supplier audits.", {"audit_self"}),
        ("We run site audits of suppliers.", {"audit_self", "visit_self"}),
        ("It is impractical to audit every supplier.", set()),
        ("We have the right to audit suppliers.", set()),
        ("We don't audit suppliers.", set()),
        ("The audit committee discussed suppliers.", set()),
    ],
)
def test_the_rules_label_by_keyword(text, wanted):
    [candidate] = selected(text)
    assert by_keywords(candidate) == wanted
