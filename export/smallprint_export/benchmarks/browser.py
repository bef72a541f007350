"""What the extension costs a page, and how soon it answers, in Chromium with the real daemon."""

import json
import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import click

from smallprint_export.benchmarks.chromium import Chromium, launch
from smallprint_export.benchmarks.daemon import running_daemon
from smallprint_export.benchmarks.options import data_option
from smallprint_export.benchmarks.site import INERT, Site, serve
from smallprint_export.benchmarks.workloads import CLAUSE_LABEL, Timing, Workload
from smallprint_export.corpora import rows

if TYPE_CHECKING:
    from playwright.sync_api import Page

_RUNS = 7
_BUSY_SECONDS = 10
_SIGN_UP = """<title>Example</title><form><h1>Create your account</h1><input type="email"><input type="password">
<p>By signing up you agree to the {}.</p>
<button>Create account</button></form>"""
_ASK = "async ([name, details]) => { await (await import('/shared/protocol.js')).ask(name, details) }"
_VERDICTS = ("GOOD TO GO", "WARNING")
_LOGIN = b'<form><input type="email"><input type="password"><button>Log in</button></form>'
_TICKER = """const feed = document.body.appendChild(document.createElement("ul"));
setInterval(() => {
  feed.replaceChildren();
  for (let i = 0; i < 20; i++) feed.appendChild(document.createElement("li")).textContent = Math.random();
  feed.className = `tick-${Date.now()}`;
}, 16)"""


@click.command("browser")
@data_option
def command(data: Path) -> None:
    """Measure the extension's speed and its cost to pages."""
    forms = data / "pages" / "forms"
    articles = [(forms / row["file"]).read_bytes() for row in rows(forms / "index.jsonl") if row["label"] == "article"]
    typical = sorted(articles, key=len)[len(articles) // 2]
    terms = _policies_nearest(data / "pages" / "terms", words=5000)
    with running_daemon() as daemon, serve() as site, launch() as browser:
        # A form on a policy's page could otherwise give it a badge before the click.
        browser.change_settings(port=daemon.port, autoBadge=False)
        # Each policy is used once, so that nothing comes from a cache.
        clicks = [_click_to_highlights(browser, site, next(terms)) for _ in range(_RUNS)]
        _report("Click to highlights, about 5,000 words (target 500 ms)", clicks)
        browser.change_settings(autoBadge=True)
        badges = [_load_to_badge(browser, site, next(terms), next(terms)) for _ in range(_RUNS)]
        _report("Load to badge, two such documents (target 1,500 ms)", badges)
        _report("Main thread, an article (target 5 ms)", [_load_cost(browser, site, page) for page in articles])
        for title, page in [("an article", typical), ("the same with a login form", typical + _LOGIN)]:
            click.echo(f"Constant change, {title} (target 1%): {_busy_share(browser, site, page):.2%} of a core")


def extension_times(workloads: Sequence[Workload], features: Collection[str]) -> Iterator[Timing]:
    """What the user waits for: from a click, or for the badge from the page's load, to the answer."""
    with serve() as site, launch() as browser:
        # The badge reads the same text as a click, so each has a daemon that has not seen it.
        for group in (["scan", "diff", "explain", "statements"], ["badge"]):
            if not (wanted := [feature for feature in group if feature in features]):
                continue
            with running_daemon() as daemon:
                browser.change_settings(port=daemon.port, autoBadge="badge" in wanted)
                _load_models(browser)
                for workload in workloads:
                    for feature in wanted:
                        milliseconds = _wait_for(feature, workload, browser, site)
                        yield Timing("Extension", feature, workload.size, milliseconds / 1000)


def _load_models(browser: Chromium) -> None:
    old, new = "We may share your name with our partners.", "We will hand your name to other firms."
    before, after = ({"title": "", "paragraphs": [{"text": text}]} for text in (old, new))
    statement = "Modern Slavery Statement. " + "We audit our suppliers and visit their factories every year. " * 40
    for request in [
        ("scan", {"text": statement, "as_statement": True}),
        ("explain", {"quote": old, "label": CLAUSE_LABEL}),
        ("diff", {"before": before, "after": after}),
    ]:
        browser.inside.evaluate(_ASK, request)


def _wait_for(feature: str, workload: Workload, browser: Chromium, site: Site) -> float:
    html = workload.html.encode()
    match feature:
        case "scan":
            return _click_to_highlights(browser, site, html)
        case "statements":
            return _click_to_highlights(browser, site, workload.statement_html.encode(), ["MODERN SLAVERY STATEMENT"])
        case "badge":
            return _load_to_badge(browser, site, html)
        case "diff":
            return _click_to_changes(browser, site, html, workload.edited_html.encode())
        case _:
            # As "Why?" asks. The button itself stands only under single sentences that the model has picked.
            started = time.perf_counter()
            browser.inside.evaluate(_ASK, ["explain", {"quote": workload.clause, "label": CLAUSE_LABEL}])
            return 1000 * (time.perf_counter() - started)


def _policies_nearest(folder: Path, words: int) -> Iterator[bytes]:
    def distance(row: dict[str, Any]) -> int:
        return abs(len((folder / row["clean_file"]).read_text(encoding="utf-8").split()) - words)

    english = [row for row in rows(folder / "index.jsonl") if row["language"] == "en" and row["format"] == "html"]
    return ((folder / row["file"]).read_bytes() for row in sorted(english, key=distance))


def _report(title: str, milliseconds: Sequence[float]) -> None:
    click.echo(f"{title}: median {median(milliseconds):.1f} ms, worst {max(milliseconds):.1f}, of {len(milliseconds)}")


def _await_headline(browser: Chromium, page: "Page", headlines: Sequence[str] = _VERDICTS) -> None:
    """The badge is set after the highlights, and also on a page that has none."""
    if browser.settled_badge(page) and any(headline in browser.tooltip(page) for headline in headlines):
        return
    raise click.ClickException(f"A document got no answer: {browser.tooltip(page)}")


def _click(browser: Chromium, page: "Page", wait: Callable[[], object]) -> float:
    page.wait_for_timeout(500)
    started = time.perf_counter()
    browser.click_icon(page)
    wait()
    return 1000 * (time.perf_counter() - started)


def _click_to_highlights(browser: Chromium, site: Site, html: bytes, headlines: Sequence[str] = _VERDICTS) -> float:
    # An address of its own, so that nothing is compared with an earlier document.
    with browser.open(site.put(f"/page-{len(site.replies)}", html, headers=INERT)) as page:
        return _click(browser, page, lambda: _await_headline(browser, page, headlines))


def _click_to_changes(browser: Chromium, site: Site, before: bytes, after: bytes) -> float:
    """With the scan of the new version, which the comparison follows."""
    path = f"/changing-{len(site.replies)}"
    with browser.open(site.put(path, before, headers=INERT)) as page:
        note = page.locator(".memory")
        browser.click_icon(page)
        note.get_by_text("Remembered").wait_for()
        page.goto(site.put(path, after, headers=INERT))
        is_compared = note.get_by_role("button", name=re.compile("See the changes|Compare")).count

        def wait() -> None:
            if not browser.until(is_compared):
                raise click.ClickException(f"Two versions were not compared: {note.text_content()}")

        return _click(browser, page, wait)


def _load_to_badge(browser: Chromium, site: Site, *documents: bytes) -> float:
    named = zip(("Terms", "Privacy Policy"), documents, strict=False)
    links = [f'<a href="{site.put("/" + name.split()[0], html)}">{name}</a>' for name, html in named]
    with browser.open(site.put("/new", _SIGN_UP.format(" and ".join(links)))) as page:
        _await_headline(browser, page)
        return float(page.evaluate("performance.now() - performance.getEntriesByType('navigation')[0].loadEventStart"))


def _load_cost(browser: Chromium, site: Site, html: bytes) -> float:
    with browser.context.new_page() as page:
        return _script_time(browser, page, lambda: page.goto(site.put("/article", html, headers=INERT)), seconds=1)


def _busy_share(browser: Chromium, site: Site, html: bytes) -> float:
    with browser.open(site.put("/busy", html, headers=INERT)) as page:
        page.evaluate(f"() => {{ {_TICKER} }}")
        page.wait_for_timeout(1000)
        return _script_time(browser, page, lambda: None, _BUSY_SECONDS) / (1000 * _BUSY_SECONDS)


def _script_time(browser: Chromium, page: "Page", act: Callable[[], object], seconds: float) -> float:
    """Milliseconds of CPU that the extension takes on the page's thread, with any layout that it forces."""
    assert browser.context.browser
    browser.context.browser.start_tracing(page=page, categories=["devtools.timeline", "v8.execute", "extensions"])
    act()
    page.wait_for_timeout(1000 * seconds)
    events = [event for event in json.loads(browser.context.browser.stop_tracing())["traceEvents"] if "tdur" in event]

    def is_gate(event: dict[str, Any]) -> bool:
        return bool(event.get("args", {}).get("data", {}).get("url", "").startswith(f"{browser.origin}/content/"))

    threads = {(event["pid"], event["tid"]) for event in events if is_gate(event)}
    if not threads:
        raise click.ClickException("The trace shows nothing of the extension.")
    # These pages make no promises of their own, so every microtask after the gate has first run is ours.
    first = min(event["ts"] for event in events if is_gate(event))
    ours = [
        event
        for event in events
        if (event["pid"], event["tid"]) in threads
        and (
            is_gate(event) or (event["name"] == "RunMicrotasks" and event["ts"] > first) or "extensions" in event["cat"]
        )
    ]
    total = end = 0
    for event in sorted(ours, key=lambda event: (event["ts"], -event["dur"])):
        if event["ts"] >= end:
            total, end = total + event["tdur"], event["ts"] + event["dur"]
    return total / 1000
