"""Real browsers with the extension loaded, the real daemon, and sites of our own on loopback."""

import functools
import html
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import BrowserContext, Page, Playwright, expect, sync_playwright

from smallprint_export.benchmarks.chromium import PATIENCE_SECONDS, Chromium, launch_with
from smallprint_export.benchmarks.site import Site, serve

expect.set_options(timeout=PATIENCE_SECONDS * 1000)

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FORGET_EVERYTHING = "new Promise((done) => (indexedDB.deleteDatabase('remembered-terms').onsuccess = () => done()))"


@pytest.fixture(scope="package")
def playwright() -> Iterator[Playwright]:
    """Not for the session: a thread can have only one instance, and tests elsewhere start their own."""
    with sync_playwright() as instance:
        yield instance


@pytest.fixture(scope="package")
def running_chromium(playwright: Playwright) -> Iterator[Chromium]:
    with launch_with(playwright) as browser:
        yield browser


@pytest.fixture(scope="package")
def without_extension(running_chromium: Chromium) -> Iterator[BrowserContext]:
    """A window with a profile of its own. Its first tab keeps it open."""
    with running_chromium.context.browser.new_context() as context:
        context.new_page()
        yield context


@pytest.fixture
def chromium(running_chromium: Chromium, daemon) -> Iterator[Chromium]:
    """With default settings, but for the port of the tests' daemon."""
    browser = running_chromium
    browser.inside.evaluate("Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()])")
    browser.inside.evaluate(FORGET_EVERYTHING)
    browser.change_settings(port=daemon.port)
    yield browser
    browser.clear_tabs()
    browser.context.unroute_all(behavior="ignoreErrors")
    browser.context.clear_cookies()


@pytest.fixture
def shop() -> Iterator[Site]:
    with serve("shop.test") as site:
        yield site


@pytest.fixture
def legal() -> Iterator[Site]:
    """Another origin than the shop's."""
    with serve("legal.test") as site:
        yield site


@pytest.fixture(scope="session")
def gallery() -> Callable[..., str]:
    """A page from pages/, with `terms` in the place of the word TERMS."""
    folder = Path(__file__).parent / "pages"
    return lambda name, terms="": (folder / f"{name}.html").read_text(encoding="utf-8").replace("TERMS", terms)


def as_html(sample: Path) -> str:
    title, *paragraphs = map(html.escape, sample.read_text(encoding="utf-8").strip().split("\n\n"))
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f'<!doctype html><html lang="en"><title>{title}</title><main><h1>{title}</h1>{body}</main>'


@pytest.fixture(scope="session")
def harsh(harsh_terms: Path) -> str:
    return as_html(harsh_terms)


@pytest.fixture(scope="session")
def fair(fair_terms: Path) -> str:
    return as_html(fair_terms)


@pytest.fixture(scope="session")
def one_severe(fair: str) -> str:
    """Fair terms but for one clause."""
    clause = "Any dispute between us must be resolved by final and binding arbitration, and not in court."
    return fair.replace("</main>", f"<p>{clause}</p></main>")


@pytest.fixture(scope="package")
def as_pdf(without_extension: BrowserContext) -> Callable[[str], bytes]:
    @functools.cache
    def print_page(markup: str) -> bytes:
        printer = without_extension.pages[0]
        printer.set_content(markup)
        return printer.pdf()

    return print_page


@pytest.fixture
def harsh_pdf(as_pdf, harsh: str) -> bytes:
    return as_pdf(harsh)


@pytest.fixture(scope="session")
def sign_up(gallery) -> Callable[..., str]:
    """A sign-up page whose consent sentence links to these addresses."""

    def page(terms: str, privacy: str | None = None) -> str:
        second = f' and <a href="{privacy}">Privacy Policy</a>' if privacy else ""
        return gallery("sign-up", f'<p>By signing up you agree to our <a href="{terms}">Terms of Use</a>{second}.</p>')

    return page


@pytest.fixture(scope="session")
def painted() -> Callable[..., str]:
    """The highlighted text of a page or frame, in the given tones or in all."""
    script = """(tones) => [...CSS.highlights]
        .filter(([name]) => !tones.length || tones.some((tone) => name === `smallprint-${tone}`))
        .flatMap(([, ranges]) => [...ranges].map(String)).join("").replace(/\\s+/g, " ")"""
    return lambda page, *tones: page.evaluate(script, tones)


@pytest.fixture(scope="session")
def axe() -> Callable[..., list[str]]:
    """What axe-core faults in a page, or in the part of it that a selector names."""
    if not AXE.exists():
        pytest.fail("axe-core is not installed. Run `script/setup dev`.")
    script = AXE.read_text(encoding="utf-8")

    def violations(page: Page, within: str = "html") -> list[str]:
        if not page.evaluate("'axe' in window"):
            page.evaluate(script)
        run = "async (within) => (await axe.run(within, { resultTypes: ['violations'] })).violations"
        found = page.evaluate(run, within)
        return [f"{violation['id']}: {node['html']}" for violation in found for node in violation["nodes"]]

    return violations


@pytest.fixture
def scanned(chromium: Chromium, shop: Site) -> Callable[..., Page]:
    """Opens a page, clicks the toolbar icon and waits for the banner's verdict."""

    def scan(markup: str, **reply) -> Page:
        page = chromium.open(shop.put(f"/page-{len(shop.replies)}", markup, **reply))
        chromium.click_icon(page)
        expect(page.locator(".why")).to_be_visible()
        return page

    return scan


@pytest.fixture
def check(chromium: Chromium, shop: Site) -> Callable[..., Page]:
    """Serves a version of the shop's terms and clicks the icon on it, in the one tab that shows them."""
    page = chromium.new_tab()

    def check(markup: str, path: str = "/terms", suffix: str = "") -> Page:
        page.goto(shop.put(path, markup) + suffix)
        chromium.click_icon(page)
        expect(page.locator(".why")).to_be_visible()
        return page

    return check


@pytest.fixture
def ask(chromium: Chromium) -> Callable[..., Any]:
    """Makes a request of the background, as one of the extension's own pages."""
    script = "async ([name, details]) => (await import('/shared/protocol.js')).ask(name, details)"
    return lambda name, details=None: chromium.inside.evaluate(script, [name, details])
