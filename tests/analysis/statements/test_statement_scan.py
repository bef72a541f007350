"""Statements, whole and damaged, through the scanner. All of the companies are made up."""

import re
import subprocess
import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.analysis import Scanner
from smallprint.analysis.statements.damage import mended
from smallprint.analysis.statements.sentences import sentences_of
from smallprint.reading import Block, build_document, read_blocks, read_html, read_text

TITLE = "Modern Slavery Statement 2025"
OPENING = """This statement is made under section 54 of the Modern Slavery Act 2015 for the financial year 2025. \
Larkspur Linen makes bedding and sells it in forty shops. We buy cotton and finished goods from suppliers in three \
countries, and we do not tolerate slavery or human trafficking in our business or supply chain."""
POLICIES = """Our staff receive training on the signs of trafficking. We have identified spinning as the operation \
with the highest risk of forced labour. Our suppliers must sign our code of conduct, and any worker can raise a \
concern in confidence. We are committed to action wherever our policies are broken."""
AUDIT = "Every year an independent third-party firm audits all of our suppliers."
APPROVAL = "This statement was approved by the board of directors on 4 June 2025."
SILENT = f"{TITLE}\n\n{OPENING}\n\n{POLICIES}\n\n{APPROVAL}"
AUDITED = SILENT.replace(APPROVAL, f"{AUDIT}\n\n{APPROVAL}")
COOKIES = """We use cookies to remember your basket and to measure our advertising. Our partners may collect personal \
information about your device and how you use this website. You can change your cookie settings at any time."""
SHOP = "\n\n".join(
    f"Save {n}0% on {thing} this weekend only, with free delivery on all orders and easy returns in store."
    for n, thing in enumerate(("towels", "duvets", "pillows", "throws", "curtains", "rugs", "lamps", "candles"), 1)
)


def spoiled(spoil):
    return f"{TITLE}\n\n{spoil(OPENING)}\n\n{spoil(POLICIES)}\n\n{APPROVAL}"


POOR_TEXTS = {
    "split in pieces": spoiled(lambda text: re.sub(r"\b(\w{3})(\w{3,})", r"\1 \2", text)),
    "spaced out": " ".join(SILENT),
    "run together": spoiled(lambda text: re.sub(r"(?<=\w) ", "", text)),
    "garbled": spoiled(lambda text: text.replace("e", "\ufffd")),
    "Letters are missing": spoiled(lambda text: re.sub("t[it]", " ", text)),
    "cut off": f"{TITLE}\n\n{OPENING}\n\n{POLICIES} In the past year we also began to",
    "links to it": f"{TITLE}\n\n{OPENING}\n\nDownload the full statement (PDF, 2 MB)",
    "cookie notice": f"{TITLE}\n\n{COOKIES}\n\nAccept all",
    "an error": f"{TITLE}\n\n404: page not found",
    "no text": "",
    "German": "Wir dulden keine Zwangsarbeit und prüfen unsere Lieferanten jedes Jahr durch unabhängige Stellen.",
}
NOT_STATEMENTS = {
    "news": """Firms fall short on slavery law\n\nTwo in five large companies have failed to publish a modern slavery \
statement, according to a report released on Monday. The Modern Slavery Act 2015 requires them to set out the steps \
taken against slavery and human trafficking in their supply chains. Campaigners said that the Act has no teeth. \
"We audit our suppliers and take slavery in our supply chain seriously," one retailer told the paper. The government \
says that companies which ignore the Act could be fined.""",
    "advice": """How to write a modern slavery statement\n\nSection 54 of the Modern Slavery Act 2015 applies to \
commercial organisations with a turnover above £36 million. Organisations must publish a slavery and human trafficking \
statement for each financial year. Your statement should describe your supply chains, policies and due diligence. \
You should also explain how you train staff and audit your suppliers. Our team can help you draft a statement that \
complies with the Act.""",
    "supplier terms": """Terms and Conditions of Purchase\n\nThe Supplier shall comply with the Modern Slavery Act \
2015 and all laws on slavery and human trafficking. The Supplier shall maintain due diligence procedures for its own \
supply chains. The Supplier warrants that it has not been convicted of any offence involving slavery. We may audit \
the Supplier, and may terminate this agreement without liability for any breach.""",
}


@pytest.fixture(scope="module")
def scanner():
    return Scanner()


@pytest.fixture(scope="module")
def scan(scanner):
    return lambda text, **options: scanner.scan(read_text(text), source="statement", **options)


def test_a_statement_gets_an_answer_with_evidence_and_no_verdict(scan):
    report = scan(AUDITED)
    assert (report.kind, report.verdict, report.risk) == ("modern_slavery", "cannot_tell", None)
    assert "modern slavery statement" in report.reason
    assert "audit_independent" in report.statement.options
    assert "independent audits" in report.summary.lower()
    assert AUDIT in [found.quote for found in report.due_diligence]
    assert (report.statement.problems, len(report.statement.criteria)) == ((), 9)


def test_a_whole_statement_without_audits_or_visits_answers_no(scan):
    report = scan(SILENT)
    assert (report.statement.options, report.statement.problems, report.due_diligence) == (("no",), (), ())


@pytest.mark.parametrize("furniture", [SHOP, f"{COOKIES}\n\n{SHOP}"], ids=["banners", "cookies and banners"])
def test_a_short_statement_is_recognised_behind_a_shops_furniture(scan, furniture):
    assert scan(f"{furniture}\n\n{TITLE}\n\n{OPENING}").kind == "modern_slavery"


@pytest.mark.parametrize("name", NOT_STATEMENTS)
def test_text_about_slavery_is_not_a_statement(scan, name):
    report = scan(NOT_STATEMENTS[name])
    assert report.kind != "modern_slavery"
    assert report.statement is None


def test_terms_that_mention_a_statement_are_still_judged(scan, harsh_terms):
    terms = harsh_terms.read_text(encoding="utf-8")
    report = scan(f"{TITLE}\n\n{terms}\n\nWe do not tolerate slavery or trafficking anywhere in our supply chain.")
    assert (report.verdict, report.statement) == ("warning", None)


@pytest.mark.parametrize("problem", POOR_TEXTS)
def test_a_poor_text_is_named_and_never_answered_no(scan, problem):
    statement = scan(POOR_TEXTS[problem], as_statement=True).statement
    assert (statement.options, statement.criteria) == ((), ())
    assert problem in " ".join(statement.problems)


@pytest.mark.parametrize("problem", ["split in pieces", "spaced out", "run together", "garbled", "cookie notice"])
def test_a_damaged_or_hidden_statement_is_still_recognised(scan, problem):
    assert scan(POOR_TEXTS[problem]).kind == "modern_slavery"


def test_terms_given_as_a_statement_are_the_wrong_document(scan, harsh_terms):
    report = scan(harsh_terms.read_text(encoding="utf-8"), as_statement=True)
    assert (report.verdict, report.findings, report.statement.options) == ("cannot_tell", (), ())
    assert "does not read like a modern slavery statement" in report.statement.problems[0]


def test_a_scanned_page_bars_no_but_not_evidence_from_the_other_pages(scanner):
    unread = "Page 2 of this PDF could not be read, being only a picture."
    silent, audited = (
        scanner.scan(read_blocks([Block(text, "pre")], unread=unread), source="s.pdf") for text in (SILENT, AUDITED)
    )
    assert (silent.statement.options, silent.statement.problems) == ((), (unread,))
    assert "audit_independent" in audited.statement.options
    assert audited.statement.problems == (unread,)


def test_lost_f_ligatures_are_named_but_hide_no_answer(scan):
    statement = scan(re.sub("ffi|fi", " ", SILENT)).statement
    assert statement.options == ("no",)
    assert "have lost" in statement.problems[0]


def test_evidence_is_found_in_split_words_and_quoted_as_it_stands(scanner):
    broken = AUDIT.replace("audits", "au dits").replace("suppliers", "sup pliers")
    page = read_html(f"<h1>{TITLE}</h1><p>{OPENING}<p>{POLICIES}<p>{broken}<p>{APPROVAL}")
    report = scanner.scan(page, source="page")
    found = report.due_diligence[0]
    assert report.text[found.start : found.end] == found.quote == broken
    assert [page.blocks[place.block].text[place.start : place.end] for place in found.places] == [broken]


def test_whole_words_are_not_mended_into_others():
    text = "We audit or visit each supplier's site, and each third party is told."
    assert mended(text) == text


def test_sentences_survive_page_breaks_lost_line_breaks_and_a_signature_that_looks_like_a_heading():
    text = (
        "Our buyers visit every factory and inspect\n\n\fdormitories twice a year. We also: \uf0b7 map mills "
        "\uf0b7 train buyers.\n\nManaging Director\n\nLarkspur Linen Limited, 4 June 2025"
    )
    sentences = sentences_of(build_document(read_text(text)))
    assert sentences[4].text == "Managing Director"
    assert [(sentence.lead_in, sentence.text) for sentence in sentences[:4]] == [
        ("", "Our buyers visit every factory and inspect dormitories twice a year."),
        ("", "We also:"),
        ("We also:", "map mills"),
        ("We also:", "train buyers."),
    ]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(20, 120), st.sampled_from(["\n", "\n\n", "\r\n", " \uf0b7 ", "\n\n\f"]))
def test_no_layout_loses_a_word_or_moves_a_quote(scan, width, gap):
    report = scan(gap.join(textwrap.wrap(f"{OPENING} {AUDIT} {POLICIES}", width, break_on_hyphens=False)))
    sentences = sentences_of(build_document(read_text(report.text)))
    assert re.findall("[a-z]{2,}", " ".join(s.text for s in sentences)) == re.findall("[a-z]{2,}", report.text)
    for passage in (*report.due_diligence, *(p for c in report.statement.criteria for p in c.evidence)):
        assert report.text[passage.start : passage.end] == passage.quote


def test_a_statement_does_not_run_the_concerns_model(scanner, scan, monkeypatch):
    monkeypatch.setattr(scanner, "scorer", None)
    monkeypatch.setattr(scanner, "practices", object())
    assert scan(AUDITED, clauses=True).statement.options


def test_a_terms_scan_loads_nothing_that_reads_statements(harsh_terms):
    program = """
import sys
opened = []
sys.addaudithook(lambda event, arguments: opened.append(str(arguments[0])) if event == "open" else None)
from pathlib import Path
from smallprint.analysis import Scanner
from smallprint.reading import read_text
print(Scanner().scan(read_text(Path(sys.argv[1]).read_text("utf-8")), source="terms").verdict)
print([path for path in opened if Path(path).parts[-3:-1] == ("models", "statements")])
print([name for name in sys.modules if "inference.statements" in name or name.endswith("statements.reader")])
"""
    output = subprocess.check_output([sys.executable, "-c", program, harsh_terms], encoding="utf-8")
    assert output.split() == ["warning", "[]", "[]"]
