"""A click on the toolbar icon, on a modern slavery statement."""

import re

import pytest
from playwright.sync_api import expect

HEADLINE = "MODERN SLAVERY STATEMENT"
AUDIT = "All of our suppliers are audited every year by an independent third-party auditor."
VISIT = "Our own sourcing team regularly visits our suppliers' factories to check working conditions."


@pytest.fixture(scope="module")
def statement(gallery):
    return gallery("statement")


def test_the_evidence_is_highlighted_and_joined_to_its_row(chromium, scanned, statement, painted, axe):
    page = scanned(statement)
    expect(page.locator(".headline")).to_have_text(HEADLINE)
    expect(page.locator(".why")).to_contain_text(re.compile("independent", re.IGNORECASE))
    assert chromium.settled_badge(page) == "?"
    assert HEADLINE in chromium.tooltip(page)
    assert AUDIT in painted(page, "evidence") and VISIT in painted(page, "evidence")

    page.get_by_role("button", name="Details").click()
    page.locator("[data-key=row-audit_independent] .quote", has_text=AUDIT).click()
    expect(page.locator("main").get_by_text(AUDIT)).to_be_in_viewport()
    assert painted(page, "chosen") == AUDIT
    page.locator("main").get_by_text(VISIT).click(position={"x": 20, "y": 8})
    expect(page.locator("[data-key=row-visit_self] [aria-current]")).to_have_text(VISIT)

    expect(page.locator(".answer")).to_have_count(9)
    expect(page.locator(".panel")).to_contain_text("model-labelled")
    expect(page.locator(".report")).not_to_contain_text(re.compile(r"Why\?|In short|Try again|Remembered"))
    assert axe(page, "smallprint-banner") == []


def test_a_statement_without_audits_or_visits_says_so(scanned, statement, painted, axe):
    silent = re.sub(r"<p>(All of our suppliers|Our own sourcing).*</p>", "", statement)
    page = scanned(f"{silent}<style>body {{ background: #111; color: #ddd }}</style>")
    page.get_by_role("button", name="Details").click()
    expect(page.locator(".panel").get_by_text("None found")).to_be_visible()
    assert (painted(page), axe(page, "smallprint-banner")) == ("", [])


def test_a_statement_as_a_pdf_is_highlighted_in_the_viewer(chromium, shop, statement, as_pdf, painted):
    pdf = chromium.open(shop.put("/statement.pdf", as_pdf(statement), headers={"Content-Type": "application/pdf"}))
    with chromium.context.expect_page() as opened:
        chromium.click_icon(pdf)
    expect(opened.value.locator(".headline")).to_have_text(HEADLINE)
    assert AUDIT in painted(opened.value, "evidence")
    expect(opened.value.locator("#choose, .memory").filter(visible=True)).to_have_count(0)


def test_a_sign_up_form_s_link_to_a_statement_is_not_taken_for_its_terms(chromium, shop, gallery, statement, fair):
    links = {"Terms of Use": shop.put("/terms", fair), "Modern slavery statement": shop.put("/terms-msa", statement)}
    consent = " and ".join(f'<a href="{url}">{name}</a>' for name, url in links.items())
    page = chromium.open(shop.put("/new", gallery("sign-up", f"<p>By signing up you agree to our {consent}.</p>")))
    assert chromium.settled_badge(page) == "✓"


def test_a_terms_link_that_leads_to_a_statement_leaves_the_terms_unread(chromium, shop, sign_up, statement):
    page = chromium.open(shop.put("/new", sign_up(shop.put("/terms", statement))))
    assert chromium.settled_badge(page) == "?"
    assert "CAN'T TELL" in chromium.tooltip(page) and "modern slavery statement" in chromium.tooltip(page)


def test_a_statement_beside_a_sign_up_form_is_what_a_click_reads(chromium, shop, sign_up, statement, fair):
    page = chromium.open(shop.put("/both", statement + f"<aside>{sign_up(shop.put('/terms', fair))}</aside>"))
    assert chromium.settled_badge(page) == "✓"
    chromium.click_icon(page)
    expect(page.locator(".headline")).to_have_text(HEADLINE)
