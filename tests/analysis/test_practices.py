import math
import shutil

import pytest

from smallprint.analysis import Scanner
from smallprint.analysis.practices import UNNAMED_LOGIT, PracticeReader
from smallprint.bundle import bundled
from smallprint.inference.folder import ModelFolder
from smallprint.reading import build_document, read_html, read_text
from smallprint.reading.clauses import split_clauses
from smallprint.report import Stated

PHONE, EMAIL, PLACE = "Contact_Phone_Number_1stParty", "Contact_E_Mail_Address_1stParty", "Location_1stParty"
POLICY = """Privacy Policy

This policy explains how we handle your personal data when you use our app.
We collect your email address when you create an account. We never collect your phone number.
Our advertising partners use cookies to collect information about your visits.
We may sell your personal data to advertisers.
We keep your personal data for as long as your account is open, and you may ask us to delete it at any time.
"""


@pytest.fixture(scope="module")
def reader():
    return PracticeReader(ModelFolder(bundled("models") / "practices"))


def claims(reader, page):
    document = build_document(read_text(page) if isinstance(page, str) else page)
    return {(p.practice, p.performed) for p in reader.read(document, split_clauses(document))}


@pytest.mark.parametrize(
    "sentence",
    [
        "We never collect your phone number.",
        "WE DO NOT COLLECT YOUR PHONE NUMBER.",
        "We won’t ever ask you for your telephone number.",
        "Your phone number is not stored by us.",
        "No phone numbers are collected.",
        "At no time do we record your mobile number.",
        "The app does not, at any point, access your phone number.",
        "We collect no phone numbers.",
        "We do not collect:\n- your name\n- your phone number",
        "We do not collect any of the following.\n- your name\n- your phone number",
        "We do not collect or sell your phone number.",
    ],
)
def test_a_plain_denial_shows_as_not_collected(reader, sentence):
    assert claims(reader, sentence) == {(PHONE, False)}


@pytest.mark.parametrize(
    "sentence",
    [
        "We collect your email address but never your phone number.",
        "We collect your email address, not your phone number.",
        "We do not collect your phone number, but we do store your email address.",
        "Although we never ask for your phone number, we collect your email address.",
        "We collect your email address and do not store your phone number.",
        "We collect your email address and never ask for your phone number.",
        "We store your email address; your phone number is never collected.",
        "We collect your email address and your phone number is not stored.",
    ],
)
def test_one_sentence_can_say_yes_and_no(reader, sentence):
    assert claims(reader, sentence) == {(EMAIL, True), (PHONE, False)}


@pytest.mark.parametrize(
    "sentence",
    [
        "We do not collect your location unless you turn on maps.",
        "We do not collect your location without your consent.",
        "We do not knowingly collect the location of children.",
        "Your location is never sold.",
        "We do not currently sell your location.",
        "We will never:\n- sell your location",
        "We do not sell your location.",
        "We do not use your location for marketing.",
        "If you do not share your location, the map stays empty.",
        "We collect data including but not limited to your location.",
        "We not only collect your location, we keep it.",
    ],
)
def test_a_narrow_or_seeming_denial_is_no_comfort(reader, sentence):
    assert all(performed for _, performed in claims(reader, sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "You must keep your password secret.",
        "You must be 16 years of age to use the service.",
        "We do not accept removal requests by telephone.",
        "Follow us on Facebook.",
        "Do you collect my location?",
    ],
)
def test_naming_data_is_not_collecting_it(reader, sentence):
    assert claims(reader, sentence) == set()


@pytest.mark.parametrize(
    "sentence",
    [
        "Your phone number is never shared.",
        "We will not give your phone number to anyone.",
        "We do not disclose your phone number.",
        "We share your email address with advertisers, but not your phone number.",
    ],
)
def test_a_promise_not_to_share_does_not_deny_collecting(reader, sentence):
    assert (PHONE, False) not in claims(reader, sentence)


def test_data_given_to_advertisers_is_collected_by_third_parties(reader):
    sentence = "We share your email address with advertisers, but not your phone number."
    assert claims(reader, sentence) == {
        ("Contact_E_Mail_Address_3rdParty", True),
        ("Contact_Phone_Number_3rdParty", False),
    }


def test_the_parties_are_told_apart(reader):
    assert claims(reader, "Ad networks may collect your IP address.") == {("Identifier_IP_Address_3rdParty", True)}


def test_a_non_precise_location_is_not_a_precise_one(reader):
    assert ("Location_GPS_1stParty", True) not in claims(reader, "We collect your non-precise location.")


def test_a_table_row_that_says_no_is_not_collected(reader):
    table = """<table><tr><th>Category</th><th>Examples</th><th>Collected</th></tr>
    <tr><td>Geolocation data</td><td>The location of your device</td><td>No</td></tr>
    <tr><td>Email address</td><td>The one that you sign up with</td><td>Yes</td></tr></table>"""
    assert claims(reader, read_html(table)) == {(PLACE, False), (EMAIL, True)}


def test_word_weights_add_up_to_the_decision(reader):
    text = "When you register, we collect your name and e-mail address."
    weights = reader.weights(text, EMAIL)
    assert all(text[weight.start : weight.end] == weight.phrase for weight in weights)
    logit = UNNAMED_LOGIT + sum(weight.weight for weight in weights)
    assert 1 / (1 + math.exp(-logit)) == pytest.approx(reader.confidence(text, EMAIL), abs=1e-4)


def test_the_name_of_the_data_counts_for_even_a_rare_practice(reader):
    weights = reader.weights("Our partners may collect your gender.", "Demographic_Gender_3rdParty")
    assert max(weights, key=lambda weight: weight.weight).phrase == "gender"


def test_the_label_sums_up_the_evidence_and_the_verdict_does_without_it(tmp_path):
    report = Scanner().scan(read_text(POLICY), source="policy")
    cells = {
        cell.practice: cell.stated
        for row in report.privacy_label
        for cell in (row.first_party, row.third_party)
        if cell
    }
    assert len(cells) == 58
    assert (cells[EMAIL], cells[PHONE], cells[PLACE]) == (Stated.YES, Stated.NO, Stated.NOT_STATED)
    assert all(report.text[p.start : p.end] == p.quote for p in report.practices)

    shutil.copytree(bundled("models"), tmp_path, ignore=shutil.ignore_patterns("practices"), dirs_exist_ok=True)
    bare = Scanner(tmp_path).scan(read_text(POLICY), source="policy")
    assert (bare.practices, bare.privacy_label) == ((), ())
    assert (bare.verdict, bare.risk, bare.findings) == (report.verdict, report.risk, report.findings)
