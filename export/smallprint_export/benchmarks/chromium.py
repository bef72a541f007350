"""Drives Chromium with the extension loaded, as a user would: the product has no test hooks."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from smallprint.bundle import bundled

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext, Page, Playwright

PATIENCE_SECONDS = 40
# Names under .test stand for other sites. Nothing else is reachable.
_RESOLVER = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# The address bar's pop-ups are web pages, which redraw unseen and take a quarter of the processor time. This switch
# replaces Playwright's own, so those of its entries that matter here are repeated.
_FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,AimEnabled,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,AvoidUnnecessaryBeforeUnloadCheckSync"
)
_ON_TAB = """async ([url, getter]) => {
    const tab = (await chrome.tabs.query({})).findLast((tab) => tab.url === url);
    return tab ? chrome.action[getter]({ tabId: tab.id }) : null;
}"""
Found = TypeVar("Found")


class Chromium:
    def __init__(self, context: "BrowserContext") -> None:
        assert context.browser
        self.context = context
        self.devtools = context.browser.new_browser_cdp_session()
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        worker = context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")
        self.id = worker.url.split("/")[2]
        self.origin = f"chrome-extension://{self.id}"
        # Any file of the extension has its APIs. Unlike the worker, this one runs nothing and is never stopped.
        self.inside = context.pages[0]
        self.inside.goto(f"{self.origin}/manifest.json")
        self._spare: list[Page] = []

    def new_tab(self) -> "Page":
        return self._spare.pop() if self._spare else self.context.new_page()

    def clear_tabs(self) -> None:
        """Closes them, but blanks one for `new_tab`: a tab costs about as much to open as a short page to scan."""
        tabs = [page for page in self.context.pages if page != self.inside]
        self._spare = tabs[:1]
        for page in tabs[1:]:
            page.close()
        for page in self._spare:
            page.goto("about:blank")
            page.emulate_media(color_scheme="light")
            page.set_viewport_size({"width": 1280, "height": 720})
            page.mouse.move(0, 0)

    def open(self, url: str) -> "Page":
        page = self.new_tab()
        page.goto(url)
        return page

    def click_icon(self, page: "Page") -> None:
        page.bring_to_front()
        tabs = self.devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        (tab,) = (tab for tab in tabs if tab["url"] == page.url)
        self.devtools.send("Extensions.triggerAction", {"id": self.id, "targetId": tab["targetId"]})

    def badge(self, page: "Page") -> str:
        return str(self.inside.evaluate(_ON_TAB, [page.url, "getBadgeText"]))

    def tooltip(self, page: "Page") -> str:
        return str(self.inside.evaluate(_ON_TAB, [page.url, "getTitle"]))

    def change_settings(self, **changes: Any) -> None:
        script = "async (changes) => (await import('/shared/settings.js')).changeSettings(() => changes)"
        self.inside.evaluate(script, changes)

    def until(self, look: Callable[[], Found], seconds: float = PATIENCE_SECONDS) -> Found:
        """The first true answer of `look`, or its last one when the time is up."""
        deadline = time.monotonic() + seconds
        while not (found := look()) and time.monotonic() < deadline:
            self.inside.wait_for_timeout(25)
        return found

    def settled_badge(self, page: "Page") -> str:
        self.until(lambda: self.badge(page) in ("✓", "!", "?"))
        return self.badge(page)


@contextmanager
def launch(*arguments: str, scale: int = 1) -> Iterator[Chromium]:
    """With a Playwright of its own, of which a thread can have only one at a time."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, launch_with(playwright, *arguments, scale=scale) as browser:
        yield browser


@contextmanager
def launch_with(
    playwright: "Playwright", *arguments: str, scale: int = 1, profile: Path | None = None
) -> Iterator[Chromium]:
    """With a fresh profile, unless one is given."""
    # Branded Chrome ignores --load-extension.
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        raise FileNotFoundError("Chromium is not on PATH. On Debian: sudo apt-get install chromium")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as fresh:
        context = playwright.chromium.launch_persistent_context(
            profile or fresh,
            executable_path=program,
            device_scale_factor=scale,
            ignore_default_args=["--disable-extensions"],
            args=[
                f"--load-extension={bundled('extension')}",
                "--enable-unsafe-extension-debugging",
                f"--host-resolver-rules={_RESOLVER}",
                "--no-proxy-server",
                f"--disable-features={_FEATURES_OFF}",
                *arguments,
            ],
        )
        try:
            yield Chromium(context)
        finally:
            context.close()
