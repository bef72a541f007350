"""A private window in Chromium, where one background serves it and the ordinary windows alike."""

from collections.abc import Iterator

import pytest
from playwright.sync_api import Page, expect

from smallprint_export.benchmarks.chromium import Chromium, launch_with

# What the switches "Developer mode" and "Allow in Incognito" do.
ALLOW = """async (extensionId) => {
    await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
    await chrome.developerPrivate.updateExtensionConfiguration({ extensionId, incognitoAccess: true });
}"""
STORED = """async () => ({
    remembered: await (await import("/background/memory/store.js")).readDocuments(),
    local: await chrome.storage.local.get(),
    session: await chrome.storage.session.get(),
})"""


@pytest.fixture
def chromium(playwright, daemon) -> Iterator[Chromium]:
    """A browser of its own, since allowing private windows reloads the extension."""
    with launch_with(playwright) as browser:
        browser.change_settings(port=daemon.port)
        extensions = browser.open("chrome://extensions")
        with browser.context.expect_event("serviceworker") as restarted:
            extensions.evaluate(ALLOW, browser.id)
        browser.inside = browser.open(f"{browser.origin}/manifest.json")
        # A worker is announced before its script has run, and a click that comes sooner is lost.
        assert browser.until(lambda: restarted.value.evaluate("globalThis.chrome?.action?.onClicked.hasListeners()"))
        yield browser


def dismiss_arbitration(page: Page) -> None:
    page.locator("[data-key=row-forced-arbitration]").get_by_role("button", name="Dismiss as wrong").click()
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")


def test_a_private_window_neither_stores_nor_consults_anything(
    chromium, check, shop, sign_up, fair, one_severe, as_pdf
):
    ordinary = check(fair)
    expect(ordinary.locator(".memory")).to_have_text("Remembered for next time")
    ordinary.close()
    before = chromium.inside.evaluate(STORED)
    assert len(before["remembered"]) == 1

    with chromium.context.expect_page() as opened:
        chromium.inside.evaluate("chrome.windows.create({ url: 'about:blank', incognito: true })")
    page = opened.value
    page.goto(shop.put("/new", sign_up(shop.put("/linked", one_severe))))
    assert chromium.settled_badge(page) == "!"

    for path in ("/terms", "/other-terms"):
        page.goto(shop.put(path, one_severe))
        chromium.click_icon(page)
        page.get_by_role("button", name="Details").click()
        dismiss_arbitration(page)
        expect(page.locator(".memory")).to_have_count(0)

    # A PDF's report opens in an ordinary window, and must still know where it came from.
    page.goto(shop.put("/terms.pdf", as_pdf(one_severe), headers={"Content-Type": "application/pdf"}))
    with chromium.context.expect_page() as viewer:
        chromium.click_icon(page)
    dismiss_arbitration(viewer.value)
    expect(viewer.value.locator(".memory")).to_have_count(0)
    expect(viewer.value).to_have_title("Smallprint")

    assert chromium.inside.evaluate(STORED) == before
