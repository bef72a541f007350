"""Whole comparisons, with the shipped models."""

import pytest

from smallprint.analysis import Scanner
from smallprint.analysis.changes import Comparer
from smallprint.comparison import ChangeKind, Comparison, Effect
from smallprint.reading import Page, read_html, read_text
from smallprint.sides import SideError

BASE = (
    "These terms govern your use of the Lantern app.\n\n"
    "You must keep your password secret.\n\n"
    "The app shows the tides for the harbour that you choose.\n\n"
)
TITLED_AND_LISTED = f"Lantern Terms\n\n2026-01-12\n\nWelcome aboard\n\n{BASE}We collect:\n\nName\n\nTown\n\n"
ARBITRATION = "Any dispute between you and us must be resolved by binding arbitration, and not in court."
NO_SALE = "We do not sell your personal data."


@pytest.fixture(scope="module")
def comparer():
    return Comparer(Scanner())


@pytest.fixture
def compare(comparer):
    def run(before: str | Page, after: str | Page) -> Comparison:
        pages = [
            side if isinstance(side, Page) else read_html(side) if side.startswith("<") else read_text(side)
            for side in (before, after)
        ]
        return comparer.compare(*pages, sources=("old", "new"))

    return run


def table(*rows: str) -> str:
    cells = ("".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def listed(lead: str, *items: str) -> str:
    return f"<p>{lead}</p><ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"Last updated: 3 March 2025\n\n{BASE}", f"Last updated: January 12, 2026\n\n{BASE}"),
        (BASE, f"Effective date:\n\n2026-01-12\n\n{BASE}"),
        (
            BASE + "This Lantern Policy is effective as of May 1, 2024.",
            BASE + "This Lantern Policy is effective as of 2 June 2025.",
        ),
        (BASE + "© 2024 Lantern Ltd.", BASE + "© 2025 Lantern Ltd."),
        ("4.1 Fees are set out in Section 7.2(a).", "5.3 Fees are set out in Section 9.1(c)."),
        ("<h2>3. Fees</h2><p>Fees are due monthly.</p>", "<h2>IV. Fees</h2><p>Fees are due monthly.</p>"),
        ('We don\'t keep "drafts" - ever.', "WE DON’T KEEP “DRAFTS” — EVER."),
        ("Read more at https://lantern.example/a today.", "Read more at https://lantern.example/b?c=1 today."),
        ("Read more at www.lantern.co.uk/a today.", "Read more at https://help.lantern.example/b today."),
        (BASE, BASE + BASE),
        (TITLED_AND_LISTED, TITLED_AND_LISTED * 2),
        (BASE, BASE.replace("\n\n", " ")),
        (
            "We collect: (a) your name; (b) your town; (c) your boat.",
            listed("We collect:", "your name", "your town", "your boat"),
        ),
        (listed("We collect:", "Name", "Town", "Boat"), listed("We collect:", "Boat", "Name", "Town")),
        (listed("We collect:", "Name", "Town", "Boat"), "We collect:\n\nName\n\nTown\n\nBoat"),
        (table("Data|Sold", "Town|No", "Boat|Yes"), table("Data|Sold", "Boat|Yes", "Town|No")),
        (table("Data|Sold", "Town|No", "Boat|Yes"), "Data\n\nSold\n\nTown\n\nNo\n\nBoat\n\nYes"),
        (
            f"<main><p>{BASE}</p><p>Our office is in the old lighthouse.</p></main>",
            f"<main><p>{BASE}</p></main><footer><p>Our office is in the old lighthouse.</p></footer>",
        ),
    ],
)
def test_looks_are_no_change(compare, before, after):
    comparison = compare(before, after)
    assert (comparison.material, comparison.changes, comparison.summary) == (False, (), "No change in meaning")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("We will tell you.", "We may tell you."),
        ("Refunds allowed", "Cancellation forbidden"),
        ("$10", "$100"),
        ("9.99 a month, billed yearly.", "19.99 a month, billed yearly."),
        ("The fee is $1.50.", "The fee is $150."),
        ("You must be 13+ to join.", "You must be 16+ to join."),
        ("Effective March 1, 2026, the fee doubles.", "Effective January 1, 2026, the fee doubles."),
        ("You must opt out by:\n\n1 March 2026", "You must opt out by:\n\n1 January 2026"),
        ("You have thirty (30) days.", "You have thirty (10) days."),
        ("Write to help@lantern.example.", "Write to legal@lantern.example."),
        ("The rules are at https://lantern.example/rules.", "The rules are at https://tribunal.example/rules."),
        ("You pay us for the repair.", "We pay you for the repair."),
        ("We may end it if you are late and rude.", "We may end it if you are late or rude."),
        ("Write to 4 Quay Road, Cork.", "Write to 9 Quay Road, Cork."),
        ("We rely on Article 6(1)(a) GDPR.", "We rely on Article 6(1)(f) GDPR."),
        ("Sections 4 and 7 survive.", "Sections 4, 5 and 7 survive."),
        (f"<h2>Refunds within 30 days</h2><p>{BASE}</p>", f"<h2>Refunds within 7 days</h2><p>{BASE}</p>"),
        (table("Plan|Price", "Basic|5", "Plus|9"), table("Plan|Price", "Basic|9", "Plus|5")),
        (table("Plan|Price", "Basic|5.00", "Plus|9.00"), table("Plan|Price", "Basic|7.00", "Plus|9.00")),
        (table("Data|Sold", "Town|✗", "Boat|✓"), table("Data|Sold", "Town|✓", "Boat|✓")),
        ("Town\n\nNo\n\nYes\n\nBoat\n\nYes\n\nNo", "Town\n\nYes\n\nNo\n\nBoat\n\nYes\n\nNo"),
        (
            "Maps\n\nConsent\n\nAds\n\nConsent\n\nLogs\n\nContract\n\nBills\n\nContract",
            "Maps\n\nConsent\n\nAds\n\nContract\n\nLogs\n\nContract\n\nBills\n\nContract",
        ),
        (
            listed("We collect:", "Name", "Town") + listed("We share:", "Name"),
            listed("We collect:", "Name", "Town") + listed("We share:", "Name", "Town"),
        ),
        (
            "We will never:\n\nRead your notes.\n\nPublish your route.\n\nWe may:\n\nSend you tide alerts.",
            "We will never:\n\nRead your notes.\n\nWe may:\n\nSend you tide alerts.\n\nPublish your route.",
        ),
        (
            "Basic is for one boat. The fee is $5. It has maps.\n\nPlus is for fleets. The fee is $9. It has alerts.",
            "Basic is for one boat. The fee is $9. It has maps.\n\nPlus is for fleets. The fee is $5. It has alerts.",
        ),
        (
            f"<main><p>{BASE}</p><p>Moorings cost $5.</p></main>",
            f"<main><p>{BASE}</p></main><nav>Moorings cost $9.</nav>",
        ),
        (f"<h2>Lantern rules for Korea</h2><p>{BASE}</p>", f"<h2>Lantern rules for Korea 환불 불가</h2><p>{BASE}</p>"),
        (f"{BASE}Our agent in Athens is Φάρος.", f"{BASE}Our agent in Athens is Λιμάνι."),
        ("हम आपका डेटा बेचते हैं।", "हम आपका डेटा बचाते हैं।"),
    ],
)
def test_small_edits_of_substance_are_material_in_both_directions(compare, before, after):
    assert compare(before, after).material
    assert compare(after, before).material


def test_a_new_risk_is_worse_and_comes_first(compare):
    comparison = compare(BASE, f"The app now has a night mode.\n\n{BASE}{ARBITRATION}")
    first, second = comparison.changes
    assert (first.kind, first.effect, first.after.quote) == (ChangeKind.ADDED, Effect.WORSE, ARBITRATION)
    assert "forced-arbitration" in [concern.id for concern in first.gained]
    assert second.effect is Effect.NEUTRAL
    assert comparison.summary == "1 change for the worse"


def test_a_dropped_risk_is_better_and_a_dropped_protection_worse(compare):
    assert compare(BASE + ARBITRATION, BASE).summary == "1 change for the better"
    assert compare(BASE + NO_SALE, BASE).summary == "1 change for the worse"


def test_a_new_section_is_a_few_rows_and_its_risk_has_its_own(compare):
    filler = [f"Buoy {number} marks the channel for visiting boats." for number in range(100, 130)]
    changes = compare(BASE, BASE + "\n\n".join([*filler[:15], ARBITRATION, *filler[15:]])).changes
    assert len(changes) == 3
    assert changes[0].after.quote == ARBITRATION


def test_a_changed_lead_in_is_one_change_however_long_its_list(compare):
    items = [f"paint buoy {number} green" for number in range(100, 120)]
    (change,) = compare(listed("Visitors are forbidden to:", *items), listed("You can:", *items)).changes
    assert (change.before.quote, change.after.quote) == ("Visitors are forbidden to:", "You can:")


def test_an_item_is_weighed_under_its_new_lead_in(compare):
    items = ("sell your personal data to advertisers", "paint your boat")
    first = compare(listed("We will never:", *items), listed("We may:", *items)).changes[0]
    assert (first.effect, first.after_lead_in, first.after.quote) == (Effect.WORSE, "We may:", items[0])


def test_a_changed_cell_names_its_row_and_column(compare):
    (change,) = compare(table("Plan|Price", "Basic|$5", "Plus|$9"), table("Plan|Price", "Basic|$7", "Plus|$9")).changes
    assert (change.after_lead_in, change.before.quote, change.after.quote) == ("Basic · Price:", "$5", "$7")


def test_two_versions_in_another_language_differ_by_their_wording(compare):
    french = "Nous conservons vos données personnelles pendant {} après la fermeture de votre compte."
    comparison = compare(french.format("deux ans"), french.format("dix ans"))
    assert [change.effect for change in comparison.changes] == [Effect.NEUTRAL]
    assert not comparison.is_translation
    assert "only in English" in comparison.summary


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (read_text(" "), "no text"),
        (read_text("* * *"), "no text"),
        (Page(read_text(BASE).blocks, unread="Page 2 is a scan."), "Page 2 is a scan"),
        (read_text("tide " * 200_001), "over the limit"),
    ],
)
def test_a_side_that_was_not_read_in_full_is_refused(compare, page, cause):
    with pytest.raises(SideError, match=cause) as refusal:
        compare(BASE, page)
    assert refusal.value.side == "after"


def test_rewordings_past_the_models_share_are_still_shown_and_highlighted(compare):
    names = [f"{first}{second}ora" for first in "BCDFGHK" for second in "aeiou"]
    clause = "The {} harbour keeps a record of each visiting boat, its crew and its cargo, in the office for {} days."
    before, after = (" ".join(clause.format(name, days) for name in names) for days in (30, 90))
    changes = compare(before, after).changes
    assert len(changes) == len(names)
    for change in changes:
        assert any("90" in change.after.quote[pair.after.start : pair.after.end] for pair in change.phrases)
