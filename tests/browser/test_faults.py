"""A crowd of tabs, and an app that is busy, gone, damaged or of another version."""

import json
import os
import shutil
import signal
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import httpx
import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response
from werkzeug.serving import make_server

from smallprint.bundle import bundled

SCAN_HUGE_PAGES = """async (count) => {
    const { ask } = await import("/shared/protocol.js");
    const scan = async () => (await ask("scan", { text: "word ".repeat(400_000) })).verdict;
    window.verdicts = Promise.all(Array.from({ length: count }, scan));
}"""
OPEN_TABS = "(urls) => Promise.all(urls.map((url) => chrome.tabs.create({ url })))"
BADGES = """async () => Object.fromEntries(await Promise.all((await chrome.tabs.query({ url: "http://*/*" })).map(
    async ({ id, url }) => [url, await chrome.action.getBadgeText({ tabId: id })])))"""


def reply(content: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(json.dumps(content), status, headers, mimetype="application/json")


def busy() -> Response:
    return reply({"error": "Smallprint is busy with other pages.", "code": "busy"}, 503, {"Retry-After": "0.05"})


@dataclass
class Relay:
    """Stands on the extension's port. It passes a request on to the daemon, unless `intercept` answers it."""

    client: httpx.Client
    intercept: Callable[[Request], Response | None] = lambda _: None

    def forward(self, request: Request) -> httpx.Response:
        headers = {"Content-Type": "application/json"}
        return self.client.request(request.method, request.path, content=request.data, headers=headers)

    def answer(self, request: Request) -> Response:
        if own := self.intercept(request):
            return own
        real = self.forward(request)
        return reply(real.json(), real.status_code)


@pytest.fixture
def relay(chromium, daemon) -> Iterator[Relay]:
    with httpx.Client(base_url=daemon.url, trust_env=False, timeout=None) as client:
        relay = Relay(client)
        server = make_server("127.0.0.1", 0, Request.application(relay.answer), threaded=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        chromium.change_settings(port=server.port)
        yield relay
        server.shutdown()


def try_again(page) -> None:
    page.get_by_role("button", name="Try again").click()


def test_thirty_tabs_each_get_their_own_result_while_huge_pages_are_read(chromium, relay, shop, sign_up, harsh, fair):
    release, held, refused = threading.Event(), [], set()

    def crowded(request: Request) -> Response | None:
        if len(request.data) > 2_000_000:
            held.append(request)
            release.wait()
            return reply({"verdict": "warning"})
        if request.path == "/v1/scan" and request.data not in refused:
            refused.add(request.data)
            return busy()
        return None

    def settled() -> int:
        chromium.inside.wait_for_timeout(250)
        return sum(badge in ("✓", "!", "?") for badge in chromium.inside.evaluate(BADGES).values())

    relay.intercept = crowded
    expected = {}
    for n, (terms, badge) in enumerate([(harsh, "!"), (fair, "✓"), ("<p>Nothing here.</p>", "?")] * 10):
        expected[shop.put(f"/new-{n}", sign_up(shop.put(f"/terms-{n}", terms)))] = badge
    try:
        # As many as a browser has connections to one port.
        chromium.inside.evaluate(SCAN_HUGE_PAGES, 6)
        assert chromium.until(lambda: held)
        chromium.inside.evaluate(OPEN_TABS, list(expected))
        chromium.until(lambda: settled() == len(expected), seconds=150)
        assert chromium.inside.evaluate(BADGES) == expected
    finally:
        release.set()
    assert chromium.inside.evaluate("verdicts") == ["warning"] * 6


def test_an_app_that_stays_busy_says_so_and_can_be_tried_again(relay, scanned, harsh):
    relay.intercept = lambda request: busy() if request.path == "/v1/scan" else None
    page = scanned(harsh)
    expect(page.locator(".headline")).to_have_text("CAN'T TELL")
    expect(page.locator(".why")).to_contain_text("busy")
    relay.intercept = lambda _: None
    try_again(page)
    expect(page.locator(".headline")).to_contain_text("WARNING")


def test_an_app_killed_in_mid_scan_is_asked_for_until_it_is_back(chromium, scanned, harsh, start_daemon):
    own = start_daemon()
    chromium.change_settings(port=own.port)

    def kill_with_the_request_open(route) -> None:
        own.process.send_signal(signal.SIGSTOP)
        route.continue_()
        threading.Timer(0.1, own.process.kill).start()

    chromium.context.route("**/v1/scan", kill_with_the_request_open, times=1)
    page = scanned(harsh)
    expect(page.locator(".headline")).to_have_text("CAN'T TELL")
    start_it = f"Start it with smallprint serve --port {own.port}"
    expect(page.locator(".why")).to_contain_text(f"stopped before it answered. {start_it}")
    try_again(page)
    expect(page.locator(".why")).to_contain_text(f"is not running on this computer. {start_it}")
    start_daemon(own.port)
    chromium.click_icon(page)
    expect(page.locator(".headline")).to_contain_text("WARNING")


def test_another_program_or_api_on_the_port_is_named_and_sent_no_text(relay, scanned, harsh):
    occupants = {
        "Run smallprint doctor": Response("<h1>Not found</h1>", 404),
        "Update the extension": reply({"name": "smallprint", "version": "9.0", "api": 9}),
        "Update the app": reply({"name": "smallprint", "version": "0.0", "api": 0}),
        "Another program is using port": reply({"status": "ok"}),
    }
    page, asked = None, set()
    for words, health in occupants.items():
        relay.intercept = lambda request, health=health: asked.add(request.path) or health
        if page:
            try_again(page)
        page = page or scanned(harsh)
        expect(page.locator(".why")).to_contain_text(words)
    assert asked == {"/v1/health"}
    relay.intercept = lambda _: None
    try_again(page)
    expect(page.locator(".headline")).to_contain_text("WARNING")


def test_a_damaged_model_is_named_with_its_fix_and_works_once_mended(
    chromium, check, fair, one_severe, start_daemon, tmp_path
):
    for model in bundled("models").iterdir():
        if model.name != "divergence":
            (tmp_path / model.name).symlink_to(model)
    damaged = shutil.copytree(bundled("models") / "divergence", tmp_path / "divergence")
    (damaged / "model.onnx").write_bytes(b"half a file")
    chromium.change_settings(port=start_daemon(env=os.environ | {"SMALLPRINT_MODELS": str(tmp_path)}).port)
    expect(check(fair).locator(".memory")).to_contain_text("Remembered")
    page = check(one_severe.replace("old to use the service", "old to open an account with us"))
    message = "model.onnx is damaged, or belongs to another version of the model. Reinstall Smallprint"
    expect(page.locator(".memory")).to_contain_text(message)
    shutil.copytree(bundled("models") / "divergence", damaged, dirs_exist_ok=True)
    page.get_by_role("button", name="Check again").click()
    expect(page.locator(".memory")).to_contain_text("Changed since")


def test_the_first_released_app_gives_verdicts_and_asks_to_be_updated_for_the_rest(relay, check, fair, harsh, painted):
    def as_first_released(request: Request) -> Response | None:
        if request.path == "/v1/scan":
            report = relay.forward(request).json() | {"practices": []}
            return reply({name: value for name, value in report.items() if name not in ("privacy_label", "statement")})
        if request.path not in ("/v1/health", "/v1/concerns", "/v1/verdict"):
            return reply({"error": "There is no such address.", "code": "not_found"}, 404)
        return None

    relay.intercept = as_first_released
    expect(check(fair).locator(".memory")).to_contain_text("Remembered")
    page = check(harsh)
    assert "arbitration" in painted(page, "severe")
    page.get_by_role("button", name="Details").click()
    expect(page.locator(".tabs button")).to_have_text(["Findings", "All clauses"])
    page.get_by_role("button", name="Why?").first.click()
    for part in (".memory", ".reasons:visible"):
        expect(page.locator(part)).to_contain_text("is too old for this. Update the app")
    relay.intercept = lambda _: None
    try_again(page)
    expect(page.locator(".chart")).to_be_visible()
    page.get_by_role("button", name="Check again").click()
    expect(page.locator(".memory")).to_contain_text("Changed since")
