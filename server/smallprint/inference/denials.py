"""Which stretches of a clause deny that data is handled: "we collect your email, but *never your phone number*"."""

import re
from itertools import pairwise
from typing import NamedTuple

_HANDLE = (
    r"(?:collect|gather|stor|keep|kept|retain|sav|record|log|track|monitor|access|read|ask|request|requir|obtain|receiv"
    r"|acquir|captur|process|us(?=[ei])|utili[sz]|employ|set|plac|shar|disclos|sell|sold|rent|giv|pass|send|sent"
    r"|transmit|transfer|upload|provid|reveal|see|know|hold|held(?! resp| liab)|need|take|taken|get|maintain|drop|view"
    r"|look(?= at)|rely(?= on)|make(?= use of))(?:e|es|s|n|en|ed|ged|ing|ging)?\b"
)
_NOT = r"(?:\b(?:not|never|cannot|neither|nor|no longer|dont|doesnt|wont)\b|n['’]t\b)(?! (?:only|just|limited|be able))"
# What may stand between "not" and its verb: adverbs, other verbs of a list, an aside, or who is not allowed to.
_ASIDE = (
    r"(?::|, [\w ]{1,30},| (?:\w+ly|ever|also|even|yet|otherwise|itself|ourselves"
    r"|(?:at|in|under|for) any \w+|\w+,|\w+ (?:or|and|nor)|or|and|nor|we|(?:do|does|will) (?:we|it)|our \w+"
    r"|(?:allow|permit|let)s?(?: [\w-]+){1,4}|(?:intend|seek|attempt|try|plan|our practice) to)){0,6}?"
)
_ACTIVE = re.compile(
    rf"{_NOT}{_ASIDE} {_HANDLE}"
    rf"|\b(?:at no (?:time|point)|under no circumstances?|in no (?:case|event))\b"
    rf"|\b(?:{_HANDLE}|contains?) (?:no|neither|zero)\b"
    rf"|\bno (?:access|use|collection|need for)\b|\bfree of(?! charge)\b"
    rf"|\b(?:none of(?: \w+){{1,3}}|nobody|no one|no way (?:to|of)|refrains? from) {_HANDLE}"
    r"|\b(?:without|we (?:avoid|(?:have )?stopped)|(?:prohibited|barred) from)"
    r" (?:(?:collect|stor|access|record|track|logg)ing|asking for)\b"
    r"|\b(?:unable|we (?:promise|undertake|choose) (?:not|never)) to (?:collect|store|access|see|read|view|track)\b"
    rf"|\bwe {_HANDLE} (?:does|do|will) ?{_NOT} (?:include|contain)\b"
)
_PASSIVE = re.compile(
    rf"(?:\b(?:is|are|will|shall|gets?) ?{_NOT}|\bwon['’]t)(?:, [\w ]{{1,30}},)?(?: \w+){{0,2}}? {_HANDLE}"
    rf"|(?:\b(?:has|have|can) ?{_NOT}|\bcan(?:not|['’]t))(?: ever)? be(?:en)? (?!us){_HANDLE}"
    r"|\bnever leaves?\b"
)
_OWN_CLAUSE_BEFORE = re.compile(
    rf"(?>.*?\bwe (?:may |will |also |do )?{_HANDLE}).*(?:[;,]|\band) "
    rf"|(?>.*?\b(?:is|are) {_HANDLE}).*(?:[;,]|\band) (?=your )"
)
_NONE_IS = re.compile(rf"(?:^\W*|, |: )(?:no|none of|neither) (?=.{{0,200}}\b(?:is|are|will be)(?: \w+)? {_HANDLE})")
_IS_NOT = re.compile(r"(?:^\W*|, )your(?: \w+){1,3} (?P<words>(?:is|are) ?(?:not|n['’]t))[.)]*$")
# "…, but never your phone number" borrows its verb from what came before.
_ELLIPTIC = re.compile(
    r"(?:^\W*|, |\(|\band |[–—]|- )(?:not|never|no)\b(?! (?:only|just|limited|matter|longer|later))"
    r"|\b(?:rather than|instead of|excluding)(?= your )"
)
_NOUN_FOLLOWS = re.compile(r" (?:(?:for )?your|their|any|the|its|a|an)\b|(?: \w+){1,3}\W*$")
_EXCEPT = r"except|other than|(?:apart|aside) from|save for|with the exception of"
_ALL_BUT = re.compile(rf"\bwe (?:may )?{_HANDLE} (?:all|every)[\w ,]{{0,80}} (?P<word>{_EXCEPT}|but)$")
_TURN = re.compile(
    rf"\b(?:but(?! (?:is |are )?not limited)|(?<!not, )however|although|though|whereas|instead(?! of)|(?<!not )yet"
    rf"|{_EXCEPT}|besides|beyond)\b|;(?= (?:we|it|they|our|only)\b)"
    r"|(?:,|\b(?:and|so|while|because|since)|[–—-]) (?=(?:we|they) \w|only\b|just (?!as|like)|(?:do|does|may|will) \w)"
    r"|(?<=[.!?]) "
)
_READER_ACTS = re.compile(r"\b(?:you|users?|who|if \w+)(?: \w+)? ?$")
_ANSWERED_NO = re.compile(r"(?<=[:?] )(?:no|never)\W*$")
_WITHOUT = re.compile(r"(?<!\band )(?<!\bor )\bwithout your\b")
_CONDITION = re.compile(
    r"\b(?:unless|until|without (?:\w+ ){0,4}(?:consent|permission|asking(?! for)|approval|authori))"
)


class Statement(NamedTuple):
    """A stretch of a clause with one direction. `denial` spans the words that make it a denial."""

    start: int
    end: int
    denial: tuple[int, int] | None


def statements(lowered: str) -> list[Statement]:
    """Covers the text. What is denied only "unless you agree" is done, so it is no denial."""
    if answer := _ANSWERED_NO.search(lowered):
        return [Statement(0, len(lowered), answer.span())]
    cuts = [0, *(turn.end() for turn in _TURN.finditer(lowered)), len(lowered)]
    found: list[Statement] = []
    for start, end in pairwise(cuts):
        part = lowered[start:end]
        denial = None if _CONDITION.search(part) else _denial(part)
        if denial is None and (word := _excepted(lowered, start, found)):
            found.append(Statement(start, end, word))
            continue
        if denial is None or _WITHOUT.search(part, denial[2]):  # "We cannot send receipts without your email."
            found.append(Statement(start, end, None))
            continue
        reach, first, last = denial
        if reach:
            found.append(Statement(start, start + reach, None))
        found.append(Statement(start + reach, end, (start + first, start + last)))
    return found


def _excepted(lowered: str, start: int, earlier: list[Statement]) -> tuple[int, int] | None:
    """The span of "except" in "we collect all of it except your phone number"."""
    if not earlier or earlier[-1].denial or not lowered.startswith((" your ", " for your "), start):
        return None
    all_but = _ALL_BUT.search(lowered, earlier[-1].start, start)
    return all_but.span("word") if all_but else None


def _denial(part: str) -> tuple[int, int, int] | None:
    """Where the denied stretch begins, and the span of the words that deny."""
    if passive := _PASSIVE.search(part):
        before = _OWN_CLAUSE_BEFORE.match(part, 0, passive.start())
        return (before.end() if before else 0, *passive.span())
    for match in _ACTIVE.finditer(part):
        if not _READER_ACTS.search(part, max(0, match.start() - 30), match.start()):
            is_fronted = re.match(r"\W*$", part[match.end() :])  # "Your location is something we do not collect."
            return (0 if is_fronted else match.start(), *match.span())
    if none := _NONE_IS.search(part):
        return (none.start(), *none.span())
    if bare := _IS_NOT.search(part):
        return (bare.start(), *bare.span("words"))
    for match in _ELLIPTIC.finditer(part):
        if _NOUN_FOLLOWS.match(part, match.end()):
            return (match.start(), *match.span())
    return None
