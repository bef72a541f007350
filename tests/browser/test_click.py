"""A click on the toolbar icon, on a page of terms."""

import re

import pytest
from playwright.sync_api import expect

from smallprint_export.benchmarks.site import INERT

WARNING = "WARNING: YOUR ATTENTION REQUIRED"
SALE = "We sell your personal information to advertisers and data brokers."


def test_harsh_terms_warn_until_the_app_navigates_further_than_a_fragment(chromium, scanned, harsh, painted):
    page = scanned(harsh, headers=INERT)
    expect(page.locator(".headline")).to_have_text(WARNING)
    expect(page.locator(".why")).to_contain_text(re.compile(r"and \d+ more"))
    expect(page.locator(".read")).to_contain_text("Terms of Service")
    assert chromium.settled_badge(page) == "!"
    assert WARNING in chromium.tooltip(page)
    assert SALE in painted(page, "severe")

    page.evaluate("location.hash = 'disputes'; history.replaceState(null, '', '?lang=en')")
    expect(page.locator(".headline")).to_have_text(WARNING)
    page.evaluate("history.pushState(null, '', '/elsewhere')")
    expect(page.locator("smallprint-banner")).to_have_count(0)
    assert painted(page) == ""
    assert chromium.until(lambda: chromium.badge(page) == "")


def test_fair_terms_are_good_to_go_with_protections_listed_but_unpainted(chromium, scanned, fair, painted):
    page = scanned(fair)
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    assert chromium.settled_badge(page) == "✓"
    page.get_by_role("button", name="Details").click()
    expect(page.locator(".answer", has_text="Do they sell my data?").locator(".reply")).to_have_text("No")
    assert painted(page, "protection") == ""
    page.locator("[data-key=row-no-data-sale] > summary").click()
    page.locator("[data-key=row-no-data-sale] .quote").click()
    assert painted(page, "protection") == "We do not sell your personal information."


def test_an_article_gets_cannot_tell(chromium, scanned, gallery):
    page = scanned(gallery("article"))
    expect(page.locator(".headline")).to_have_text("CAN'T TELL")
    assert chromium.settled_badge(page) == "?"


def test_a_second_click_leaves_the_page_as_it_was(chromium, shop, gallery, painted):
    page = chromium.open(shop.put("/terms", gallery("awkward")))
    state = "[document.documentElement.outerHTML, document.adoptedStyleSheets.length]"
    before = page.evaluate(state)
    chromium.click_icon(page)
    assert chromium.until(lambda: painted(page))
    chromium.click_icon(page)
    expect(page.locator("smallprint-banner")).to_have_count(0)
    assert (painted(page), page.evaluate(state)) == ("", before)
    assert chromium.until(lambda: chromium.badge(page) == "")


def test_each_highlight_covers_exactly_its_quote_which_is_never_markup(scanned, gallery, painted):
    page = scanned(gallery("awkward"))
    page.get_by_role("button", name="Details").click()
    quotes = [
        " ".join(quote.split()) for quote in page.locator(".row:is(.severe, .serious) .finding q").all_text_contents()
    ]
    assert {
        SALE,
        "We may read and scan the private messages that you send to other users.",
        "Any dispute arising out of these terms must be resolved by final and binding arbitration, and not in court.",
        "We use your content to train our artificial intelligence models.",
    } <= set(quotes)
    highlighted = painted(page)
    for quote in quotes:
        assert quote in highlighted
        highlighted = highlighted.replace(quote, "", 1)
    assert highlighted == ""

    expect(page.locator(".panel")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(page.locator(".panel img")).to_have_count(0)


def test_a_highlight_selects_its_row_and_a_quote_unfolds_its_clause(scanned, gallery, painted):
    page = scanned(gallery("awkward"))
    page.locator("#shadowed").click(position={"x": 40, "y": 8})
    expect(page.locator("[data-key=row-ai-training] .quote[aria-current]")).to_be_focused()

    for words, clause in [
        ("binding arbitration", "#folded"),
        ("class action", "#tab"),
        ("terminate your account", "#squashed"),
        ("artificial intelligence", "#shadowed"),
        ("We sell", "#emoji"),
    ]:
        page.locator(".row .finding .quote", has_text=words).first.click()
        expect(page.locator(clause)).to_be_in_viewport(ratio=0.9)
        assert words in painted(page, "chosen")
    expect(page.get_by_role("button", name="Class actions", exact=True)).to_have_attribute("aria-expanded", "true")


def test_the_panel_has_six_answers_a_way_out_how_common_a_concern_is_and_every_clause(scanned, harsh, painted):
    page = scanned(harsh)
    page.get_by_role("button", name="Details").click()
    expect(page.locator(".answer")).to_have_count(6)
    sale = page.locator(".answer", has_text="Do they sell my data?")
    expect(sale.locator(".reply")).to_have_text("Yes")
    sale.locator("summary").click()
    expect(sale.locator("q")).to_have_text(SALE)
    arbitration = page.locator("[data-key=row-forced-arbitration]")
    expect(arbitration.locator(".way-out")).to_contain_text("within 30 days")
    expect(arbitration.locator(".facts")).to_contain_text("services")
    expect(page.locator(".group", has_text="Minor points")).not_to_have_attribute("open", "")

    page.get_by_role("button", name="All clauses").click()
    expect(page.locator(".row h3", has_text="Dispute Resolution")).to_be_visible()
    for topic in page.locator(".row > summary").all():
        topic.click()
    page.locator(".quote", has_text="at least 16").click()
    assert painted(page, "chosen") == "You must be at least 16 years old to use the service."


def test_a_dismissed_finding_leaves_the_verdict_until_it_is_restored(chromium, scanned, one_severe, painted):
    page = scanned(one_severe)
    expect(page.locator(".headline")).to_have_text(WARNING)
    page.get_by_role("button", name="Details").click()
    page.locator("[data-key=row-forced-arbitration] .dismiss").click()
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    assert "arbitration" not in painted(page, "severe")
    assert chromium.until(lambda: chromium.badge(page) == "✓")

    expect(scanned(one_severe).locator(".headline")).to_have_text("GOOD TO GO")
    expect(scanned(one_severe.replace("Any dispute", "Every dispute")).locator(".headline")).to_have_text(WARNING)
    page.bring_to_front()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".headline")).to_have_text(WARNING)


def test_a_page_cannot_dismiss_its_own_clauses(scanned, one_severe):
    page = scanned(one_severe)
    page.get_by_role("button", name="Details").click()
    page.locator("[data-key=row-forced-arbitration] .dismiss").evaluate("(button) => button.click()")
    expect(page.locator(".notice")).to_be_empty()


def framing(address: str, around: str = "<h1>Legal</h1>") -> str:
    return f'{around}<iframe src="{address}" width="700" height="400"></iframe>'


def test_terms_in_a_frame_are_read_and_painted_there(chromium, scanned, shop, harsh, painted):
    page = scanned(framing(shop.put("/inner", harsh)))
    expect(page.locator(".headline")).to_have_text(WARNING)
    frame = page.frames[1]
    assert chromium.until(lambda: SALE in painted(frame, "severe"))
    frame.get_by_text(SALE).click(position={"x": 40, "y": 8})
    expect(page.locator("[data-key=row-sells-data] .quote[aria-current]")).to_be_visible()
    chromium.click_icon(page)
    assert chromium.until(lambda: painted(frame) == "")


def test_quotes_from_another_site_s_frame_are_kept_from_the_page(chromium, shop, legal, harsh, painted):
    page = chromium.open(shop.put("/outer", framing(legal.put("/inner", harsh))))
    chromium.click_icon(page)
    assert chromium.settled_badge(page) == "!"
    assert chromium.until(lambda: SALE in painted(page.frames[1], "severe"))
    assert page.locator("smallprint-banner").evaluate("(host) => host.shadowRoot") is None


@pytest.mark.parametrize("kind", ["refused", "pdf"])
def test_a_sizeable_frame_that_cannot_be_read_is_never_green(scanned, legal, fair, harsh_pdf, kind):
    headers = {"refused": {"X-Frame-Options": "DENY"}, "pdf": {"Content-Type": "application/pdf"}}[kind]
    page = scanned(framing(legal.put("/inner", harsh_pdf, headers=headers), around=fair))
    expect(page.locator(".headline")).to_have_text("CAN'T TELL")
    expect(page.locator(".why")).to_contain_text("frame")


def test_a_selection_in_a_modal_dialog_is_scanned_and_its_panel_works(chromium, shop, gallery, harsh, painted):
    page = chromium.open(shop.put("/shop", gallery("dialog", harsh)))
    page.evaluate("getSelection().selectAllChildren(document.querySelector('#terms'))")
    # Headless Chromium has no context menu to open. The Firefox tests use the real one.
    chromium.context.service_workers[-1].evaluate(
        """async (url) => {
            const [tab] = await chrome.tabs.query({ url });
            chrome.contextMenus.onClicked.dispatch({ menuItemId: "selection", frameId: 0, editable: false }, tab);
        }""",
        page.url,
    )
    expect(page.locator(".headline")).to_have_text(WARNING)
    page.get_by_role("button", name="Details").click()
    page.locator("[data-key=row-sells-data] .quote").click()
    assert painted(page, "chosen") == SALE


def open_viewer(chromium, page):
    with chromium.context.expect_page() as opened:
        chromium.click_icon(page)
    return opened.value


def test_a_pdf_is_reported_in_a_page_of_our_own(chromium, shop, harsh_pdf, painted):
    pdf = chromium.open(shop.put("/terms.pdf", harsh_pdf, headers={"Content-Type": "application/pdf"}))
    viewer = open_viewer(chromium, pdf)
    expect(viewer.locator(".headline")).to_have_text(WARNING)
    expect(viewer.get_by_role("heading", name="terms.pdf")).to_be_visible()
    assert SALE in painted(viewer, "severe")
    viewer.reload()
    expect(viewer.locator(".headline")).to_have_text(WARNING)


def test_a_pdf_that_cannot_be_fetched_can_be_chosen_as_a_file(chromium, shop, harsh_pdf):
    pdf = chromium.open(shop.put("/terms.pdf", harsh_pdf, headers={"Content-Type": "application/pdf"}))
    shop.put("/terms.pdf", status=403)
    viewer = open_viewer(chromium, pdf)
    expect(viewer.locator(".why")).to_contain_text("HTTP 403")
    viewer.get_by_label("Check a file").set_input_files(
        {"name": "t.pdf", "mimeType": "application/pdf", "buffer": harsh_pdf}
    )
    expect(viewer.locator(".headline")).to_have_text(WARNING)


def test_a_browser_page_says_that_it_cannot_be_read(chromium):
    viewer = open_viewer(chromium, chromium.open("chrome://version/"))
    expect(viewer.locator(".why")).to_contain_text("does not let extensions read")
