"""How well real pages are read and recognised, and whether the extension reads them as the command line does."""

import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median
from typing import TYPE_CHECKING, Any, NamedTuple

import click
import msgspec

from smallprint.bundle import bundled
from smallprint.reading import Block, Page, build_document, read_blocks, read_file
from smallprint_export.benchmarks.options import data_option
from smallprint_export.corpora import rows

if TYPE_CHECKING:
    from playwright.sync_api import Page as Tab

# Their reference text is one policy, but the page holds more, and Smallprint rightly reads them all.
SECOND_POLICY = {
    "buffer--privacy-policy": "its terms and a dozen other policies",
    "ifttt--privacy-policy": "its terms",
    "mcgraw-hill--terms-of-service": "purchase and submission terms",
    "tiktok--terms-of-service": "the terms of other regions",
}
_ORIGIN = "http://127.0.0.1"
WALKER_URL = f"{_ORIGIN}/blocks.js"
_NO_SCRIPTS = f"default-src 'none'; style-src 'unsafe-inline'; script-src {WALKER_URL}"
_READ_PAGE = """async (url) => {
    const { blocks, title } = (await import(url)).readPage();
    return JSON.stringify({ blocks, title });
}"""


class _Saved(NamedTuple):
    name: str
    data: bytes
    row: dict[str, Any]
    folder: Path

    def read(self) -> Page:
        return read_file(self.data, self.row["file"])


class _Sent(msgspec.Struct):
    blocks: list[Block]
    title: str


@click.command("reading")
@data_option
@click.option("--split", "splits", type=click.Choice(["train", "test"]), multiple=True, default=["train", "test"])
@click.option("--browser", is_flag=True, help="Also compare the extension's reading, in Chromium.")
def command(data: Path, splits: Sequence[str], browser: bool) -> None:
    """Measure reading and recognition on saved pages."""
    for split in splits:
        terms, forms = (list(_saved(data / "pages" / name, split)) for name in ("terms", "forms"))
        english = [page for page in terms if page.row["language"] == "en" and not page.row["clean_has_page_noise"]]
        html = [page for page in english if page.row["format"] == "html"]
        click.secho(split, bold=True)
        _report_text("HTML, every page", html)
        _report_text("HTML, less pages with a second policy", [page for page in html if page.name not in SECOND_POLICY])
        _report_text("PDF", [page for page in english if page.row["format"] == "pdf"])
        _report_verdicts("English HTML policies", html, expected=True)
        _report_verdicts("English PDF policies", [page for page in english if page not in html], expected=True)
        _report_verdicts("articles", [page for page in forms if page.row["label"] == "article"], expected=False)
        _report_verdicts("other pages", [page for page in forms if page.row["label"] != "article"], expected=False)
        _report_verdicts("other languages", [page for page in terms if page.row["language"] != "en"], expected=False)
        if browser:
            _report_agreement(html)


def _saved(folder: Path, split: str) -> Iterator[_Saved]:
    for row in rows(folder / "index.jsonl"):
        if row["split"] == split:
            yield _Saved(Path(row["file"]).stem, (folder / row["file"]).read_bytes(), row, folder)


def _four_grams(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[^\W_]+", text.lower())
    return {tuple(words[start : start + 4]) for start in range(len(words) - 3)}


def _reference(page: _Saved) -> str:
    """The archive's Markdown as a reader sees it, without link targets. None of our own reading is used."""
    from bs4 import BeautifulSoup
    from markdown_it import MarkdownIt

    markdown = (page.folder / page.row["clean_file"]).read_text(encoding="utf-8")
    return BeautifulSoup(MarkdownIt("commonmark").enable("table").render(markdown), "lxml").get_text()


def _report_text(title: str, pages: list[_Saved]) -> None:
    recall, precision = {}, {}
    for page in pages:
        wanted, found = _four_grams(_reference(page)), _four_grams(build_document(page.read()).text)
        recall[page.name] = len(wanted & found) / len(wanted)
        precision[page.name] = len(wanted & found) / max(len(found), 1)
    if pages:
        worst = min(recall, key=recall.__getitem__)
        click.echo(
            f"  {title} ({len(pages)}): recall {fmean(recall.values()):.3f}, worst {recall[worst]:.3f} ({worst}); "
            f"precision {fmean(precision.values()):.3f}"
        )
        if loose := [f"{name} {value:.2f}" for name, value in precision.items() if value < 0.9]:
            click.echo(f"    precision under 0.9: {', '.join(loose)}")


def _report_verdicts(title: str, pages: list[_Saved], expected: bool) -> None:
    from smallprint.analysis.recognition import Recogniser
    from smallprint.inference.folder import ModelFolder

    recogniser = Recogniser(ModelFolder(bundled("models") / "kind"))
    reasons, seconds = {}, []
    for saved in pages:
        started = time.thread_time()
        page = saved.read()
        reasons[saved.row["file"]] = recogniser.recognise(page, build_document(page)).reason
        seconds.append(time.thread_time() - started)
    if pages:
        judged = sum(reason is None for reason in reasons.values())
        click.echo(f"  {title}: {judged} of {len(pages)} get a verdict; median {1000 * median(seconds):.0f} ms of CPU")
    for name, reason in reasons.items():
        if (reason is None) != expected:
            click.echo(f"    {name}: {reason or 'got a verdict'}")


def _report_agreement(pages: list[_Saved]) -> None:
    from smallprint.analysis import Scanner

    scanner = Scanner()
    same_verdict = same_text = 0
    with browser_tab() as tab:
        for saved in pages:
            live = scanner.scan(read_in_browser(tab, saved.data), source=saved.name)
            fetched = scanner.scan(saved.read(), source=saved.name)
            same_verdict += live.verdict == fetched.verdict
            same_text += live.text == fetched.text
    click.echo(f"  extension and command line, of {len(pages)}: same verdict {same_verdict}, same text {same_text}")


@contextmanager
def browser_tab() -> Iterator["Tab"]:
    """A tab that can reach nothing but what `read_in_browser` hands it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        tab = browser.new_page()
        tab.route("**/*", lambda route: route.abort())
        tab.route(WALKER_URL, lambda route: route.fulfill(path=bundled("extension") / "content/blocks.js"))
        yield tab
        browser.close()


def read_in_browser(tab: "Tab", html: bytes) -> Page:
    """Leaves the page open in the tab. Its own scripts do not run."""
    headers = {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": _NO_SCRIPTS}
    tab.route(f"{_ORIGIN}/page", lambda route: route.fulfill(body=html, headers=headers), times=1)
    tab.goto(f"{_ORIGIN}/page", wait_until="domcontentloaded")
    sent = msgspec.json.decode(tab.evaluate(_READ_PAGE, WALKER_URL), type=_Sent)
    return read_blocks(sent.blocks, sent.title)
