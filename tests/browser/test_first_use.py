"""A fresh profile and the default port. This is the one test that needs port 7627 to be free."""

from playwright.sync_api import expect


def test_the_default_port_needs_no_set_up(running_chromium, start_daemon, shop, harsh):
    start_daemon(7627)
    page = running_chromium.open(shop.put("/terms", harsh))
    running_chromium.click_icon(page)
    expect(page.locator(".headline")).to_contain_text("WARNING")
