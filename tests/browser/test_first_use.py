"""A fresh profile, and what outlasts the browser. This is the one test that needs port 7627 to be free."""

import re

from playwright.sync_api import expect

from smallprint_export.benchmarks.chromium import launch_with


def test_the_default_port_needs_no_set_up_and_a_change_is_seen_after_a_restart(
    playwright, tmp_path, start_daemon, shop, fair, one_severe
):
    start_daemon(7627)
    with launch_with(playwright, profile=tmp_path) as chromium:
        page = chromium.open(shop.put("/terms", fair))
        chromium.click_icon(page)
        expect(page.locator(".memory")).to_have_text("Remembered for next time")

    with launch_with(playwright, profile=tmp_path) as chromium:
        page = chromium.open(shop.put("/terms", one_severe))
        chromium.click_icon(page)
        expect(page.locator(".headline")).to_contain_text("WARNING")
        expect(page.locator(".memory p")).to_have_text(re.compile(r"Changed since \d+ \w+: 1 change for the worse"))
        with chromium.context.expect_page() as opened:
            page.get_by_role("button", name="See the changes").click()
        expect(opened.value.locator(".changes")).to_contain_text("binding arbitration")
