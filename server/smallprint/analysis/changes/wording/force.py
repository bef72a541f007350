"""What a clause denies, and whether it obliges, allows or only hopes."""

import re
from enum import Enum, auto
from typing import NamedTuple

from smallprint.analysis.changes.wording.words import Wording


class Force(Enum):
    MUST = auto()
    MAY = auto()
    SHOULD = auto()
    TRY = auto()
    MUST_NOT = auto()
    NEED_NOT = auto()


class Modal(NamedTuple):
    force: Force
    words: range
    verb: str  # the stem of what it governs


class Negation(NamedTuple):
    words: range
    denied: str  # the stem that follows


_BE = r"(?:(?:is|are|be|am) )?"
_ALLOWED = r"allowed|permitted|entitled|authori[sz]ed to|free to|able to"
_OBLIGED = r"required to|obliged|obligated|bound to"
_FORBIDDEN = r"prohibit(?:ed|s)?|forbid(?:den|s)?|bar(?:red|s)|disallowed"
_FORCES = {
    Force.NEED_NOT: rf"not (?:be )?(?:{_OBLIGED}|have to|need to|required)|need not|no (?:obligation|duty|requirement)",
    Force.MUST_NOT: (
        rf"(?:will|shall|must|may|can|agrees?|undertakes?|promises?) (?:to )?(?:not|never|neither)"
        rf"(?! (?:be )?(?:{_OBLIGED}|have to|need to))"
        rf"|{_BE}not (?:{_ALLOWED})|{_FORBIDDEN}"
    ),
    Force.TRY: (
        r"(?:(?:will|shall|must) )?(?<!not )(?:(?:try|tries|aims?|strives?|seeks?|attempts?|endeavou?rs?|intends?) to"
        r"|(?:use|make)s? (?:\w+ ){0,2}(?:efforts?|endeavou?rs)|do our best)"
    ),
    Force.SHOULD: r"should(?! (?:you|we|the|an?|any|it|your)\b)|ought to|encouraged?|recommend(?:ed)?|advised to",
    Force.MAY: (
        r"(?<!\d )may(?! \d)|might|can|could|possible that"
        rf"|(?:(?:will|shall) )?(?:{_BE}(?:{_ALLOWED})|(?:reserves?|retains?|ha(?:ve|s)) the (?:right|option))"
    ),
    Force.MUST: (
        rf"(?:will|shall|must)(?! (?:not|never) )|(?:ha(?:ve|s)|needs?) to|{_BE}(?:{_OBLIGED})|undertakes? to"
    ),
}
_MODAL = re.compile(rf"\b(?:{'|'.join(f'(?P<{force.name}>{words})' for force, words in _FORCES.items())})\b")
# What may be said for a modal that has gone.
_NEARLY = {
    Force.MAY: re.compile(
        r"\b(?:rights?|options?|sometimes|possibl[ey]|permi\w+|allow\w*|lets?|authori\w+|discretion|free|eligible|welcome"
        r"|optional|liberty|choose|choice|entitles?|open to|up to|access"
        r"|ha(?:ve|s) \w+ \w+ to|licen[cs]e|subject to|\w{4,}[ai]ble|grants?|consents?|agree|risk)\b"
    ),
    Force.SHOULD: re.compile(r"\b(?:please|if|suggest|advise|ask|urge)\b"),
    Force.TRY: re.compile(r"\b(?:try\w*|attempt\w*|efforts?|work|steps|designed|meant|seek\w*)\b"),
}

_NEGATION = re.compile(
    r"\b(?:(?:not limited to|not only|(?<=whether )or not|no matter"
    r"|(?:no|not) (?:more|less|later|earlier|fewer|longer|greater) than|not yet (?:turned|reached))"
    r"|(?P<mild>(?:not|never)(?: to)? exceed\w*|or not|no (?:extra |additional )?(?:cost|charge))"
    r"|(?:(?:and|but) (?:\w+ )?(?:no(?: one|body|thing|where)? else|no others?))"
    r"|(?P<plain>no (?:time|point|event|case|circumstances?)"
    rf"|not|never|no|none|nobody|nothing|neither|nowhere|unable|impossible|off limits|{_FORBIDDEN}))\b"
)
# Words that hold a "not" within them.
_DENYING = re.compile(
    r"\b(?:without(?! limit)|non\w*|unless|waive[sdr]?|disclaims?|exclude[sd]?|excluding|fail(?:s|ed|ure|ing)?|refrain"
    r"|refuses?|declines?|denied|reject|free(?! to)|final|cease[sd]?|stop(?:s|ped)?|avoid|banned|giv\w+ up"
    r"|lose|forfeit\w*|outside|regardless|lacks?|absent|missing|void|rather than|instead|overdue|confidential|secret"
    r"|anonym\w+|own risk|exempt|disagree|remains?|stays?|still|prevents?|limited to|capped|(?:at|the) most|maximum"
    r"|optional|withh[eo]lds?|hid(?:den|es?)|masked|(?:left|leaves?|stay|kept|keep) out|omit\w*|blocked|locked"
    r"|fixed|fake|false|un(?!der|i[tqfov]|less|til)\w{3,}"
    r"|i(?:n|m|l|r)(?:active|visib|accura|valid|eligib|correct|complete|access|legal|revers|revoc)\w*)\b"
)
# "Only with consent", "needs consent" and "not without consent" say one thing.
_RESTRICTING = re.compile(
    r"\b(?:only|sole(?:ly)?|exclusive(?:ly)?|alone|needs?|requires?|required|must|before|prior to|first)\b"
)
_EXCEPTING = re.compile(
    r"\b(?:without|unless|except|until|other than|apart from|but|beyond|outside|longer|more than|else|no others?)\b"
)
_REACH = 6


def modals(wording: Wording) -> list[Modal]:
    return [
        Modal(Force[match.lastgroup or ""], words, _governed(wording, words))
        for match, words in wording.find(_MODAL)
        if not wording.plain.endswith("at ", 0, match.start()) or match[0] != "will"
    ]


def has_stand_in(wording: Wording, force: Force, other: Wording) -> bool:
    """Whether `wording` has a word for that force which `other` lacks."""
    return bool(set(_NEARLY[force].findall(wording.plain)) - set(_NEARLY[force].findall(other.plain)))


def negations(wording: Wording) -> list[Negation]:
    found = (words for match, words in wording.find(_NEGATION) if match["plain"])
    return [Negation(words, _governed(wording, words)) for words in found]


def denials_in_other_words(wording: Wording, other: Wording) -> int:
    """How many words like "waive" and "unused" it has that `other` lacks."""

    def found(side: Wording) -> set[str]:
        return {*_DENYING.findall(side.plain), *(m["mild"] for m in _NEGATION.finditer(side.plain) if m["mild"])}

    return len(found(wording) - found(other))


def is_denied(wording: Wording, word: int) -> bool:
    """By a word like "refrain" or "unless" shortly before it."""
    near = (words for match, words in wording.find(_DENYING) if match[0] not in ("still", "free"))
    return any(0 <= word - words.stop <= 2 for words in near)


def restrictions(wording: Wording, other: Wording) -> int:
    """How many of the negations of `other` it says by "only", "needs" and the like."""

    def is_fresh(pattern: re.Pattern[str], own: Wording, other: Wording) -> bool:
        return bool(set(pattern.findall(own.plain)) - set(pattern.findall(other.plain)))

    if not is_fresh(_RESTRICTING, wording, other):
        return 0
    return 2 if len(negations(other)) - len(negations(wording)) == 2 else is_fresh(_EXCEPTING, other, wording)


def _governed(wording: Wording, words: range) -> str:
    following = wording.words[words.stop : words.stop + _REACH]
    return next((word.stem for word in following if word.is_content and not word.text.endswith("ly")), "")
