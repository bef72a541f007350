"""Use by keyboard and screen reader, and staying out of a form's way."""

from playwright.sync_api import expect


def test_the_dark_settings_pass_axe(chromium, axe):
    page = chromium.open(f"{chromium.origin}/options/options.html")
    page.emulate_media(color_scheme="dark")
    expect(page.get_by_label("Sells your data")).to_be_visible()
    assert axe(page) == []


def test_the_keyboard_reaches_a_quote_and_escape_backs_out(chromium, shop, harsh, painted):
    page = chromium.open(shop.put("/terms", f"{harsh}<a href='#'>Help</a>"))
    page.get_by_role("link").focus()
    chromium.click_icon(page)
    details = page.get_by_role("button", name="Details")
    expect(details).to_be_visible()
    expect(page.get_by_role("region", name="Smallprint verdict")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.locator(".quote:focus").count():
            break
    page.keyboard.press("Enter")
    assert painted(page, "chosen") == page.locator(".quote:focus q").text_content()
    page.keyboard.press("Escape")
    expect(page.locator(".panel")).to_be_hidden()
    expect(details).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("link")).to_be_focused()
    expect(page.locator("smallprint-banner")).to_have_count(0)


def test_the_browser_has_given_the_icon_its_shortcut(chromium):
    (command,) = chromium.inside.evaluate("chrome.commands.getAll()")
    assert (command["name"], command["shortcut"]) == ("_execute_action", "Alt+Shift+S")


def test_neither_the_bar_nor_the_panel_covers_a_pinned_field(scanned, gallery, harsh):
    page = scanned(gallery("pinned-form", harsh))
    page.get_by_role("button", name="Details").click()
    expect(page.locator(".panel")).to_be_visible()
    for label in ("Search", "Ask us a question"):
        page.get_by_label(label, exact=True).click()
        expect(page.get_by_label(label, exact=True)).to_be_focused()
