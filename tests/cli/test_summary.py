from collections import Counter

import pytest
from msgspec.structs import replace

from smallprint.cli.output import JsonOutput, ReadableOutput
from smallprint.report import (
    Answer,
    ConcernShare,
    Criterion,
    Diligence,
    Finding,
    Kind,
    LabelCell,
    LabelRow,
    Option,
    Passage,
    Practice,
    Reply,
    Report,
    Severity,
    Stance,
    Stated,
    Statement,
    Verdict,
)


def found(name, severity, quote, stance=Stance.RISK, **more):
    common = {"title": f"Title of {name}", "stance": stance, "severity": severity, "topic": "Data"}
    concern = ConcernShare(id=name, explanation=f"About {name}.", share=0.1, how_common="in 1 of 10 services", **common)
    return concern, Finding(concern=name, quote=quote, start=0, end=0, confidence=0.9, **common, **more)


def report_of(*pairs, **more):
    report = Report(
        verdict=Verdict.WARNING,
        reason=None,
        risk=0.8,
        threshold=0.5,
        summary="Sells your data",
        source="terms.html",
        kind=Kind.TERMS,
        language="en",
        what_was_read="Terms of Service",
        model="test",
        text="",
        concerns=tuple(concern for concern, _ in pairs),
        findings=tuple(finding for _, finding in pairs),
    )
    return replace(report, **more)


REPORT = report_of(
    found("sale", Severity.SEVERE, "sell it", lead_in="We may:", way_out=Passage(start=0, end=0, quote="Opt out.")),
    found("waiver", Severity.SERIOUS, "No suits " + "at all " * 30 + "whatsoever " + "at all " * 30 + "ever."),
    found("law", Severity.MINOR, "Our law applies."),
    found("export", Severity.MINOR, "You can export.", Stance.PROTECTION),
    answers=(
        Answer(
            question="Is it sold?", answer=Reply.YES, wording="Yes", stance=Stance.RISK, concern="sale", quote="sell it"
        ),
    ),
)


@pytest.fixture
def shown(capsys, monkeypatch):
    def show(report, columns=100, everything=False):
        monkeypatch.setenv("COLUMNS", str(columns))
        ReadableOutput(brief=False, everything=everything, many=False).show(report)
        return capsys.readouterr().out

    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return show


def test_the_summary_runs_from_the_verdict_to_the_protections(shown):
    text = shown(REPORT)
    parts = [
        "WARNING: YOUR ATTENTION REQUIRED",
        "Sells your data",
        "Read: Terms of Service",
        "Is it sold?  Yes",
        "“We may: … sell it”",
        "Title of sale",
        "in 1 of 10 services",
        "About sale.",
        "Way out: “Opt out.”",
        "Title of waiver",
        "1 minor",
        "In your favour",
        "Title of export",
    ]
    assert sorted(parts, key=text.index) == parts
    assert text.count("sell it") == 1


def test_minor_concerns_and_long_quotes_unfold_on_request(shown):
    folded, unfolded = shown(REPORT), shown(REPORT, everything=True)
    assert "[…]" in folded and "ever.”" in folded
    for detail in ("Our law applies.", "You can export.", "whatsoever"):
        assert detail in unfolded and detail not in folded


def test_lines_fit_a_narrow_terminal(shown):
    assert max(map(len, shown(REPORT, columns=50).splitlines())) <= 50


def test_cannot_tell_gives_its_reason_and_no_comforting_answers(shown):
    text = shown(replace(REPORT, verdict=Verdict.CANNOT_TELL, risk=None, reason="This is a recipe."))
    assert "CAN'T TELL" in text and "This is a recipe." in text
    assert "Is it sold?" not in text


def test_page_text_is_neither_markup_nor_terminal_commands(shown, capsys):
    hostile = "[bold]a[/red] :smile: \x1b[2J\x9b1m\x07\u202e\u2028"
    report = report_of(found("sale", Severity.SEVERE, hostile), source=hostile, what_was_read=hostile)
    text = shown(report)
    assert text.count("[bold]a[/red] :smile:") == 3
    JsonOutput().show(report)
    assert not set("\x1b\x9b\x07\u202e\u2028") & set(text + capsys.readouterr().out)


@pytest.mark.parametrize(("lines", "banners"), [(10, 2), (100, 1)])
def test_a_verdict_that_has_scrolled_off_the_terminal_is_repeated(shown, monkeypatch, lines, banners):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LINES", str(lines))
    assert shown(REPORT).count("WARNING") == banners


def test_the_privacy_label_lists_what_is_stated_and_unfolds_its_clauses(shown):
    yes, no, silent = (LabelCell(stated, stated) for stated in Stated)
    label = (
        LabelRow(group="Contact", data="Email address", first_party=yes, third_party=no),
        LabelRow(group="Contact", data="Postcode", first_party=silent, third_party=silent),
        LabelRow(group="Sign-in", data="Facebook sign-in", first_party=yes, third_party=None),
    )
    said = Practice(start=0, end=0, quote="We take it.", practice="yes", title="They do", performed=True, confidence=1)
    report = replace(REPORT, privacy_label=label, practices=(said,))
    text = shown(report)
    assert "by them\n    Email address; Facebook sign-in\n  Not collected by third parties\n    Email address\n" in text
    assert "Postcode" not in text and "We take it." not in text
    assert "We take it." in shown(report, everything=True)
    assert "Privacy label" not in shown(REPORT)


def statement_of(statement, *sentences):
    fields = {"verdict": Verdict.CANNOT_TELL, "risk": None, "reason": "Not terms.", "summary": "In one line"}
    return report_of(kind=Kind.MODERN_SLAVERY, statement=statement, due_diligence=sentences, **fields)


def test_a_statement_has_its_own_heading_then_problems_options_and_criteria(shown):
    criteria = (
        Criterion(id="approval", title="Approval", evidence=(Passage(start=0, end=0, quote="The board agreed."),)),
        Criterion(id="remediation", title="Remediation", evidence=()),
    )
    audit = Diligence(option=Option.AUDIT_SELF, title="Own audits", quote="We audit.", confidence=1, start=0, end=0)
    report = statement_of(Statement(options=(audit.option,), problems=("Words are split.",), criteria=criteria), audit)
    text = shown(report)
    parts = ["MODERN SLAVERY STATEMENT", "Words are split.", "Own audits", "“We audit.”", "Not found  Remediation"]
    assert sorted(parts, key=text.index) == parts
    assert "Covered    Approval" in text and "CAN'T TELL" not in text
    assert "The board agreed." not in text and "The board agreed." in shown(report, everything=True)


def test_an_unreadable_statement_gives_each_problem_once_and_no_answer(shown):
    problems = ("The pages are scans.", "Words are split.")
    text = shown(statement_of(Statement(options=(), problems=problems)))
    assert [text.count(problem) for problem in problems] == [1, 1]
    assert "No answer" in text and "suppliers" not in text


def test_statements_are_counted_apart_from_what_could_not_be_told(capsys):
    output = ReadableOutput(brief=True, everything=False, many=True)
    output.show(statement_of(Statement(options=(Option.NO,))))
    output.finish(Counter([Verdict.CANNOT_TELL, Verdict.WARNING]), 0)
    text = capsys.readouterr().out
    assert "2 inputs: 1 WARNING, 1 modern slavery statement" in text and "CAN'T TELL" not in text
