from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.reading import build_document, read_html, read_text
from smallprint.reading.clauses import MAX_CLAUSE, split_clauses
from smallprint.reading.document import Document, Paragraph


def clauses_of(page):
    return [(clause.lead_in, clause.text) for clause in split_clauses(build_document(page))]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Acme Inc. may close it under 17 U.S.C. § 512.", "You agree."],
        ["It is run by Acme, Inc.", "We are in Ohio."],
        ["We use trackers (e.g. Pixels) on example.com pages.", "Is that fine?"],
        ["IT IS PROVIDED “AS IS.”", "WE PROMISE NOTHING."],
        ['An open "quote never closes.', "The next sentence stands alone."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert clauses_of(read_text(" ".join(sentences))) == [("", sentence) for sentence in sentences]


@pytest.mark.parametrize("number", ["4.", "4.2", "4.2.1.", "(a)", "iv)", "•"])
def test_numbering_is_not_part_of_a_clause(number):
    assert clauses_of(read_html(f"<p>{number} We may sell it.</p>")) == [("", "We may sell it.")]


@pytest.mark.parametrize(
    "html",
    [
        "<p>We will never:</p><ul><li>Read your mail.</li><li>Sell your data.</li></ul>",
        "<p>We will never:</p><p>(a) read your mail.</p><p>(b) Sell your data.</p>",
    ],
)
def test_a_list_item_keeps_its_lead_in_and_the_next_paragraph_does_not(html):
    *_, item, after = clauses_of(read_html(html + "<p>We use cookies on every page.</p>"))
    assert item == ("We will never:", "Sell your data.")
    assert after == ("", "We use cookies on every page.")


def test_a_nested_item_keeps_both_lead_ins():
    html = "<p>We never:</p><ul><li>sell:<ul><li>your photos</li></ul></li><li>read mail</li></ul>"
    assert clauses_of(read_html(html))[-2:] == [("We never: sell:", "your photos"), ("We never:", "read mail")]


def test_a_heading_leads_into_its_list_but_is_no_clause():
    html = "<h2>Things we never do</h2><ul><li>Sell your data</li></ul><h2>We own what you post</h2>"
    assert clauses_of(read_html(html)) == [("Things we never do", "Sell your data"), ("", "We own what you post")]


def test_a_bare_answer_keeps_its_question():
    assert clauses_of(read_text("Do we sell your data? No. We use it.")) == [
        ("", "Do we sell your data?"),
        ("Do we sell your data?", "No."),
        ("", "We use it."),
    ]


def test_a_table_cell_keeps_its_headings():
    html = "<table><tr><th>Data</th><th>Do we sell it?</th></tr><tr><td>Location</td><td>Yes</td></tr></table>"
    assert clauses_of(read_html(html))[-2:] == [("Data:", "Location"), ("Location: Do we sell it?", "Yes")]


def test_a_long_run_in_list_is_cut_into_its_items():
    items = [f"{verb} {'the service and ' * 8}its users" for verb in ("harm", "copy", "resell")]
    clauses = clauses_of(read_text(f"You must not: {'; '.join(items)}."))
    assert clauses[1:] == [("You must not:", items[1] + ";"), ("You must not:", items[2] + ".")]


def test_each_part_of_an_endless_sentence_continues_its_opening_and_the_words_before_the_cut():
    sentence = "We will never " + ", ".join(f"sell item{number}" for number in range(500))
    clauses = clauses_of(read_text(sentence))
    assert " ".join(text for _, text in clauses) == sentence
    for (_, before), (lead_in, text) in pairwise(clauses):
        assert lead_in.startswith("We will never sell")
        assert lead_in.endswith(before[-50:])
        assert text.startswith("sell item")


def test_an_endless_word_is_cut_and_kept():
    clauses = clauses_of(read_text("a" * 4000))
    assert [len(text) for _, text in clauses] == [MAX_CLAUSE, MAX_CLAUSE, 4000 - 2 * MAX_CLAUSE]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(["Word", "word", "Inc.", ". ", ": ", "; ", "? ", " ", "(a) ", "2.1 ", "😀", "”", "word " * 30])
        | st.sampled_from(["word, " * 200, "word " * 400])
    )
)
def test_clauses_are_exact_ordered_and_lose_no_word(parts):
    text = "".join(parts)
    clauses = split_clauses(Document(text, (Paragraph(text, 0),)))
    assert all(text[clause.start : clause.end] == clause.text for clause in clauses)
    edges = [edge for clause in clauses for edge in (clause.start, clause.end)]
    assert edges == sorted(edges)
    assert all(0 < len(clause.text) <= MAX_CLAUSE and clause.text == clause.text.strip() for clause in clauses)
    assert sum(clause.text.count("ord") for clause in clauses) == text.count("ord")
