import pytest

from smallprint.analysis.changes.wording.pair import WordingPair
from smallprint.analysis.changes.wording.rules import rulings
from smallprint.analysis.changes.wording.words import Wording


def notes(before: str, after: str) -> list[str]:
    return [ruling.note for ruling in rulings(WordingPair(Wording(before), Wording(after)))]


@pytest.mark.parametrize(
    ("before", "after", "note"),
    [
        ("The fee is $10.", "The fee is $100.", "An amount changed from “$10” to “$100”"),
        ("The fee is $10.", "The fee is €10.", "An amount changed from “$10” to “€10”"),
        ("We keep 15% of it.", "We keep half of it.", "An amount changed from “15%” to “half”"),
        ("Pay in thirty (30) days.", "Pay in 90 days.", "A period changed from “thirty (30) days” to “90 days”"),
        ("Pay in 10 days.", "Pay in 10 business days.", "A period changed from “10 days” to “10 business days”"),
        ("We bill monthly.", "We bill annually.", "A period changed from “monthly” to “annually”"),
        ("We keep logs.", "We keep logs for 6 years.", "A period was added: “6 years”"),
        ("We keep logs for a year.", "We keep logs.", "A period was removed: “a year”"),
        ("Pay $5 now and $9 later.", "Pay $9 now and $5 later.", "An amount changed from “$5” to “$9”"),
        ("We keep it at most 30 days.", "We keep it at least 30 days.", "A period has the opposite limit"),
        ("We give 10% off.", "We give up to 10% off.", "An amount gained a limit"),
        ("Orders close at 5 pm.", "Orders close at 5 am.", "A time changed from “5 pm” to “5 am”"),
        ("Opt out by 1 March 2026.", "Opt out by 1 January 2026.", "A date changed from “March” to “January”"),
        ("Fees rise in May.", "Fees rise in Sept.", "A date changed from “May” to “Sept”"),
        ("Parcels leave on Monday.", "Parcels leave on Friday.", "A date changed from “Monday” to “Friday”"),
        (
            "We keep logs for 30 days and backups for 90 days.",
            "We store logs for 90 days and backups for 30 days.",
            "A period changed from “30 days” to “90 days”",
        ),
        ("You may opt in to marketing.", "You may opt out of marketing.", "“in to” became “out of”"),
        ("We move data to the EU.", "We move data from the EU.", "“to” became “from”"),
        ("Notice is given by you.", "Notice is given to you.", "“by” became “to”"),
        ("Users under 18 cannot join.", "Users under 16 cannot join.", "An age changed from “18” to “16”"),
        ("We sell your data.", "We don’t sell your data.", "A negation was added"),
        ("We do not sell your data.", "We still sell your data.", "A negation was removed"),
        ("We do not sell your data.", "We sell your anonymous data.", "A negation was removed"),
        ("We do not sell your data.", "We may sell your data unless you opt out.", "A negation was removed"),
        ("Scraping is permitted.", "Scraping is prohibited.", "A negation was added"),
        ("Fees are refundable.", "Fees are non-refundable.", "A negation was added"),
        ("We may leave with notice.", "We may leave without notice.", "A negation was added"),
        ("We sell names but do not share photos.", "We do not sell names but share photos.", "A negation was added"),
        ("We will tell you.", "We may tell you.", "“will” became “may”"),
        ("We will not tell you.", "We may not tell you.", "“will not” became “may not”"),
        ("We will delete it.", "We will try to delete it.", "“will” became “will try to”"),
        ("We will write and may call.", "We may write and will call.", "“will” became “may”"),
        ("We encrypt your files.", "We may encrypt your files.", "“may” was added"),
        ("You need not pay.", "You must not pay.", "“need not” became “must not”"),
        ("We collect your email.", "We collect your email for marketing.", "A purpose was added: “for marketing”"),
        ("We use it to bill you.", "We use it to bill you and to draw maps.", "A purpose was added: “to draw maps”"),
        ("We use it for tax and support.", "We use it for tax, hiring and support.", "A purpose was added: “hiring”"),
        ("You pay us.", "We pay you.", "The parties changed places"),
        ("Acme will pay the Customer.", "The Customer will pay Acme.", "The parties changed places"),
        ("It ends at our discretion.", "It ends at your discretion.", "The parties changed places"),
        ("You are liable to us for losses.", "We are liable to you for any loss.", "The parties changed places"),
        ("You will repay all our costs.", "We shall repay any of your costs.", "The parties changed places"),
        ("Send a passport or a bill.", "Send a passport and a bill.", "“or” became “and”"),
        ("Send a passport and/or a bill.", "Send a passport and a bill.", "“and/or” became “and”"),
    ],
)
def test_a_change_that_is_never_cosmetic_gets_a_note(before: str, after: str, note: str) -> None:
    assert note in notes(before, after)
    assert notes(after, before) or "purpose" in note


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Pay within thirty (30) days.", "Pay no later than 30 days."),
        ("We keep it for a year.", "We keep it for twelve months."),
        ("You have two weeks.", "You have 14 days."),
        ("The cap is one thousand dollars ($1,000).", "The cap is US$1000.00."),
        ("Users under 18 cannot join.", "Users younger than eighteen years of age may not join."),
        ("You must be 18 to join.", "You must be at least 18 to join."),
        ("We keep logs for 30 days and backups for 90 days.", "We keep backups for 90 days and logs for 30 days."),
        ("You shall pay.", "You must pay."),
        ("We shall tell you.", "We'll tell you."),
        ("We reserve the right to leave.", "We may leave."),
        ("We do not sell it.", "We don't sell it."),
        ("We will never sell it.", "We will at no time sell it."),
        ("Scraping is not permitted.", "Scraping is prohibited."),
        ("Fees are not refundable.", "Fees are non-refundable."),
        ("We do not share it without consent.", "We share it only with consent."),
        ("We use it for advertising.", "We use it for marketing purposes."),
        ("3. See Section 12.", "4. See Section 14."),
        ("We will notify you.", "You will be notified by us."),
        ("We may email you.", "We may send you emails."),
        ("This is between you and Acme.", "This is between Acme and you."),
        ("Acme may end it.", "We may end it."),
        ("We may suspend and/or end it.", "We may suspend or end it."),
    ],
)
def test_equivalents_are_seen_through(one: str, other: str) -> None:
    assert notes(one, other) == notes(other, one) == []
