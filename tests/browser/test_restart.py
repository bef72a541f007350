"""What outlasts the browser."""

import re

from playwright.sync_api import expect

from smallprint_export.benchmarks.chromium import launch


def test_a_change_is_seen_after_a_restart(tmp_path, daemon, shop, fair, one_severe):
    with launch(profile=tmp_path) as chromium:
        chromium.change_settings(port=daemon.port)
        page = chromium.open(shop.put("/terms", fair))
        chromium.click_icon(page)
        expect(page.locator(".memory")).to_have_text("Remembered for next time")

    with launch(profile=tmp_path) as chromium:
        page = chromium.open(shop.put("/terms", one_severe))
        chromium.click_icon(page)
        expect(page.locator(".memory p")).to_have_text(re.compile(r"Changed since \d+ \w+: 1 change for the worse"))
        with chromium.context.expect_page() as opened:
            page.get_by_role("button", name="See the changes").click()
        expect(opened.value.locator(".changes")).to_contain_text("binding arbitration")
