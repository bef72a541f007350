"""Damaged and outsized inputs, through every reader that stands behind a scan or a comparison."""

import random

import msgspec
import pytest

import smallprint
from smallprint import InputError

STATEMENT = (
    "Modern Slavery Statement\n\nThis statement is made under the Modern Slavery Act. We are committed to preventing "
    "slavery and human trafficking in our business and in our supply chains. We train our employees to notice the "
    "signs of forced labour, and our board has approved this statement.\n\n"
)
MARKS = "<p> </p> <li> <table><tr><td> <td> <pre> <br> <h2> <b> &#0; &#xD800; | # * [ ]( : ; ? (a) 4.1 $5 No. thirty"
CHARACTERS = "😀𝐀İßﬁ²٣条。•… \n\r\u200d\u0301\xad\ufeff\uf0b7\x00\x1b\x0c\x85\u2028"
SPLICES = [*MARKS.split(), *CHARACTERS, "\n\n", " not ", " we never collect your email, but ", " we audit "]


def mutated(text, chance):
    for _ in range(chance.randint(1, 25)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(SPLICES) + text[at + chance.choice((0, 0, 1, 30)) :]
    data = text.encode(chance.choice(("utf-8", "utf-8", "utf-16", "cp1252")), errors="replace")
    return data[: chance.choice((None, None, chance.randrange(len(data))))]


def assert_quotes_are_exact(text, passages):
    assert all(text[passage.start : passage.end] == passage.quote for passage in passages if passage)


@pytest.mark.parametrize("seed", range(3))
def test_a_mutated_file_gets_exact_quotes_or_a_named_error(seed, harsh_terms, tmp_path):
    chance = random.Random(seed)
    answered = 0
    for original in [harsh_terms.read_text(encoding="utf-8")[:900], STATEMENT] * 5:
        before, after = (tmp_path / f"{side}.{chance.choice(('txt', 'md', 'html'))}" for side in ("before", "after"))
        before.write_text(original, encoding="utf-8")
        after.write_bytes(mutated(original, chance))
        try:
            report = smallprint.scan(after)
            assert_quotes_are_exact(report.text, (*report.findings, *report.practices, *report.due_diligence))
            comparison = smallprint.diff(before, after)
        except InputError:
            continue
        assert_quotes_are_exact(comparison.before.text, [change.before for change in comparison.changes])
        assert_quotes_are_exact(comparison.after.text, [change.after for change in comparison.changes])
        assert msgspec.json.encode([report, comparison])
        answered += 1
    assert answered >= 5


def test_a_report_does_not_repeat_an_endless_sentence_for_each_thing_that_it_says(harsh_terms):
    kinds = ["email address", "phone number", "postal address", "GPS location", "IP address", "age", "gender"]
    filler = "and we do so in order to run the service that you have asked for, " * 30
    text = harsh_terms.read_text(encoding="utf-8") + "".join(f"We collect your {kind} {filler}" for kind in kinds)
    report = smallprint.scan(text=text)
    assert len({practice.practice for practice in report.practices}) >= 4
    assert sum(len(practice.quote) for practice in report.practices) < 2 * len(text)


def test_a_statement_without_full_stops_is_read_to_its_end():
    filler = "we take our duties to the people in our business seriously and " * 40
    evidence = "we commission independent third party audits of our suppliers every year."
    report = smallprint.scan(text=f"{STATEMENT}As a group {filler}{evidence}", as_statement=True)
    assert any(evidence in found.quote for found in report.due_diligence)
