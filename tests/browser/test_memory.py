"""Remembering checked terms, and saying what has changed in them."""

import msgspec
import pytest
from playwright.sync_api import Page, expect

from smallprint.reading import Block, build_document, read_blocks, read_html
from smallprint.reading.clauses import split_clauses

REMEMBERED = "Remembered for next time"
IN_CONTENT_SCRIPT = """async ([url, messages]) => {
    const [tab] = await chrome.tabs.query({ url });
    const func = (messages) => Promise.all(messages.map((message) => chrome.runtime.sendMessage(message)));
    return (await chrome.scripting.executeScript({ target: { tabId: tab.id }, func, args: [messages] }))[0].result;
}"""


def version(text: str, date: str = "2020-03-03T12:00:00.000Z") -> dict:
    return {"title": "Terms", "date": date, "paragraphs": [{"text": text}]}


@pytest.fixture
def remembered(check, fair) -> None:
    expect(check(fair).locator(".memory")).to_have_text(REMEMBERED)


@pytest.fixture
def open_changes(chromium):
    def open_changes(page: Page) -> Page:
        with chromium.context.expect_page() as opened:
            page.get_by_role("button", name="See the changes").click()
        expect(opened.value.locator(".changes")).to_be_visible()
        return opened.value

    return open_changes


def test_the_older_text_stays_until_the_new_one_is_accepted(chromium, remembered, check, open_changes, one_severe, axe):
    page = check(one_severe, suffix="?utm_source=mail#changes")
    open_changes(page).close()
    assert "Changed since" in chromium.tooltip(page)
    changes = open_changes(check(one_severe))
    changes.reload()
    expect(changes.locator(".changes")).to_contain_text("binding arbitration")
    assert axe(changes) + axe(page, "smallprint-banner") == []
    changes.get_by_role("button", name="Accept the new version").click()
    expect(changes.locator("#state")).to_contain_text("Accepted")
    expect(page.locator(".memory")).to_contain_text("Unchanged since")


def test_a_new_date_is_no_change_and_does_not_replace_the_text(remembered, check, fair):
    expect(check(fair.replace("3 March 2026", "9 June 2026")).locator(".memory")).to_contain_text(
        "No change in meaning"
    )
    expect(check(fair).locator(".memory")).to_contain_text("Unchanged since")


def test_the_verdict_does_not_wait_for_a_comparison_and_a_failed_one_says_so(chromium, remembered, check, one_severe):
    held = []
    chromium.context.route("**/v1/diff", lambda route: held.append(route), times=1)
    page = check(one_severe)
    assert chromium.until(lambda: held)
    expect(page.locator(".headline")).to_contain_text("WARNING")
    expect(page.locator(".memory")).to_have_text("Checking for changes…")
    held[0].fulfill(status=503, json={"error": "Smallprint is busy."})
    expect(page.locator(".memory")).to_contain_text("but could not be compared. Smallprint is busy.")
    page.get_by_role("button", name="Check again").click()
    expect(page.locator(".memory")).to_contain_text("Changed since")


def test_only_a_click_on_terms_that_were_read_is_remembered(chromium, ask, check, shop, gallery, sign_up, fair):
    expect(check(gallery("article"), "/article").locator(".headline")).to_have_text("CAN'T TELL")
    page = check(sign_up(shop.put("/linked", fair)), "/new")
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    page.goto(shop.put("/selected", fair))
    page.locator("main").select_text()
    select = """async (url) =>
        (await import("/background/toolbar.js")).scanSelection({}, (await chrome.tabs.query({ url }))[0])"""
    chromium.inside.evaluate(select, page.url)
    expect(page.locator(".headline")).to_have_text("GOOD TO GO")
    expect(check(fair).locator(".memory")).to_have_text(REMEMBERED)
    assert [entry["address"] for entry in ask("listRemembered")] == [f"{shop.origin}/terms"]


def test_a_pdf_is_remembered_and_compared(chromium, shop, fair, as_pdf, harsh_pdf):
    for pdf, words in [(as_pdf(fair), REMEMBERED), (harsh_pdf, "Changed since")]:
        page = chromium.open(shop.put("/terms.pdf", pdf, headers={"Content-Type": "application/pdf"}))
        with chromium.context.expect_page() as opened:
            chromium.click_icon(page)
        expect(opened.value.locator(".memory")).to_contain_text(words)
        page.close()


def test_a_page_s_script_gets_no_remembered_text_and_no_say_over_another_address(chromium, remembered, ask, shop):
    terms = f"{shop.origin}/terms"
    before = ask("exportRemembered")
    other = {"url": terms, "address": terms, "version": version("Anything goes.")}
    requests = {
        "recollect": other,
        "openChanges": other,
        "acceptVersion": other | {"replaces": ask("listRemembered")[0]["date"]},
        "rememberedVersions": terms,
        "forgetRemembered": terms,
        "listRemembered": {},
        "exportRemembered": {},
        "importRemembered": before,
    }
    messages = [{"name": name, "details": details} for name, details in requests.items()]
    page = chromium.open(shop.put("/other", "<p>Elsewhere</p>"))
    replies = chromium.inside.evaluate(IN_CONTENT_SCRIPT, [page.url, messages])
    assert [list(reply) for reply in replies] == [["failure"]] * len(requests)
    assert ask("exportRemembered") == before


def test_of_two_tabs_at_once_the_first_is_remembered_and_a_stale_acceptance_is_refused(chromium, ask):
    address = "https://shop.test/terms"
    one, two = version("You may cancel at any time."), version("You may never cancel.", "2021-01-01T12:00:00.000Z")
    script = """async ([url, versions]) => {
        const { ask } = await import("/shared/protocol.js");
        return Promise.all(versions.map(async (version) => (await ask("recollect", { url, version })).state));
    }"""
    states = chromium.inside.evaluate(script, [address, [one, two]])
    assert states.count("remembered") == 1
    first = [one, two][states.index("remembered")]
    assert ask("rememberedVersions", address) == [first]

    third = version("We may cancel.", "2022-01-01T12:00:00.000Z")
    # Twice, as when the worker is stopped before it replies.
    for _ in range(2):
        ask("acceptVersion", {"address": address, "version": third, "replaces": first["date"]})
    with pytest.raises(Exception, match="Another version was accepted"):
        ask("acceptVersion", {"address": address, "version": version("Stale."), "replaces": first["date"]})
    assert ask("rememberedVersions", address) == [third]


def test_an_address_loses_what_does_not_name_the_document(chromium):
    addresses = {
        "https://ann:secret@Shop.test:443/terms?utm_source=x&fbclid=1&msclkid=2#top": "https://shop.test/terms",
        "https://shop.test/legal?lang=en&gclid=1&doc=2": "https://shop.test/legal?doc=2&lang=en",
        "https://shop.test/terms;jsessionid=A1?access_token=2&X-Amz-Signature=3": "https://shop.test/terms",
        "https://shop.test/#/privacy": "https://shop.test/#/privacy",
        "file:///terms.html": None,
        "nonsense": None,
    }
    script = "async (addresses) => addresses.map((await import('/shared/address.js')).documentAddress)"
    assert chromium.inside.evaluate(script, list(addresses)) == list(addresses.values())


def test_remembered_text_keeps_its_lists_and_tables_but_not_the_menus(check, ask, shop, fair):
    shaped = """<p><b>What we promise</b></p><p>We will never:</p><ul><li><p>sell your data</p><li>read your mail</ul>
        <table><tr><th>Data<th>Do we sell it?<tr><td>Location<td>No<tr><td>Email<td>No</table></main>"""
    markup = fair.replace("</main>", shaped).replace("<main>", "<nav><a href=/me>Signed in as Ann</a></nav><main>")
    expect(check(markup).locator(".memory")).to_have_text(REMEMBERED)
    (stored,) = ask("rememberedVersions", f"{shop.origin}/terms")
    assert "Ann" not in str(stored)
    kept = read_blocks(msgspec.convert(stored["paragraphs"], tuple[Block, ...]))
    assert split_clauses(build_document(kept)) == split_clauses(build_document(read_html(markup)))
