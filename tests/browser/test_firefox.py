"""The same folder in Firefox, driven through its real toolbar and menus."""

import base64
import json
import shutil
import socket
import subprocess
import threading
from collections.abc import Iterator

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, NoSuchShadowRootException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from smallprint.bundle import bundled
from smallprint_export.benchmarks.chromium import PATIENCE_SECONDS
from smallprint_export.benchmarks.site import INERT, serve

MANIFEST = json.loads((bundled("extension") / "manifest.json").read_text(encoding="utf-8"))
ADDON = MANIFEST["browser_specific_settings"]["gecko"]["id"]
UUID = "0a0b0c0d-0000-4000-8000-000000007627"
SALE = "We sell your personal information to advertisers and data brokers."
STOP_BACKGROUND = """const { extension } = WebExtensionPolicy.getByID(arguments[0]);
    return extension.terminateBackground({ disableResetIdleForTest: true })"""


class Firefox:
    def __init__(self, client: Marionette) -> None:
        self.client = client

    def until(self, look):
        absent = (NoSuchElementException, NoSuchShadowRootException, StaleElementException)
        return Wait(self.client, timeout=PATIENCE_SECONDS, interval=0.05, ignored_exceptions=absent).until(
            lambda _: look()
        )

    def in_chrome(self, script: str, *arguments):
        with self.client.using_context("chrome"):
            return self.client.execute_script(script, script_args=arguments)

    def _icon(self):
        return self.client.find_element(
            By.CSS_SELECTOR, f'#nav-bar [data-extensionid="{ADDON}"] .webextension-browser-action'
        )

    def click_icon(self) -> None:
        with self.client.using_context("chrome"):
            self._icon().click()

    def badge(self) -> str:
        with self.client.using_context("chrome"):
            return self._icon().get_attribute("badge") or ""

    def settled_badge(self) -> str:
        return self.until(lambda: (badge := self.badge()) in ("✓", "!", "?") and badge)

    def in_banner(self, selector: str):
        host = lambda: self.client.find_element(By.CSS_SELECTOR, "smallprint-banner")  # noqa: E731
        return self.until(lambda: host().shadow_root.find_element(By.CSS_SELECTOR, selector))

    def painted(self, tone: str) -> str:
        script = "return [...CSS.highlights.get(`smallprint-${arguments[0]}`) ?? []].join('').replace(/\\s+/g, ' ')"
        return self.until(lambda: self.client.execute_script(script, script_args=[tone], sandbox=None))

    def switch_to_new_tab(self, action) -> None:
        before = set(self.client.window_handles)
        action()
        self.client.switch_to_window(self.until(lambda: set(self.client.window_handles) - before).pop())

    def open_settings(self) -> None:
        self.client.navigate(f"moz-extension://{UUID}/options/options.html")

    def stored(self) -> set[str]:
        self.open_settings()
        script = """const { local, session } = chrome.storage;
            const remembered = chrome.runtime.sendMessage({ name: "listRemembered" })
                .then(({ value }) => Object.fromEntries(value.map(({ address }) => [address])));
            return Promise.all([local.get(), session.get(), remembered]).then((areas) => areas.flatMap(Object.keys))"""
        return set(self.client.execute_script(script, sandbox=None))


@pytest.fixture(scope="module")
def running_firefox(tmp_path_factory, daemon) -> Iterator[Firefox]:
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not on PATH. On Debian: sudo apt-get install firefox-esr"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    preferences = {
        "marionette.port": port,
        "network.dns.localDomains": "shop.test,legal.test",
        "network.proxy.type": 0,
        # Drawing without a GPU, and processes started in case they are needed, take much of the time.
        "layout.frame_rate": 20,
        "ui.prefersReducedMotion": 1,
        "dom.ipc.processPrelaunch.enabled": False,
        "extensions.webextensions.uuids": json.dumps({ADDON: UUID}),
    }
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [
        program,
        "--headless",
        "--marionette",
        "--remote-allow-system-access",
        "--no-remote",
        "--profile",
        profile,
    ]
    with (profile / "log").open("wb") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            client = Marionette("127.0.0.1", port=port)
            client.start_session(timeout=120)
            client.set_window_rect(width=1280, height=900)
            # The client's Addons.install cannot allow private windows.
            addon = {"path": str(bundled("extension")), "temporary": True, "allowPrivateBrowsing": True}
            client._send_message("Addon:Install", addon)
            browser = Firefox(client)
            browser.open_settings()
            field = client.find_element(By.ID, "port")
            browser.until(lambda: field.get_property("value"))
            field.clear()
            field.send_keys(str(daemon.port), Keys.TAB)
            browser.until(lambda: "✓ Connected" in client.find_element(By.ID, "status").text)
            yield browser
            client.delete_session()
        finally:
            process.terminate()


@pytest.fixture
def firefox(running_firefox: Firefox) -> Iterator[Firefox]:
    client = running_firefox.client
    first = client.current_window_handle
    running_firefox.switch_to_new_tab(lambda: client.open(type="tab", focus=True))
    yield running_firefox
    for handle in set(client.window_handles) - {first}:
        client.switch_to_window(handle)
        client.close()
    client.switch_to_window(first)


@pytest.fixture(scope="module")
def pdf(running_firefox, harsh) -> bytes:
    with serve() as site:
        running_firefox.client.navigate(site.put("/terms", harsh))
        return base64.b64decode(running_firefox.client._send_message("WebDriver:Print", {}, key="value"))


def test_a_click_warns_and_paints_under_a_strict_csp_and_a_second_clears(firefox, shop, gallery):
    firefox.client.navigate(
        shop.put("/terms", gallery("awkward"), headers={"Content-Security-Policy": "default-src 'none'"})
    )
    firefox.click_icon()
    assert firefox.settled_badge() == "!"
    assert firefox.in_banner(".headline").text == "WARNING: YOUR ATTENTION REQUIRED"
    assert firefox.in_banner(".report").value_of_css_property("position") == "fixed"
    assert SALE in firefox.painted("severe")
    firefox.in_banner("[data-key=details]").click()
    firefox.in_banner("[data-key=row-ai-training] .quote").click()
    assert firefox.painted("chosen") == "We use your content to train our artificial intelligence models."
    assert firefox.client.execute_script("return component.shadowRoot.adoptedStyleSheets.length", sandbox=None) == 1
    firefox.click_icon()
    firefox.until(lambda: firefox.badge() == "")
    assert firefox.client.find_elements(By.CSS_SELECTOR, "smallprint-banner") == []


def test_the_label_leads_to_its_clause_and_why_draws_its_bars_under_a_strict_csp(firefox, shop, fair):
    clause = "We never collect your phone number."
    markup = fair.replace("</main>", f"<p>{clause}</p></main>")
    firefox.client.navigate(shop.put("/terms", markup, headers={"Content-Security-Policy": "default-src 'none'"}))
    firefox.click_icon()
    for key in ("details", "Privacy label", "cell-Contact_Phone_Number_1stParty"):
        firefox.in_banner(f"[data-key='{key}']").click()
    firefox.in_banner(".label .quote").click()
    assert firefox.painted("chosen") == clause
    firefox.in_banner(".label .ask").click()
    assert firefox.in_banner(".chart .length").rect["width"] > 2
    assert firefox.in_banner(".weighed").text == clause


def test_terms_in_another_site_s_frame_are_read(firefox, shop, legal, harsh):
    frame = f'<iframe src="{legal.put("/terms", harsh, headers=INERT)}" width="700" height="400"></iframe>'
    firefox.client.navigate(shop.put("/outer", frame))
    firefox.click_icon()
    assert firefox.settled_badge() == "!"
    firefox.client.switch_to_frame(0)
    assert SALE in firefox.painted("severe")


def test_the_context_menu_scans_a_selection(firefox, shop, gallery, harsh):
    client = firefox.client
    client.navigate(shop.put("/shop", gallery("dialog", harsh)))
    client.execute_script("getSelection().selectAllChildren(document.querySelector('#terms'))")
    heading = client.find_element(By.CSS_SELECTOR, "#terms h1")
    client.execute_script("arguments[0].scrollIntoView()", script_args=[heading])
    client.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).click(heading, button=2).perform()
    choose = """const menu = document.getElementById("contentAreaContextMenu");
        const item = menu.state === "open" && menu.querySelector("[label='Check the selected terms']");
        if (item) menu.activateItem(item);
        return Boolean(item)"""
    firefox.until(lambda: firefox.in_chrome(choose))
    assert firefox.settled_badge() == "!"
    assert SALE in firefox.painted("severe")


def test_from_the_badge_through_a_redirect_to_the_highlighted_clause(firefox, shop, legal, sign_up, harsh, fair):
    terms = legal.put("/terms", harsh)
    moved = shop.put("/old", status=302, headers={"Location": terms})
    firefox.client.navigate(
        shop.put("/new", sign_up(moved, legal.put("/privacy", fair)), headers={"Set-Cookie": "a=1"})
    )
    assert firefox.settled_badge() == "!"
    assert not {"Cookie", "Referer", "Origin"} & set(shop.visited("/old")[0].headers)
    firefox.click_icon()
    firefox.switch_to_new_tab(firefox.in_banner("[data-key=row-sells-data] .quote").click)
    firefox.in_banner(".quote[aria-current]")
    assert (firefox.painted("chosen"), firefox.client.get_url()) == (SALE, terms)


def test_a_hub_is_followed(firefox, shop, legal, sign_up, harsh):
    hub = f'<title>Legal</title><h1>Legal</h1><ul><li><a href="{legal.put("/terms", harsh)}">Terms of Service</a></ul>'
    firefox.client.navigate(shop.put("/new", sign_up(legal.put("/hub", hub))))
    assert firefox.settled_badge() == "!"


def test_what_cannot_be_fetched_is_cannot_tell(firefox, shop, legal, gallery, sign_up, fair):
    with serve() as local:
        inward = legal.put("/inward", status=302, headers={"Location": local.put("/terms", fair)})
        pages = [gallery("sign-up"), sign_up(legal.put("/terms", fair), f"{legal.origin}/missing"), sign_up(inward)]
        for page, reason in zip(pages, ["no link to its terms", "HTTP 404", "private network"], strict=True):
            firefox.client.navigate(shop.put(f"/new-{len(shop.replies)}", page))
            assert firefox.settled_badge() == "?"
            firefox.click_icon()
            assert reason in firefox.in_banner(".why").text
        assert local.visits == []


def test_a_pdf_is_read_when_linked_and_in_its_own_tab(firefox, shop, sign_up, pdf):
    address = shop.put("/terms.pdf", pdf, headers={"Content-Type": "application/pdf"})
    firefox.client.navigate(shop.put("/new", sign_up(address)))
    assert firefox.settled_badge() == "!"
    firefox.client.navigate(address)
    firefox.switch_to_new_tab(firefox.click_icon)
    firefox.in_banner("[data-key=row-sells-data]")
    assert SALE in firefox.painted("severe")


def test_a_slow_reply_survives_a_stopped_background_and_leaves_no_stale_badge(firefox, shop, legal, sign_up, harsh):
    release = threading.Event()
    page = sign_up(legal.put("/slow", harsh, held_until=release))
    firefox.client.navigate(shop.put("/new", page))
    firefox.until(lambda: legal.visits and firefox.badge() == "…")
    firefox.client.navigate(shop.put("/other", "<p>Elsewhere</p>"))
    firefox.until(lambda: firefox.badge() == "")

    firefox.client.navigate(shop.put("/again", page))
    firefox.until(lambda: firefox.badge() == "…")
    firefox.in_chrome(STOP_BACKGROUND, ADDON)
    release.set()
    assert firefox.settled_badge() == "!"
    firefox.client.execute_script("history.pushState(null, '', '/gone'); document.body.replaceChildren()")
    firefox.until(lambda: firefox.badge() == "")


def test_a_change_is_shown_and_accepted_after_the_background_was_stopped(firefox, shop, fair, one_severe):
    firefox.client.navigate(shop.put("/changing", fair))
    firefox.click_icon()
    firefox.until(lambda: firefox.in_banner(".memory").text == "Remembered for next time")
    firefox.in_chrome(STOP_BACKGROUND, ADDON)
    firefox.client.navigate(shop.put("/changing", one_severe))
    firefox.click_icon()
    terms = firefox.client.current_window_handle
    firefox.switch_to_new_tab(firefox.in_banner(".memory button").click)
    firefox.until(lambda: "binding arbitration" in firefox.client.find_element(By.CSS_SELECTOR, ".changes").text)
    firefox.client.find_element(By.ID, "accept").click()
    firefox.client.switch_to_window(terms)
    firefox.until(lambda: firefox.in_banner(".memory").text.startswith("Unchanged since"))


def test_a_private_window_stores_nothing(firefox, shop, sign_up, one_severe):
    ordinary = firefox.client.current_window_handle
    before = firefox.stored()
    firefox.switch_to_new_tab(lambda: firefox.client.open(type="window", focus=True, private=True))
    firefox.client.navigate(shop.put("/new", sign_up(shop.put("/terms", one_severe))))
    assert firefox.settled_badge() == "!"
    firefox.click_icon()
    firefox.in_banner("[data-key=row-forced-arbitration] .dismiss").click()
    firefox.until(lambda: firefox.badge() == "✓")
    firefox.client.navigate(shop.put("/private-terms", one_severe))
    firefox.click_icon()
    assert firefox.settled_badge() == "!"
    firefox.client.switch_to_window(ordinary)
    assert firefox.stored() == before
