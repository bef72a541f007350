import pytest

from smallprint.analysis.statements.diligence import DiligenceReader
from smallprint.bundle import bundled
from smallprint.reading.document import Clause


@pytest.fixture(scope="module")
def reader():
    return DiligenceReader(bundled("models"))


def options(reader, text, lead_in=""):
    return {found.option for found in reader.read([Clause(text, 0, len(text), lead_in)])}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Our procurement team regularly audits our packaging suppliers.", {"audit_self"}),
        ("All tea suppliers complete a questionnaire each year.", {"audit_self"}),
        ("Our garment suppliers are audited each year by independent third-party auditors.", {"audit_independent"}),
        ("Our buyers regularly visit the factories of our suppliers.", {"visit_self"}),
        (
            "Independent auditors conduct on-site audits and inspections of supplier factories.",
            {"audit_independent", "visit_independent"},
        ),
        ("Next year we plan to start auditing our cotton suppliers.", {"in_development"}),
        ("We would like to audit our cotton suppliers.", {"in_development"}),
        ("We will continue to audit our timber suppliers regularly.", {"audit_self"}),
        ("Instead of visits, all our suppliers complete a questionnaire each year.", {"audit_self"}),
        ("We regularly au dit our sup pliers.", {"audit_self"}),
    ],
)
def test_a_sentence_shows_who_watches_and_how(reader, text, wanted):
    assert options(reader, text) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "Under these terms we reserve the right to audit any supplier.",
        "We do not currently audit or visit our suppliers.",
        "None of our suppliers has been audited.",
        "We were unable to visit our suppliers this year.",
        "We rely on contracts rather than supplier audits.",
        "We have decided against auditing our suppliers.",
        "Our annual accounts are audited by an external firm.",
        "The Audit Committee approved this statement.",
        "Our own warehouses are audited by our customers.",
        "We train our staff to spot the signs of slavery.",
    ],
)
def test_a_right_a_denial_or_another_kind_of_audit_shows_nothing(reader, text):
    assert options(reader, text) == set()


def test_a_list_item_is_a_plan_or_a_practice_by_its_lead_in(reader):
    item = "audit our largest suppliers;"
    assert options(reader, item, "Next year we will:") == {"in_development"}
    assert options(reader, item, "Every year we:") == {"audit_self"}


def test_evidence_points_to_its_clause(reader):
    text = "We regularly audit our suppliers."
    [found] = reader.read([Clause("We sell tea.", 0, 12), Clause(text, 13, 13 + len(text))])
    assert (found.start, found.end, found.quote) == (13, 13 + len(text), text)


def test_no_clauses_show_nothing(reader):
    assert reader.read([]) == []
