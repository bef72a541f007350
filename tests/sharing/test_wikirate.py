import pytest

from smallprint.errors import InputError
from smallprint.report import Criterion, Diligence, Kind, Option, Passage, Report, Statement, Verdict
from smallprint.sharing.csv_summary import summary_row
from smallprint.sharing.wikirate import Subject, import_row

SUBJECT = Subject("Acme", 2020, "https://acme.test/statement")


def sentence(option, quote, confidence=0.9, **more):
    return Diligence(
        option=option, title=f"Title of {option}", quote=quote, confidence=confidence, start=0, end=0, **more
    )


def report_of(*sentences, **statement):
    options = tuple(dict.fromkeys(each.option for each in sentences)) or (Option.NO,)
    return Report(
        verdict=Verdict.CANNOT_TELL,
        reason="This is a modern slavery statement.",
        risk=None,
        threshold=0.5,
        summary="In one line",
        source="statement.pdf",
        kind=Kind.MODERN_SLAVERY,
        language="en",
        what_was_read="Statement",
        model="test",
        text="",
        due_diligence=sentences,
        statement=Statement(**{"options": options, **statement}),
    )


REPORT = report_of(
    sentence(Option.AUDIT_SELF, "We may audit.", 0.6),
    sentence(Option.AUDIT_SELF, "audited\nten mills", lead_in="We have:"),
    sentence(Option.VISIT_INDEPENDENT, "An agency visits."),
    criteria=(
        Criterion(id="approval", title="Approval", evidence=(Passage(start=0, end=0, quote="The board agreed."),)),
        Criterion(id="remediation", title="Remediation", evidence=()),
    ),
)


def test_a_row_has_the_exact_values_and_quotes_the_evidence_for_each():
    row = import_row(SUBJECT, REPORT)
    assert row.metric == "Walk Free+MSA risk management (revised)"
    assert row.value == "Audits of suppliers (self- reporting);On-site visits (independent)"
    assert row.comment.splitlines()[:3] == [
        "Audits of suppliers (self- reporting): “We have: … audited ten mills”",
        "Audits of suppliers (self- reporting): “We may audit.”",
        "On-site visits (independent): “An agency visits.”",
    ]


def test_no_is_written_only_for_a_text_that_could_be_read():
    assert import_row(SUBJECT, report_of()).value == "No"
    with pytest.raises(InputError, match="Pages are scanned"):
        import_row(SUBJECT, report_of(options=(), problems=("Pages are scanned.",)))


def test_what_was_found_in_a_damaged_text_is_written_with_the_problem():
    row = import_row(SUBJECT, report_of(sentence(Option.IN_DEVELOPMENT, "We will."), problems=("Words are split.",)))
    assert row.value == "In Development" and "Words are split." in row.comment


def test_a_comment_fits_a_cell_and_holds_no_markup():
    quotes = [f"{number} {{{{{{nest}}}} [[link]] <b> " + "<a" * 3000 for number in range(9)]
    report = report_of(*(sentence(option, quote) for option in list(Option)[:5] for quote in quotes))
    comment = import_row(SUBJECT, report).comment
    assert len(comment) < 32_767
    assert not [markup for markup in ("{{", "[[", "<b") if markup in comment]


def test_the_spreadsheet_summary_gives_the_same_answer():
    row = summary_row(REPORT)
    assert row["due_diligence"] == import_row(SUBJECT, REPORT).value
    assert (row["criteria_found"], row["criteria_not_found"]) == ("Approval", "Remediation")
