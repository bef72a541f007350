"""None of these pages is in the model's training data."""

import pytest

from smallprint.analysis.recognition import Recogniser
from smallprint.bundle import bundled
from smallprint.inference.folder import ModelFolder
from smallprint.reading import Block, build_document, read_blocks, read_html, read_text

TERMS = """By using Kettle you agree to these terms. You must not resell the service or use it to break the law.
We may suspend your account if you do. The service is provided as is, and we are not liable for indirect losses.
You may cancel at any time. These terms are governed by the laws of Ireland."""
PRIVACY = """We collect your name, your email address and the pages that you view. We use this information to run your
account. We do not sell your personal data. We share it only with the company that hosts our servers, and we delete it
ninety days after you leave. You have the right to access or correct your personal data."""
GERMAN = """Wir dürfen Ihre personenbezogenen Daten jederzeit an Dritte verkaufen. Sie verzichten auf das Recht,
vor einem ordentlichen Gericht zu klagen, und wir können Ihr Konto ohne Angabe von Gründen sperren."""
FOOTER = "<footer><a href=/terms>Terms of Service</a> <a href=/privacy>Privacy Policy</a></footer>"

NOT_POLICIES = {
    "article": "<h1>Bank under fire for new terms</h1><p>Customers reacted angrily on Friday after the bank said that "
    "it would share their spending data with advertisers. Its revised privacy policy was first reported by a consumer "
    "group, whose director called the clause outrageous. A spokesman said that people could opt out.</p>",
    "wall": "<h1>Hold on</h1><p>We need to verify that you are not a robot before you can access our terms of service. "
    "Please enable JavaScript and cookies, then reload.</p>",
    "shell": "<title>Privacy Policy</title><div id=root></div><noscript>Enable JavaScript.</noscript>",
    "cookie prompt": "<p>We use cookies to give you the best experience and to measure our ads. By clicking Accept all "
    "you consent to this.</p><button>Accept all</button>",
    "sign-up": "<h1>Join us</h1><p>By signing up you agree to our <a href=/t>Terms of Use</a> and "
    "<a href=/p>Privacy Policy</a>.</p>",
    "recipe": "<p>Soak the beans overnight. Fry an onion gently in oil, add the beans and simmer them for an hour.</p>",
}
HUBS = {
    "links": "<h1>Legal</h1><ul><li><a href=/t>Terms of Service</a><li><a href=/p>Privacy Policy</a></ul>",
    "cards": "<h1>Our policies</h1><h2><a href=/t>Terms of Use</a></h2><p>Find out about the rules for our apps.</p>"
    "<h2><a href=/p>Privacy Notice</a></h2><p>Learn how we collect and use your personal information.</p>",
    "download": "<h1>Terms of Sale</h1><p>Orders are subject to terms that limit our liability.</p>"
    "<p><a href=/t.pdf>Terms of Sale (PDF)</a></p>",
    "teaser": f"<h1>Privacy</h1><p>{PRIVACY}</p><p><a href=/full>Read the full privacy policy</a></p>",
}


@pytest.fixture(scope="module")
def recognise():
    recogniser = Recogniser(ModelFolder(bundled("models") / "kind"))
    return lambda page: recogniser.recognise(page, build_document(page))


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("terms", TERMS),
        ("privacy", PRIVACY),
        ("terms", "We may terminate your account without notice. You waive the right to join a class action."),
        ("privacy", "We may sell your personal information to third parties."),
        ("terms", f"{TERMS} This is the entire agreement. See also our full privacy policy."),
    ],
    ids=["terms", "privacy", "two clauses", "one clause", "pointing to another policy"],
)
def test_a_short_policy_or_a_few_clauses_can_be_judged(recognise, kind, text):
    recognition = recognise(read_text(text))
    assert (recognition.kind, recognition.language, recognition.reason) == (kind, "en", None)


@pytest.mark.parametrize("name", NOT_POLICIES)
def test_other_pages_are_not_judged(recognise, name):
    recognition = recognise(read_html(NOT_POLICIES[name] + FOOTER))
    assert (recognition.kind, recognition.is_hub) == ("other", False)
    assert "scan" in recognition.reason


@pytest.mark.parametrize("name", HUBS)
def test_a_page_that_only_points_to_the_terms_is_a_hub(recognise, name):
    recognition = recognise(read_html(HUBS[name]))
    assert recognition.is_hub
    assert "only points" in recognition.reason


def test_a_modern_slavery_statement_is_named_and_not_judged(recognise):
    statement = """This statement is made under section 54 of the Modern Slavery Act 2015. We audit our suppliers and
    train our staff to find slavery and human trafficking in our supply chains. It was approved by the board."""
    recognition = recognise(read_text(statement))
    assert recognition.kind == "modern_slavery"
    assert "modern slavery statement" in recognition.reason


@pytest.mark.parametrize(
    ("language", "name", "text"),
    [("de", "German", GERMAN), ("ja", "Japanese", "当社は、お客様の個人情報を第三者に提供することがあります。")],
)
def test_another_language_is_named_and_not_judged(recognise, language, name, text):
    recognition = recognise(read_text(text))
    assert recognition.language == language
    assert recognition.reason.startswith(f"This is in {name}")


def test_a_substantial_part_in_another_language_stops_the_verdict(recognise):
    recognition = recognise(read_text(f"{TERMS}\n\n{PRIVACY}\n\n{GERMAN}"))
    assert recognition.language == "en"
    assert recognition.reason.startswith("Part of this is in German")


def test_a_foreign_address_does_not(recognise):
    address = "Kessel Gesellschaft mbH, Große Bleichen 12, 20354 Hamburg, Deutschland"
    assert recognise(read_text(f"{PRIVACY}\n\n{address}")).reason is None


def test_a_policy_that_was_not_read_in_full_is_not_judged(recognise):
    assert recognise(read_blocks([Block(TERMS)], unread="A frame was closed.")).reason == "A frame was closed."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            f"KETTLE TERMS OF SERVICE\n\nLast updated: March 3rd, 2026\n\n{TERMS}",
            "Terms of Service, updated 3 March 2026; the privacy policy was not read",
        ),
        (
            f"Privacy Notice\n\n{PRIVACY}\n\nEffective date: 03/04/2026",
            "Privacy Notice, effective 03/04/2026; the terms were not read",
        ),
        (TERMS, "Terms; the privacy policy was not read"),
        (f"Terms of Use\n\n{TERMS}\n\nPrivacy Policy\n\n{PRIVACY}", "Terms and privacy policy"),
    ],
    ids=["terms", "privacy", "untitled", "both"],
)
def test_what_was_read_is_named_and_dated(recognise, text, expected):
    assert recognise(read_text(text)).what_was_read == expected
