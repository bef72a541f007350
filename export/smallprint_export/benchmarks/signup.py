"""Which saved pages get a sign-up badge, in Chromium with the whole extension."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from smallprint_export.benchmarks.chromium import Chromium, launch
from smallprint_export.benchmarks.options import data_option
from smallprint_export.benchmarks.site import INERT, serve
from smallprint_export.corpora import rows

if TYPE_CHECKING:
    from playwright.sync_api import Page

_IDLE = "() => new Promise((done) => requestIdleCallback(() => done(), { timeout: 2000 }))"


@click.command("signup")
@data_option
@click.option("--split", type=click.Choice(["train", "test"]), default="test", show_default=True)
@click.option("--wait", default=0.5, show_default=True, help="Seconds of quiet after which a page has no badge.")
def command(data: Path, split: str, wait: float) -> None:
    """Measure the detection of sign-up pages."""
    from rich.progress import track

    folder = data / "pages" / "forms"
    pages = [row for row in rows(folder / "index.jsonl") if row["split"] == split]
    with serve() as site, launch() as browser:
        # No daemon answers there, so a detected page gets "?" and none of its links is fetched.
        browser.change_settings(port=int(site.origin.rpartition(":")[2]))
        page = browser.context.new_page()
        loads: list[object] = []
        page.on("requestfinished", lambda request: loads.append(request) if browser.origin in request.url else None)
        for number, row in enumerate(track(pages, "Opening pages", transient=True)):
            # A file's name can give its label away, so the address says nothing.
            page.goto(site.put(f"/page-{number}", (folder / row["file"]).read_bytes(), headers=INERT))
            row["badged"] = _gets_badge(browser, page, loads, wait)
    _report("English", [row for row in pages if row["language"] == "en"])
    _report("Other languages", [row for row in pages if row["language"] not in ("en", None)])
    _report("No known language", [row for row in pages if row["language"] is None])


def _gets_badge(browser: Chromium, page: "Page", loads: list[object], wait: float) -> bool:
    """Waits on while the extension is still loading its modules, so that a busy machine does not lower the score."""
    while True:
        before = len(loads)
        page.evaluate(_IDLE)
        page.wait_for_timeout(1000 * wait)
        page.evaluate(_IDLE)
        if browser.badge(page) in ("…", "✓", "!", "?"):
            return True
        if len(loads) == before:
            return False


def _report(title: str, pages: Sequence[dict[str, Any]]) -> None:
    sign_ups = sum(row["is_signup"] for row in pages)
    found = sum(row["badged"] and row["is_signup"] for row in pages)
    false = sum(row["badged"] and not row["is_signup"] for row in pages)
    others = len(pages) - sign_ups
    click.echo(
        f"{title}: F1 {2 * found / max(sign_ups + found + false, 1):.3f}; {found} of {sign_ups} sign-up pages found; "
        f"{false} of {others} other pages badged ({false / max(others, 1):.1%})"
    )
