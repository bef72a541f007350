"""Tells the date of a version from a date that binds someone."""

import re

MONTHS_BUT_MAY = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?"
)
WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = rf"(?:{MONTHS_BUT_MAY}|may)\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:19|20)\d\d(?!\d)"
_DATE = (
    rf"\b(?:{WEEKDAY},? )?"
    rf"(?:{_DAY} (?:day of |of |de )?[^\W\d]{{3,10}}\.?,? (?:de )?{_YEAR}"
    rf"|{_MONTH} ?(?:{_DAY} ?,? ?)?,? ?{_YEAR}|{_MONTH} {_DAY}\b|{_DAY} {_MONTH}|\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{1,4}})"
)
_REVISED = (
    r"(?:updated?|revised|revision|modified|amended|reviewed|edited|published|posted|version"
    r"|mise? à jour|stand|aktualisiert|actualizaci[oó]n|aggiornamento|bijgewerkt|atualiza[cç][aã]o)"
)
_DOCUMENT = r"(?:terms|conditions|policy|agreement|notice|statement|addendum|guidelines)(?: of \w+)?"
_IN_FORCE = (
    rf"{_DOCUMENT}\W{{1,3}}"
    r"(?:(?:is|are|was|were|will|shall|be|bec[oa]mes?|go|goes|c[oa]mes?|takes?|took|in|into) ){0,4}"
    r"(?:effective|effect|force|dated|appl(?:y|ies))"
)
_STAMP = re.compile(
    rf"(?P<cue>\b(?:{_REVISED}|effective date|{_IN_FORCE}|(?<=\()effective)"
    rf"(?:\W{{1,4}}(?:date|is|on|in|as of|as from|from|starting|the|le|am|el|op))*\W{{1,5}}){_DATE}"
    rf"|(?P<owner>(?:©|\bcopyright\b)[ ©]{{0,3}}){_YEAR}(?: ?[-–] ?{_YEAR})?",
    re.IGNORECASE,
)
_PARTICIPLE = re.compile(r"[a-z]+ed\b")
_SAID_OF = re.compile(r"[^.:;()|\n]*[a-z] $")
_ABOUT_THE_TEXT = re.compile(rf"\b(?:{_DOCUMENT}|page|document|list|version|last|recently|this|these)\b", re.IGNORECASE)
_DAY_FIRST = re.compile(rf"\b(\d{{1,2}})(?:st|nd|rd|th)? ({_MONTH})(?=,? {_YEAR})", re.IGNORECASE)
_DATES = re.compile(rf"{_DATE}|\b(?:version|v|rev)[.:]? ?\d+(?:\.\d+)*|\b{_YEAR}", re.IGNORECASE)
_CUE = re.compile(rf"\b(?:{_REVISED}s?|effective|effect|force|dated?|archived?)\b", re.IGNORECASE)
_FILLER = (
    "last latest most recent recently current previous prior was were is are has have been be will this these our the "
    "of on in into as at from and to until come comes take takes terms conditions service use privacy cookie policy "
    "notice statement agreement document page changed change dernière date de le zuletzt am última ultimo laatst op"
)
_FILLERS = frozenset(_FILLER.split())
_LONGEST_DATELINE = 200


def undated(text: str) -> str:
    """Without the date in "last updated 3 March 2026". "Effective 3 March, fees rise" keeps its own, month first."""
    return _DAY_FIRST.sub(r"\2 \1", _STAMP.sub(_without_date, text))


def _without_date(stamp: re.Match[str]) -> str:
    """In "fees will be revised on 1 March" and "photos posted from 1 March", the date is not the document's."""
    subject = _SAID_OF.search(stamp.string, max(0, stamp.start() - _LONGEST_DATELINE), stamp.start())
    if subject and _PARTICIPLE.match(stamp[0]) and not _ABOUT_THE_TEXT.search(subject[0]):
        return stamp[0]
    return stamp["cue"] or stamp["owner"]


def is_dateline(text: str) -> bool:
    """Whether the text says nothing but when the document was written."""
    if len(text) > _LONGEST_DATELINE or not _CUE.search(text):
        return False
    rest = _CUE.sub(" ", _DATES.sub(" ", text))
    is_label = text.rstrip("*_ ").endswith(":") or text.count(" ") < 3
    return _FILLERS.issuperset(re.findall(r"[^\W_]+", rest.lower())) and (is_label or bool(_DATES.search(text)))


def is_bare_date(text: str) -> bool:
    return len(text) <= _LONGEST_DATELINE and bool(re.fullmatch(rf"\W*{_DATE}\W*", text, re.IGNORECASE))
