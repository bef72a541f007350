"""The words of a text, less all that typography, numbering, links and dates of update add."""

import re
import unicodedata
from collections.abc import Sequence

from smallprint.analysis.changes.datelines import undated

# UTF-8 quotes, dashes and hard spaces that were once read as Windows-1252.
_GARBLED = re.compile("â(?:€|\x80)[^\\sa-z0-9]?|Â(?![^\\W\\d])|\ufffd")
_LINK_TARGET = re.compile(r"!\[[^\[\]]{0,200}\]\([^()]{0,2000}\)|(?<=\])\([^()\s]{0,2000}(?: \"[^\"]{0,300}\")?\)")
_ADDRESS = re.compile(r"(?:https?://|\bwww\.)(?P<host>[\w.-]*)[^\s<>\])]*", re.IGNORECASE)
_SUFFIXES = frozenset({"ac", "co", "com", "gov", "net", "org"})  # before a country's
_QUANTITY = r"(?:%|(?:business |calendar |working )?(?:hour|day|week|month|year|percent|dollar|euro|pound|time)s?\b)"
_PART = rf"(?:\d{{1,2}}(?:\.\w{{1,2}}){{0,4}}|(?-i:[IVX]{{1,5}}|[A-Z])(?:\.\d{{1,2}}){{0,3}})(?![\w]| ?{_QUANTITY})"
_PLACE = rf"{_PART}(?: ?\(\w{{1,4}}\)){{0,4}}"
_JOINT = r"(?:,? (?:and|or|to|through) |, | ?[-–] ?)"
_REFERENCE = re.compile(
    r"(?P<name>§§?|\b(?:(?:sub-?)?(?:section|clause|paragraph)|article|part|chapter|annex|appendix|schedule|exhibit)s?)"
    rf" ?(?<![a-z])(?P<places>{_PLACE}(?:{_JOINT}{_PLACE}){{0,20}})",
    re.IGNORECASE,
)
# "Article 6(1)(a) GDPR" points into a law, which this document cannot renumber.
_OF_A_LAW = re.compile(r" ?(?:of (?:the )?)?(?:(?:[A-Z]\w* ){0,5}(?:Act|Code|Regulation|Directive|GDPR|DSA|DSGVO)\b)")
_ENUMERATOR = re.compile(
    rf"(?<![^\s:;,])(?:\(?(?:[a-z]|[ivx]{{2,5}})\)|\(\d{{1,2}}\)(?! ?{_QUANTITY}))(?=\s|$)", re.IGNORECASE
)
_COUNT = re.compile(r"(?<=[a-z] )(?<!and )(?<!or )\((\d{1,2})\)(?= [a-z])")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
IDEOGRAPHS = "\u3040-\u30ff\u4e00-\u9fff"  # Chinese and Japanese go by the character
VOWEL_MARKS = "\u0900-\u0963\u0980-\u0eff"  # in Indic scripts and Thai, where they are not letters to `\w`
_WORD = re.compile(
    rf"\d+(?:[.,:/]\d+)*|[{IDEOGRAPHS}]|(?:[^\W\d_{IDEOGRAPHS}]|[{VOWEL_MARKS}])+"
    r"|[$€£¥₹₩₽¢%≤≥]|[<>](?= ?[\d$€£])|(?<=\d)\+|(?<!\S)[-−](?=[\d$€£])"
)
_TICK = re.compile("[✓✔✅☑✗✘✕✖❌×●○]")


def essence(text: str) -> tuple[str, ...]:
    """A text with no words is what its ticks and crosses say."""
    plain = unicodedata.normalize("NFKC", _GARBLED.sub("", text).replace("™", "").replace("℠", ""))
    words = _WORD.findall(_THOUSANDS.sub("", without_pointers(plain)).replace("&", " and ").casefold())
    return tuple(words or _TICK.findall(text))


def without_pointers(text: str) -> str:
    """Still a sentence, but the same whatever its links point to and however its parts are numbered or dated."""
    text = _ADDRESS.sub(_site, _LINK_TARGET.sub("", text))
    if len(_ENUMERATOR.findall(text)) == 1:  # "up to (5) devices" is no list
        text = _COUNT.sub(r"\1", text)
    return " ".join(_ENUMERATOR.sub("", _REFERENCE.sub(_renumbered, undated(text))).split())


def joined(words: Sequence[str]) -> str:
    """Equal for "e-mail" and "email", but not for "1 2" and "12"."""
    return "".join(f"<{word}>" if word[0].isdigit() else word for word in words)


def _site(address: re.Match[str]) -> str:
    """A reader who is sent to someone else's site is told something new. Another page of one site is the same."""
    names = [name for name in address["host"].lower().strip(".").split(".")[:-1] if name not in _SUFFIXES]
    return " ".join([*names[-1:], "link"])


def _renumbered(reference: re.Match[str]) -> str:
    """Each place still counts, so that one more section in "Sections 4 and 7 survive" is a change."""
    if _OF_A_LAW.match(reference.string, reference.end()):
        return reference[0]
    name = "Section" if reference["name"][0] == "§" else reference["name"]
    return f"{name} {re.sub(_PLACE, '1', reference['places'], flags=re.IGNORECASE)}"
