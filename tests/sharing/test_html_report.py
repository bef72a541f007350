import random

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

import smallprint
from smallprint.report import LabelCell, LabelRow, Passage, Practice, Stated, Verdict
from smallprint.sharing.html_report import public_name, report_html
from smallprint.sharing.marked_text import MarkedText, Note


@pytest.fixture(scope="module")
def report(harsh_terms):
    return smallprint.scan(harsh_terms, clauses=True)


def saved(*reports, unread=()):
    return BeautifulSoup(report_html(reports, unread), "lxml")


def target(page, link):
    return page.find(id=link["href"].removeprefix("#"))


def test_the_file_holds_the_whole_report(report):
    text = saved(report).body.get_text()
    assert "WARNING: YOUR ATTENTION REQUIRED" in text and text.count("Not legal advice") == 1
    parts = [report.summary, report.what_was_read, *(answer.question for answer in report.answers)]
    parts += [concern.explanation for concern in report.concerns] + [clause.topic for clause in report.clauses]
    parts += [f"{100 * concern.share:+.1f}" for concern in report.concerns if concern.share]
    assert [part for part in parts if part not in text] == []


def test_the_text_is_given_word_for_word(report):
    full_text = saved(report).select_one(".full-text")
    for addition in full_text.select(".number, .note"):
        addition.decompose()
    assert full_text.get_text().split() == report.text.split()


def test_each_quote_leads_to_its_highlight(report):
    page = saved(report)
    quoted = {(link.q.get_text(), target(page, link).get_text()) for link in page.select("a.quote")}
    assert quoted >= {(finding.quote, finding.quote) for finding in report.findings} > set()


def test_every_link_stays_in_the_file_and_has_one_target(report):
    page = saved(report, report)
    ids = [tag["id"] for tag in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {tag["href"] for tag in page.select("[href]")} <= {f"#{name}" for name in ids}
    assert not page.select("script, link, [src]")
    assert "url(" not in page.style.string and "@import" not in page.style.string
    assert page.select_one("[http-equiv=Content-Security-Policy]")["content"].startswith("default-src 'none';")


def test_a_label_cell_leads_to_its_evidence_and_to_what_contradicts_it(report):
    text = "😀 We never ask for your phone number.\nWe collect your phone number."

    def practice(quote, performed):
        start = text.index(quote)
        place = {"start": start, "end": start + len(quote), "quote": quote}
        return Practice(**place, practice="Own", title="Phone", performed=performed, confidence=0.9)

    denial, admission = practice("We never ask", False), practice("We collect your phone number.", True)
    cells = {"first_party": LabelCell("Own", Stated.YES), "third_party": LabelCell("Others", Stated.NOT_STATED)}
    label = (LabelRow(group="Contact", data="Phone number", **cells),)
    page = saved(
        replace(report, text=text, findings=(), clauses=(), practices=(denial, admission), privacy_label=label)
    )
    own, others = page.select("table.label td")
    assert own.get_text(" ", strip=True) == "Yes ¶2 Elsewhere it says the opposite: ¶1"
    assert [target(page, link).get_text() for link in own.select("a")] == [admission.quote, denial.quote]
    assert others.get_text(strip=True) == "Not stated"


def test_markup_in_a_document_is_shown_as_text(report):
    markup = '"><script>alert(1)<\\script><img src=x>{{ 7 * 7 }}\x1b\ud800'
    finding = replace(report.findings[0], start=0, end=len(markup), quote=markup, lead_in=markup, concern=markup)
    concern = replace(report.concerns[0], id=markup, title=markup, explanation=markup)
    fields = dict.fromkeys(["text", "summary", "what_was_read", "language"], markup)
    odd = replace(report, **fields, source="<img src=x>", findings=(finding,), concerns=(concern,))
    page = saved(odd, unread=[("<img src=x>", markup)])
    assert not page.select("script, img")
    assert page.mark.get_text().strip() == page.q.get_text().strip() == markup[:-2]


def test_what_was_not_read_is_listed_and_never_comforts(report):
    unsure = replace(report, verdict=Verdict.CANNOT_TELL, risk=None, reason="This is a recipe.")
    page = saved(unsure, unread=[("/home/kim/cases/lost.pdf", "There is no such file.")])
    assert [row.get_text("|", strip=True) for row in page.select(".documents tbody tr")] == [
        "1. harsh-terms.txt|CAN'T TELL|This is a recipe.",
        "lost.pdf|NOT READ|There is no such file.",
    ]
    assert not page.select(".answer, .shares")


def test_a_risk_just_under_the_threshold_does_not_read_as_reaching_it(report):
    assert "The risk is 49.9 of 100, and this report warns from 50." in saved(replace(report, risk=0.4999)).get_text()


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("/home/kim/cases/terms.pdf", "terms.pdf"),
        ("C:\\Users\\kim\\terms.pdf", "terms.pdf"),
        ("file:///home/kim/terms.pdf", "terms.pdf"),
        ("https://kim:secret@shop.test/legal/terms?token=secret#top", "https://shop.test/legal/terms?…"),
        ("-", "Standard input"),
    ],
)
def test_a_name_gives_away_no_folder_and_no_secret(source, name):
    assert public_name(source) == name


@pytest.mark.parametrize("seed", range(20))
def test_marks_may_overlap_and_cross_paragraphs(seed):
    chance = random.Random(seed)
    text = "".join(chance.choices("ab😀 \n", k=60))
    spans = {tone: sorted(chance.sample(range(61), 2)) for tone in "wxyz"}
    marks = [(Passage(start=a, end=b, quote=text[a:b]), Note(tone, "", "")) for tone, (a, b) in spans.items()]
    paragraphs = MarkedText(text, marks).paragraphs
    lines = [line.lstrip() for line in text.split("\n") if line.strip()]
    assert ["".join(run.text for run in runs) for runs in paragraphs] == lines
    for run in (run for runs in paragraphs for run in runs):
        for offset in range(run.start, run.start + len(run.text)):
            assert run.tones == {tone for tone, (a, b) in spans.items() if a <= offset < b}
