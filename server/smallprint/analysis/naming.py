"""Names what was read: "Terms of Service, updated 3 March 2026; the privacy policy was not read"."""

import re

from smallprint.reading.document import Document, Page
from smallprint.report import Kind

_NAMES = {
    Kind.TERMS: re.compile(
        r"terms (?:of (?:service|use|sale)|(?:and|&) conditions)|conditions of (?:use|sale|service)"
        r"|end[ -]user licen[sc]e agreement|(?:user|customer|subscri(?:ber|ption)|services?|licen[sc]e) agreement"
        r"|(?:subscription|service|membership) terms|(?:acceptable use|refund) policy|community guidelines",
        re.IGNORECASE,
    ),
    Kind.PRIVACY: re.compile(
        r"(?:privacy (?:and|&) cookies?|privacy|cookies?|data(?: protection)?) (?:policy|notice|statement)",
        re.IGNORECASE,
    ),
    Kind.MODERN_SLAVERY: re.compile(
        r"(?:modern (?:day )?|anti-)?slavery (?:(?:and|&) human trafficking |act (?:2015 )?)?"
        r"(?:transparency )?statement",
        re.IGNORECASE,
    ),
}
_PLAIN_NAMES = {Kind.TERMS: "Terms", Kind.PRIVACY: "Privacy policy", Kind.MODERN_SLAVERY: "Modern slavery statement"}
_LEFT_OUT = {Kind.TERMS: "; the privacy policy was not read", Kind.PRIVACY: "; the terms were not read"}
_MONTHS = re.findall(r"\w+", "January February March April May June July August September October November December")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
# A date such as 03/04/2026 is read differently on each side of the Atlantic, so it is repeated as written.
_DATED = re.compile(
    r"\b(?P<verb>updated?|revised|revision|modified|amended|effective)\b(?:\W{1,4}(?:date|on|as of|from))*\W{1,4}"
    rf"(?:(?:(?P<before>{_DAY}) (?:of )?)?(?P<month>{_MONTH}),? (?:(?P<after>{_DAY}),? )?(?P<year>\d{{4}})"
    r"|(?P<figures>\d{1,4}[./-]\d{1,2}[./-]\d{1,4}))",
    re.IGNORECASE,
)
_OPENING, _ENDING = 2500, 600
_LONGEST_TITLE = 100
_WORDS_BEFORE_A_NAME = 3
_TITLE_PARTS = re.compile(r" [|·–—-] |: ")


def title_of(page: Page, document: Document, kind: Kind) -> str | None:
    """What the document calls itself, if that is the name of a document of this kind."""
    headings = [part.text for part in document.paragraphs[:6] if len(part.text) <= _LONGEST_TITLE and not part.linked]
    for heading in (*headings, *_TITLE_PARTS.split(page.title)):
        # "How to write a privacy policy" is not one.
        if (name := _NAMES[kind].search(heading)) and heading.count(" ", 0, name.start()) <= _WORDS_BEFORE_A_NAME:
            return " ".join(word if word in ("of", "and") else word.title() for word in name[0].lower().split())
    return None


def what_was_read(page: Page, document: Document, kind: Kind, is_both: bool) -> str:
    if kind is Kind.OTHER:
        return ""
    title = "Terms and privacy policy" if is_both else title_of(page, document, kind) or _PLAIN_NAMES[kind]
    return title + _date(document.text) + ("" if is_both else _LEFT_OUT.get(kind, ""))


def _date(text: str) -> str:
    found = _DATED.search(text, 0, _OPENING) or _DATED.search(text, max(len(text) - _ENDING, 0))
    if not found:
        return ""
    verb = "effective" if found["verb"].lower() == "effective" else "updated"
    if found["figures"]:
        return f", {verb} {found['figures']}"
    month = next((month for month in _MONTHS if month.lower().startswith(found["month"][:3].lower())), found["month"])
    day = re.sub(r"^0|\D", "", found["before"] or found["after"] or "")
    return f", {verb} {f'{day} {month}'.strip()} {found['year']}"
