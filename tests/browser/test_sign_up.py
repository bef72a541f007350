"""The automatic badge in Chromium."""

import json
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from smallprint_export.benchmarks.site import serve

SALE = "We sell your personal information to advertisers and data brokers."
CALL = "async ([module, name, ...given]) => (await import(module))[name](...given)"


def forms(answer: str) -> list[str]:
    names = [f"forms/{path.stem}" for path in (Path(__file__).parent / "pages" / "forms").glob(f"{answer}-*")]
    assert names
    return sorted(names)


@pytest.fixture
def badge_for(chromium, shop, sign_up):
    """The settled badge and tooltip of a sign-up page that links to these addresses."""
    page = chromium.new_tab()

    def look(*addresses: str) -> tuple[str, str]:
        page.goto(shop.put(f"/new-{len(shop.replies)}", sign_up(*addresses)))
        return chromium.settled_badge(page), chromium.tooltip(page)

    return look


def test_from_the_badge_to_the_panel_to_the_highlighted_clause(chromium, shop, legal, sign_up, harsh, fair, painted):
    terms = legal.put("/terms", harsh.replace("<p>2. Your data", "<p style='margin-top: 2000px'>2. Your data"))
    page = chromium.open(shop.put("/new", sign_up(terms, legal.put("/privacy", fair))))
    assert chromium.settled_badge(page) == "!"
    expect(page.locator("smallprint-banner")).to_have_count(0)
    chromium.click_icon(page)
    expect(page.locator(".read")).to_have_text("Read: Terms of Use and Privacy Policy.")
    quote = page.locator("[data-key=row-sells-data] .quote")
    expect(quote).to_contain_text("Terms of Use")
    with chromium.context.expect_page() as opened:
        quote.click()
    expect(opened.value.locator("main").get_by_text(SALE)).to_be_in_viewport()
    assert (opened.value.url, painted(opened.value, "chosen")) == (terms, SALE)
    chromium.click_icon(page)
    expect(page.locator("smallprint-banner")).to_have_count(0)
    assert chromium.badge(page) == "!"


def test_each_sign_up_form_gets_a_badge(chromium, shop, gallery):
    page = chromium.new_tab()
    for name in forms("yes"):
        page.goto(shop.put(f"/{name}", gallery(name)))
        assert chromium.settled_badge(page) == "?", name


def test_no_other_form_is_taken_for_sign_up(chromium, gallery):
    # Asking the detector gives an answer to wait for, which the absence of a badge does not.
    page = chromium.open(f"{chromium.origin}/manifest.json")
    for name in forms("no"):
        page.evaluate("(markup) => document.documentElement.setHTMLUnsafe(markup)", gallery(name))
        assert page.locator("input").count() > 0
        assert page.evaluate(CALL, ["/content/signup/detect.js", "findSignUp"]) is None, name


def test_the_badge_comes_and_goes_with_a_dialog(chromium, shop, gallery, harsh):
    shop.put("/terms", harsh)
    page = chromium.open(shop.put("/page", gallery("forms/no-hidden-until-asked")))
    page.get_by_role("button", name="Join").click()
    assert chromium.settled_badge(page) == "!"
    page.get_by_role("button", name="Not now").click()
    assert chromium.until(lambda: chromium.badge(page) == "")


def test_an_ordinary_page_loads_only_the_gate_until_an_app_navigates_to_sign_up(
    chromium, shop, gallery, sign_up, harsh
):
    page = chromium.context.new_page()
    loaded = set()
    devtools = chromium.context.new_cdp_session(page)
    devtools.on("Debugger.scriptParsed", lambda script: loaded.add(script["url"]))
    devtools.send("Debugger.enable")
    devtools.send("Profiler.enable")
    devtools.send("Profiler.startPreciseCoverage", {"callCount": True})
    page.goto(shop.put("/article", gallery("article")))
    assert chromium.until(lambda: "invitesSignUp" in json.dumps(devtools.send("Profiler.takePreciseCoverage")))
    page.wait_for_load_state("networkidle")
    assert {url for url in loaded if url.startswith(chromium.origin)} == {f"{chromium.origin}/content/gate.js"}
    script = "(form) => { history.pushState(null, '', '/next'); document.body.innerHTML = form }"
    page.evaluate(script, sign_up(shop.put("/terms", harsh)))
    assert chromium.settled_badge(page) == "!"
    devtools.detach()


def test_the_consent_sentence_comes_before_the_footer_which_fills_its_gaps(chromium, shop, sign_up, harsh, fair):
    footer = '<footer><a href="/site-terms">Terms</a> <a href="/privacy">Privacy</a></footer>'
    shop.put("/site-terms", harsh)
    shop.put("/privacy", fair)
    page = chromium.open(shop.put("/new", sign_up(shop.put("/terms", fair)) + footer))
    assert chromium.settled_badge(page) == "✓"
    assert {visit.path for visit in shop.visits} - {"/favicon.ico"} == {"/new", "/terms", "/privacy"}


def test_no_link_at_all_is_cannot_tell(chromium, shop, gallery):
    page = chromium.open(shop.put("/new", gallery("sign-up")))
    assert chromium.settled_badge(page) == "?"
    assert "no link to its terms" in chromium.tooltip(page)


def test_redirects_are_followed_across_sites(badge_for, shop, legal, harsh):
    legal.put("/terms", harsh)
    hop = legal.put("/hop", status=301, headers={"Location": "terms"})
    assert badge_for(shop.put("/old", status=302, headers={"Location": f"{hop}#top"}) + "#part")[0] == "!"


def test_a_redirect_loop_is_given_up(badge_for, legal):
    badge, tooltip = badge_for(legal.put("/loop", status=302, headers={"Location": "/loop"}))
    assert (badge, len(legal.visits)) == ("?", 7)
    assert "too many times" in tooltip


def test_loopback_is_refused_as_a_link_and_as_a_redirect(badge_for, legal, fair):
    with serve() as local:
        address = local.put("/terms", fair)
        for link in (address, legal.put("/terms", status=302, headers={"Location": address})):
            badge, tooltip = badge_for(link)
            assert badge == "?"
            assert "private network" in tooltip
        assert local.visits == []


def test_a_page_on_loopback_may_link_to_its_own_host(chromium, sign_up, fair):
    with serve() as local:
        page = chromium.open(local.put("/new", sign_up(local.put("/terms", fair))))
        assert chromium.settled_badge(page) == "✓"


def test_one_missing_document_is_never_green_and_never_cached(badge_for, legal, fair, harsh):
    missing = f"{legal.origin}/privacy"
    badge, tooltip = badge_for(legal.put("/terms", fair), missing)
    assert badge == "?"
    assert "Privacy Policy could not be read. The link is broken (HTTP 404)" in tooltip
    assert badge_for(legal.put("/harsh", harsh), missing)[0] == "!"
    assert badge_for(f"{legal.origin}/terms", legal.put("/privacy", fair))[0] == "✓"


def test_a_hub_is_followed_one_step_and_no_further(badge_for, legal, harsh):
    def hub(terms: str) -> str:
        items = f'<li><a href="{terms}">Terms of Service</a><li><a href="/cookies">Cookies</a>'
        return f"<title>Legal</title><h1>Legal</h1><ul>{items}</ul>"

    legal.put("/terms", harsh)
    assert badge_for(legal.put("/hub", hub("terms")))[0] == "!"
    assert badge_for(legal.put("/outer", hub("hub")))[0] == "?"
    assert len(legal.visited("/terms")) == 1


def test_a_linked_pdf_opens_in_the_viewer_at_its_clause(chromium, shop, legal, sign_up, harsh_pdf, painted):
    page = chromium.open(
        shop.put("/new", sign_up(legal.put("/t", harsh_pdf, headers={"Content-Type": "application/pdf"})))
    )
    assert chromium.settled_badge(page) == "!"
    chromium.click_icon(page)
    with chromium.context.expect_page() as opened:
        page.locator("[data-key=row-sells-data] .quote").click()
    expect(opened.value.locator(".quote[aria-current]")).to_contain_text(SALE)
    assert chromium.until(lambda: painted(opened.value, "chosen")) == SALE


def test_terms_in_a_scrolling_box_are_read_and_painted_in_place(chromium, shop, gallery, harsh, painted):
    page = chromium.open(
        shop.put("/new", gallery("sign-up", f'<div style="height: 90px; overflow: auto">{harsh}</div>'))
    )
    assert chromium.settled_badge(page) == "!"
    chromium.click_icon(page)
    page.locator("[data-key=row-sells-data] .quote").click()
    assert painted(page, "chosen") == SALE
    expect(page.locator("form").get_by_text(SALE)).to_be_in_viewport()


def test_terms_in_a_read_only_field_are_read(chromium, shop, gallery, harsh_terms):
    field = f"<textarea readonly>{harsh_terms.read_text(encoding='utf-8')}</textarea>"
    assert chromium.settled_badge(chromium.open(shop.put("/new", gallery("sign-up", field)))) == "!"


@pytest.fixture
def waiting(chromium, shop, legal, sign_up, harsh):
    """A sign-up page whose terms have been asked for, and the event that lets them through."""
    release = threading.Event()
    page = chromium.open(shop.put("/new", sign_up(legal.put("/slow", harsh, held_until=release))))
    assert chromium.until(lambda: legal.visits)
    yield page, release
    release.set()


def test_a_slow_reply_shows_as_working_until_it_arrives(chromium, waiting):
    page, release = waiting
    assert chromium.until(lambda: chromium.badge(page)) == "…"
    release.set()
    assert chromium.settled_badge(page) == "!"


@pytest.mark.parametrize("in_app", [False, True])
def test_a_tab_that_navigates_in_mid_scan_gets_no_stale_badge(chromium, waiting, shop, gallery, in_app):
    page, release = waiting
    if in_app:
        page.evaluate("history.pushState(null, '', '/article'); document.body.replaceChildren()")
    else:
        page.goto(shop.put("/article", gallery("article")))
    release.set()
    assert chromium.until(lambda: chromium.inside.evaluate("chrome.storage.session.get('cacheIndex')"))
    assert chromium.until(lambda: chromium.badge(page) == "")
    assert not chromium.until(lambda: chromium.badge(page), seconds=0.5)


def test_a_worker_stopped_in_mid_scan_loses_nothing(chromium, waiting, legal):
    page, release = waiting
    devtools = chromium.context.new_cdp_session(chromium.inside)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    assert chromium.until(lambda: len(legal.visits) == 2)
    release.set()
    assert chromium.settled_badge(page) == "!"
    devtools.send("ServiceWorker.stopAllWorkers")
    chromium.click_icon(page)
    expect(page.locator("[data-key=row-sells-data]")).to_be_visible()
    devtools.detach()
