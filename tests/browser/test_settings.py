"""The settings page, and open tabs following it."""

import pytest
from playwright.sync_api import expect

import smallprint


@pytest.fixture
def settings(chromium):
    page = chromium.open(f"{chromium.origin}/options/options.html")
    expect(page.locator("#status")).to_contain_text("✓ Connected")
    return page


def test_moving_the_threshold_flips_an_open_tab_s_verdict(chromium, scanned, settings, one_severe):
    page = scanned(one_severe)
    expect(page.locator(".headline")).to_contain_text("WARNING")
    above = round(smallprint.scan(html=one_severe).risk + 0.02, 2)
    settings.get_by_label("Warning threshold").fill(f"{above:g}")
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    assert chromium.until(lambda: chromium.badge(page) == "✓")
    settings.get_by_role("button", name="Back to the default").click()
    expect(page.locator(".headline")).to_contain_text("WARNING")
    expect(settings.locator("#threshold-words")).to_contain_text("The default")


def test_a_concern_can_be_ignored(scanned, settings, one_severe, painted):
    page = scanned(one_severe)
    settings.get_by_label("Forced arbitration").select_option("ignore")
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    assert "arbitration" not in painted(page, "severe")


def test_a_minor_concern_can_always_warn(chromium, scanned, fair, painted):
    clause = 'The service is provided "as is", without warranties of any kind.'
    terms = fair.replace("</main>", f"<p>{clause}</p></main>")
    page = scanned(terms)
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    concern = next(finding.concern for finding in smallprint.scan(html=terms).findings if finding.quote == clause)
    chromium.change_settings(overrides={concern: "warn", "dropped-from-the-catalogue": "warn"})
    expect(page.locator(".headline")).to_contain_text("WARNING")
    assert clause in painted(page)


def test_the_status_follows_the_port(settings, unused_port):
    port = settings.get_by_label("Port", exact=True)
    port.fill("70000")
    port.blur()
    expect(settings.locator("#port-error")).to_contain_text("1 to 65535")
    port.fill(str(unused_port))
    port.blur()
    expect(settings.locator("#status")).to_contain_text(f"smallprint serve --port {unused_port}")


def test_a_site_left_alone_loses_its_badge_but_a_click_still_reads_its_terms(chromium, settings, shop, sign_up, harsh):
    page = chromium.open(shop.put("/new", sign_up(shop.put("/terms", harsh))))
    assert chromium.settled_badge(page) == "!"
    settings.get_by_label("Sites to leave alone").fill("https://www.Shop.test/any/page")
    settings.get_by_role("button", name="Add").click()
    assert chromium.until(lambda: chromium.badge(page) == "")
    expect(settings.get_by_role("button", name="Remove shop.test")).to_be_visible()
    assert chromium.badge(page) == ""
    chromium.click_icon(page)
    expect(page.locator(".headline")).to_contain_text("WARNING")
    chromium.click_icon(page)
    assert chromium.until(lambda: chromium.badge(page) == "")
    settings.get_by_role("button", name="Remove shop.test").click()
    assert chromium.settled_badge(page) == "!"


def test_with_the_automatic_badge_off_no_observer_runs(chromium, settings, shop, gallery):
    page = chromium.open(shop.put("/article", gallery("article")))
    devtools = chromium.context.new_cdp_session(page)

    def listeners() -> int:
        devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Memory.getDOMCounters")["jsEventListeners"]

    def calls_during_changes() -> int:
        devtools.send("Profiler.takePreciseCoverage")
        page.evaluate(
            """async () => {
                for (let i = 0; i < 8; i++) await new Promise((done) => setTimeout(done, 100, document.body.append(i)));
            }"""
        )
        scripts = devtools.send("Profiler.takePreciseCoverage")["result"]
        return sum(len(script["functions"]) for script in scripts if script["url"].startswith(chromium.origin))

    devtools.send("Profiler.enable")
    devtools.send("Profiler.startPreciseCoverage", {"callCount": True})
    page.reload()
    assert chromium.until(calls_during_changes)
    before = listeners()
    settings.get_by_role("switch", name="Automatic badge").uncheck()
    assert chromium.until(lambda: listeners() < before)
    assert calls_during_changes() == 0
    devtools.detach()


def test_stored_settings_carry_a_format_version(chromium):
    assert chromium.inside.evaluate("chrome.storage.local.get()")["settings"]["version"] == 1
