"""Small policies that a test can add to, reorder and read in either format."""

from html import escape
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from smallprint.reading import Page, read_html, read_text


class Policy(Struct, frozen=True):
    title: str
    sections: tuple[tuple[str, str], ...]  # heading and text
    is_html: bool = False

    def __str__(self) -> str:
        return f"{self.title} ({'HTML' if self.is_html else 'text'})"

    def adding(self, heading: str, text: str, position: int | None = None) -> "Policy":
        at = len(self.sections) if position is None else position
        return replace(self, sections=(*self.sections[:at], (heading, text), *self.sections[at:]))

    def shuffled(self, random: Random) -> "Policy":
        return replace(self, sections=tuple(random.sample(self.sections, len(self.sections))))

    def read(self) -> Page:
        if not self.is_html:
            return read_text("\n\n".join([self.title, *(part for section in self.sections for part in section)]))
        title = escape(self.title)
        body = "".join(f"<h2>{escape(heading)}</h2><p>{escape(text)}</p>" for heading, text in self.sections)
        return read_html(f"<!doctype html><title>{title}</title><main><h1>{title}</h1>{body}</main>")
