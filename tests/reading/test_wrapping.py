import textwrap

import pytest

from smallprint.reading import build_document, read_text

PARAGRAPHS = [
    "Sharing",
    "We may share your personal information with third-party advertisers, data brokers and anyone else who is "
    "willing to pay for it. You cannot opt out. Acme Inc. may also do the following:",
    "- keep your photographs for as long as it likes, even after you have closed your account with us;",
    "- read your messages.",
    "You must not (a) copy the service or any part of it; (b) sell access to the service to any other person; "
    "(c) interfere with the service in any way; or (d) help anyone else to do so.",
    "2. YOU AGREE THAT EVERY DISPUTE BETWEEN YOU AND ACME WILL BE SETTLED BY BINDING ARBITRATION AND NEVER IN COURT.",
]


def texts(text):
    return [paragraph.text for paragraph in build_document(read_text(text)).paragraphs]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [40, 52, 60, 66, 72, 80, 100])
def test_hard_wraps_change_nothing(width, newline):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert texts(wrapped.replace("\n", newline)) == PARAGRAPHS


def test_one_paragraph_a_line_stays_apart():
    assert texts("\n".join(PARAGRAPHS)) == PARAGRAPHS


@pytest.mark.parametrize(
    "lines",
    [
        ["We collect:", "your name", "your address", "your location"],
        [
            "We never sell any of your personal data",
            "We read all of your private messages",
            "You can leave at any time",
        ],
        ["We keep your data for thirty days.", "We tell you about every change.", "You can leave at any time."],
    ],
)
def test_lists_without_bullets_stay_apart(lines):
    assert texts("\n".join(lines)) == lines


def test_odd_spaces_and_invisible_characters_change_nothing():
    assert texts("\ufeff  We\tmay\xa0 se\xadll your da\u200bta. 👩‍💻 ") == ["We may sell your data. 👩‍💻"]
