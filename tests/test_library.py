import pytest

import smallprint


def test_a_path_and_its_text_give_the_same_findings_with_exact_quotes(harsh_terms):
    report = smallprint.scan(harsh_terms)
    assert report.verdict is smallprint.Verdict.WARNING
    assert report.findings == smallprint.scan(text=harsh_terms.read_text(encoding="utf-8")).findings
    assert [report.text[f.start : f.end] for f in report.findings] == [f.quote for f in report.findings] != []


def test_pasting_a_page_twice_changes_nothing(harsh_terms):
    text = harsh_terms.read_text(encoding="utf-8")
    assert smallprint.scan(text=f"{text}\n\n{text}").risk == smallprint.scan(text=text).risk


def test_clauses_by_topic_come_only_when_asked_for(fair_terms):
    assert smallprint.scan(fair_terms).clauses == ()
    assert len({clause.topic for clause in smallprint.scan(fair_terms, clauses=True).clauses}) > 3


@pytest.mark.parametrize("arguments", [{}, {"text": "a", "html": "b"}, {"text": b"bytes"}])
def test_anything_but_one_input_is_refused(arguments):
    with pytest.raises(smallprint.InputError, match="exactly one"):
        smallprint.scan(**arguments)


def test_diff_takes_each_side_as_a_path_or_as_text(fair_terms, worse_terms):
    comparison = smallprint.diff(fair_terms, after_text=worse_terms.read_text(encoding="utf-8"))
    assert comparison.material and comparison.changes[0].effect is smallprint.Effect.WORSE
    assert not smallprint.diff(fair_terms, fair_terms).material


def test_diff_names_the_side_that_is_missing(fair_terms):
    with pytest.raises(smallprint.SideError, match="after_text=") as raised:
        smallprint.diff(fair_terms)
    assert raised.value.side == "after"


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("We sell your data.", "use text=.$"),
        ("We sell your data. " * 500, "use text=.$"),
        ("shop.example/terms", "must begin with http"),
        ("shop.example.com", "must begin with http"),
        ("saved/terms.html", "no such file.$"),
        (".", "It is a folder"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_mistaken_for_a_file_gets_advice(source, advice):
    with pytest.raises(smallprint.InputError, match=advice):
        smallprint.scan(source)
