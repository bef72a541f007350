"""What the extension sends, fetches and keeps."""

import threading

import pytest
from playwright.sync_api import expect

TYPED = "marmalade-7741"
DOWNLOAD = """async ([url, limits]) => {
    const { Budget, download } = await import("/background/download.js");
    return download(url, "shop.test", new Budget(limits)).then(({ bytes }) => bytes.length, ({ message }) => message);
}"""


@pytest.fixture
def requests(chromium):
    """Every request of every page and of the background."""
    seen = []

    def note(request):
        if not request.url.startswith(chromium.origin):
            seen.append(request)

    chromium.context.on("request", note)
    yield seen
    chromium.context.remove_listener("request", note)


def test_only_the_daemon_and_the_linked_documents_are_asked_and_nothing_typed_is_sent(
    chromium, requests, daemon, shop, legal, sign_up, harsh, fair
):
    chromium.context.add_cookies([{"name": "session", "value": "1", "url": site.origin} for site in (shop, legal)])
    terms, privacy = legal.put("/terms", harsh), shop.put("/privacy", fair)
    extras = "<textarea></textarea><div contenteditable>Notes</div>"
    chromium.change_settings(autoBadge=False)
    page = chromium.open(shop.put("/new", sign_up(terms, privacy) + extras))
    for field in page.locator("input, textarea, [contenteditable]").all():
        field.fill(TYPED)
    # A click without a badge also reads the page itself.
    chromium.click_icon(page)
    expect(page.locator(".headline")).to_contain_text("WARNING")
    page.get_by_role("button", name="Details").click()
    page.get_by_role("button", name="Why?").first.click()
    expect(page.locator(".chart")).to_be_visible()
    chromium.click_icon(page)
    assert chromium.until(lambda: chromium.badge(page) == "")
    chromium.change_settings(autoBadge=True)
    assert chromium.settled_badge(page) == "!"

    ours = {f"{daemon.url}/v1/{path}" for path in ("health", "scan", "verdict", "explain")}
    assert {request.url for request in requests} == {page.url, terms, privacy} | ours
    bodies = "".join(request.post_data or "" for request in requests)
    assert "Create your account" in bodies
    assert TYPED not in bodies
    for visit in legal.visited("/terms") + shop.visited("/privacy"):
        assert not {"cookie", "referer", "origin"} & {name.lower() for name in visit.headers}


def test_an_unchanged_document_is_scanned_once_and_a_changed_one_again(chromium, requests, shop, sign_up, harsh, fair):
    page, badges = chromium.new_tab(), []
    for visit, terms in enumerate([fair, fair, harsh]):
        page.goto(shop.put(f"/new-{visit}", sign_up(shop.put("/terms", terms))))
        badges.append((chromium.settled_badge(page), sum(request.url.endswith("/scan") for request in requests)))
    assert badges == [("✓", 1), ("✓", 1), ("!", 2)]


def test_the_cache_is_bounded_expires_and_keeps_no_failure(chromium):
    kept = chromium.inside.evaluate(
        """async () => {
            const { keep, recall, LIMITS } = await import("/background/cache.js");
            const has = async (key, now) => (await recall(key, now)) !== null;
            await keep("failed", { verdict: "cannot_tell" });
            const failed = await has("failed");
            for (const key of ["old", "mid", "new"]) await keep(key, { text: "x".repeat(LIMITS.bytes * 0.4) });
            const large = [await has("old"), await has("mid"), await has("new")];
            const late = await has("new", Date.now() + LIMITS.lifeMs);
            for (let i = 0; i <= LIMITS.entries; i++) await keep(`small-${i}`, {});
            return { failed, large, late, stored: (await chrome.storage.session.getKeys()).length - LIMITS.entries };
        }"""
    )
    assert kept == {"failed": False, "large": [False, True, True], "late": False, "stored": 1}


def test_fetching_gives_up_at_each_limit(chromium, legal):
    def outcome(address: str, **limits: float) -> int | str:
        return chromium.inside.evaluate(DOWNLOAD, [address, limits])

    never = threading.Event()
    small = legal.put("/small", b"x" * 1000)
    assert outcome(small) == 1000
    assert "too many requests" in outcome(small, requests=0)
    assert "Together" in outcome(small, bytes=999)
    assert "20 MB" in outcome(legal.put("/huge", b"x" * (20 * 2**20 + 1)))
    assert "too long" in outcome(legal.put("/slow", held_until=never), seconds=0.2)
    never.set()


def test_private_addresses_are_refused_by_their_form(chromium):
    """Strings only: nothing here is fetched."""
    local = """localhost localhost. app.localhost printer printer.local nas.lan db.internal router.home.arpa 127.0.0.1
        127.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 100.64.0.1 169.254.0.1 172.16.0.1 172.31.255.255 192.168.1.1 224.0.0.1
        [::1] [::] [fe80::1] [fd00::1] [::ffff:10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::]"""
    public = "example.com local.example.com 172.32.0.1 100.128.0.1 203.0.113.5 [2001:db8::1] own.local"
    refused = [f"http://{host}/terms" for host in local.split()]
    refused += ["file:///terms", "ftp://example.com/", "data:text/html,x", "https://a:b@example.com/", "nonsense"]
    allowed = [f"https://{host}:8443/terms" for host in public.split()]
    script = """async (addresses) => {
        const { refusal } = await import("/background/hosts.js");
        return addresses.filter((address) => refusal(address, "own.local") === null);
    }"""
    assert chromium.inside.evaluate(script, refused + allowed) == allowed
