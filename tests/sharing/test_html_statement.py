import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from smallprint.report import Criterion, Diligence, Kind, Option, Passage, Report, Statement, Verdict
from smallprint.sharing.html_report import report_html

AUDIT, APPROVAL = "An outside firm audits our <b>mills</b>.", "The board approved this statement."
TEXT = f"{AUDIT}\n{APPROVAL}"
PROBLEM = "Two pages are scans without text."
APPROVED = Passage(start=TEXT.index(APPROVAL), end=len(TEXT), quote=APPROVAL)
CRITERIA = (
    Criterion(id="approval", title="Approval", evidence=(APPROVED,)),
    Criterion(id="remediation", title="Remediation", evidence=()),
)
REPORT = Report(
    verdict=Verdict.CANNOT_TELL,
    reason="This is a modern slavery statement.",
    risk=None,
    threshold=0.5,
    summary="Independent audits of suppliers",
    source="statement.txt",
    kind=Kind.MODERN_SLAVERY,
    language="en",
    what_was_read="Modern slavery statement",
    model="sample",
    text=TEXT,
    due_diligence=(
        Diligence(start=0, end=len(AUDIT), quote=AUDIT, option=Option.AUDIT_INDEPENDENT, title="Audits", confidence=1),
    ),
    statement=Statement(options=(Option.AUDIT_INDEPENDENT,), criteria=CRITERIA),
)


def saved(report):
    return BeautifulSoup(report_html([report]), "lxml").body


def test_a_saved_statement_has_its_own_heading_and_leads_to_its_evidence():
    page = saved(REPORT)
    assert page.select_one(".headline").get_text() == "MODERN SLAVERY STATEMENT"
    assert page.select_one(".why").get_text() == REPORT.summary
    targets = {link["href"]: page.select_one(link["href"]) for link in page.select("a")}
    assert None not in targets.values()
    assert [target.get_text() for target in targets.values() if target.name == "mark"] == [AUDIT, APPROVAL]
    assert [reply.get_text() for reply in page.select(".reply")] == ["Covered", "Not found"]
    assert "model-labelled" in page.get_text()


@pytest.mark.parametrize(
    ("statement", "answer"),
    [
        (Statement(options=(Option.NO,)), "None found"),
        (Statement(options=(Option.NO,), problems=(PROBLEM,)), "None found"),
        (Statement(options=(), problems=(PROBLEM,)), "No answer"),
    ],
)
def test_the_saved_report_gives_the_statements_own_answer(statement, answer):
    page = saved(replace(REPORT, due_diligence=(), statement=statement))
    assert page.select_one(".source strong").get_text() == answer
    assert ("No answer" in page.get_text()) == (answer == "No answer")
    assert (PROBLEM in page.section.get_text()) == bool(statement.problems)
