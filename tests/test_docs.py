import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))


@cache
def rendered(page: Path) -> BeautifulSoup:
    return BeautifulSoup(MarkdownIt().enable("table").render(page.read_text(encoding="utf-8")), "lxml")


def relative_links(page: Path) -> Iterator[tuple[Path, str]]:
    for element in rendered(page).select("a[href], img[src]"):
        address = urlsplit(element.get("href") or element["src"])
        if not address.scheme:
            yield (page.parent / unquote(address.path)).resolve() if address.path else page, unquote(address.fragment)


def anchors(page: Path) -> set[str]:
    """As GitHub names headings."""
    titles = (heading.get_text().lower() for heading in rendered(page).select("h1, h2, h3, h4"))
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def test_every_relative_link_leads_to_a_file_and_its_heading():
    broken = [
        f"{page.name}: {target}#{heading}"
        for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL)
        for target, heading in relative_links(page)
        if not target.exists() or (heading and heading not in anchors(target))
    ]
    assert broken == []


def test_another_page_links_to_each_page_of_the_manual():
    linked = {target for page in (ROOT / "README.md", *MANUAL) for target, _ in relative_links(page) if target != page}
    assert set(MANUAL) - linked == set()
