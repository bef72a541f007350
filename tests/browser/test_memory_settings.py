"""Listing, forgetting, exporting and importing remembered terms, and the formats that are stored."""

import json

import pytest
from playwright.sync_api import Page, expect

RELEASED_SETTINGS = {
    "version": 1,
    "threshold": 0.3,
    "port": 7627,
    "autoBadge": False,
    "quietSites": ["shop.test"],
    "overrides": {"forced-arbitration": "ignore"},
}


def document(name: str, text: str = "You may cancel at any time.", **fields) -> dict:
    version = {"title": name, "date": "2020-03-03T12:00:00.000Z", "paragraphs": [{"text": text}]} | fields
    return {"address": f"https://shop.test/{name}", "versions": [version]}


def archive(*documents: dict, version: int = 1) -> str:
    return json.dumps({"kind": "smallprint-remembered-terms", "version": version, "documents": documents})


def choose_file(settings: Page, content: str, encoding: str = "utf-8") -> None:
    file = {"name": "terms.json", "mimeType": "application/json", "buffer": content.encode(encoding)}
    settings.locator("#import-file").set_input_files(file)


@pytest.fixture
def settings(chromium) -> Page:
    page = chromium.open(f"{chromium.origin}/options/options.html")
    expect(page.locator("#memory-usage")).to_have_text("Nothing is remembered yet.")
    return page


def test_an_export_brings_back_what_was_forgotten(settings, ask, axe):
    ask("importRemembered", archive(document("terms"), document("privacy", title="<b>Privacy</b>")))
    rows = settings.locator("#remembered li")
    expect(rows.first).to_contain_text("<b>Privacy</b>https://shop.test/privacyRemembered 3 March 2020 · 1 kB")
    expect(settings.get_by_label("Sells your data")).to_be_visible()
    assert axe(settings) == []
    with settings.expect_download() as download:
        settings.get_by_role("button", name="Export").click()
    exported = download.value.path().read_text(encoding="utf-8")
    settings.get_by_role("button", name="Forget terms").click()
    expect(rows).to_have_count(1)
    settings.get_by_role("button", name="Forget all…").click()
    settings.get_by_role("dialog").get_by_role("button", name="Forget all").click()
    expect(rows).to_have_count(0)
    choose_file(settings, exported)
    expect(settings.locator("#memory-done")).to_have_text("Added 2 documents.")
    assert ask("exportRemembered") == exported


def test_an_import_keeps_both_texts_of_an_address_whatever_its_byte_order_mark(chromium, settings, ask):
    ours, theirs = document("terms"), document("terms", "You may never cancel.", date="2021-01-01T12:00:00.000Z")
    ask("importRemembered", archive(ours))
    for encoding, words in [("utf-8-sig", "Kept both versions of 1 document"), ("utf-16", "Already had 1 document")]:
        choose_file(settings, archive(theirs), encoding)
        expect(settings.locator("#memory-done")).to_contain_text(words)
    assert ask("rememberedVersions", ours["address"]) == ours["versions"] + theirs["versions"]
    with chromium.context.expect_page() as opened:
        settings.get_by_role("button", name="Compare with the imported version of 1 January 2021").click()
    expect(opened.value.locator("#address")).to_have_text(ours["address"])


def test_a_bad_file_names_its_fault_and_imports_nothing(settings, ask):
    good = document("terms")
    faults = {
        "": "is empty",
        archive(good)[:-5]: "not valid JSON",
        "null": "not an export",
        archive(good, version=2): "format 2, from a newer Smallprint",
        archive(good, good | {"address": "javascript:void(0)"}): "Document 2 in the file has no http or https address",
        archive(good, document("privacy", date="soon")): "a date that is not",
        archive(good, document("privacy", " ")): "no text",
        archive(good, document("privacy", paragraphs=[{"text": "Hello", "opens": 3}])): "“opens” is not valid",
    }
    for content, cause in faults.items():
        choose_file(settings, content)
        expect(settings.locator("#memory-error")).to_contain_text(cause)
    assert ask("listRemembered") == []


def test_a_full_store_says_so_and_drops_nothing(settings, ask, check, fair):
    overfill = """async () => {
        const { reviseDocuments } = await import("/background/memory/store.js");
        const revise = () => [{ paragraphs: [{ text: "x".repeat(10_000_000) }] }];
        return reviseDocuments(["one", "two"].map((address) => ({ address, revise }))).catch(({ message }) => message);
    }"""
    assert "at most 20 MB" in settings.evaluate(overfill)
    ask("importRemembered", archive(*(document(f"terms-{n}") for n in range(500))))
    expect(settings.locator("#memory-usage")).to_contain_text("Full")
    page = check(fair)
    expect(page.locator(".memory")).to_contain_text("not remembered. Smallprint's memory is full")
    assert len(ask("listRemembered")) == 500
    ask("forgetRemembered", "https://shop.test/terms-7")
    page.get_by_role("button", name="Check again").click()
    expect(page.locator(".memory")).to_have_text("Remembered for next time")


def test_released_settings_open_whole_and_turning_memory_off_changes_only_that(chromium, settings, ask):
    chromium.inside.evaluate("(settings) => chrome.storage.local.set({ settings })", RELEASED_SETTINGS)
    expect(settings.get_by_label("Warning threshold")).to_have_value("0.3")
    expect(settings.get_by_role("button", name="Remove shop.test")).to_be_visible()
    switch = settings.get_by_role("switch", name="Remember")
    expect(switch).to_be_checked()
    switch.uncheck()
    expected = {"settings": RELEASED_SETTINGS | {"remember": False}}
    assert chromium.until(lambda: chromium.inside.evaluate("chrome.storage.local.get('settings')") == expected)
    assert ask("recollect", {"url": "https://shop.test/terms", "version": document("terms")["versions"][0]}) is None
    assert ask("listRemembered") == []


def test_newer_formats_are_reported_and_left_untouched(chromium, settings, check, fair):
    open_database = """(version) => new Promise((done) => {
        indexedDB.open("remembered-terms", version ?? undefined).onsuccess = ({ target: { result } }) => {
            done(result.version);
            result.close();
        };
    })"""
    chromium.inside.evaluate(open_database, 2)
    expect(check(fair).locator(".memory")).to_contain_text("A newer Smallprint saved the remembered terms")
    settings.reload()
    expect(settings.locator("#memory-usage")).to_contain_text("left untouched")
    assert chromium.inside.evaluate(open_database, None) == 2

    newer = RELEASED_SETTINGS | {"version": 2}
    chromium.inside.evaluate("(settings) => chrome.storage.local.set({ settings })", newer)
    expect(settings.locator("#newer")).to_contain_text("left untouched")
    with pytest.raises(Exception, match="A newer Smallprint saved the settings"):
        chromium.change_settings(autoBadge=True)
    assert chromium.inside.evaluate("chrome.storage.local.get('settings')") == {"settings": newer}
