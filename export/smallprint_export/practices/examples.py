"""Mentions of data with their labels: what every model of practices learns from and is measured on."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

import msgspec

from smallprint.inference.mentions import DataKind, Mention, MentionFinder
from smallprint.inference.practices import practices_of
from smallprint.reading.clauses import split_clauses, wording
from smallprint_export.corpora.app350 import Claims, Policy

OWN_FILES = files("smallprint_export.practices")
KINDS = msgspec.toml.decode(OWN_FILES.joinpath("kinds.toml").read_bytes(), type=dict[str, DataKind])
NAMES = {place: name for name, place in practices_of(KINDS).items()}
NO_POLICY = -1

_FINDER = MentionFinder(KINDS)
_PARTIES = {"first": (True, False), "third": (False, True), "both": (True, True), "neither": (False, False)}
_HANDLING = re.compile(r"collect|provid|regist|obtain|gather|stor|shar|cookie|receiv|requir|submit|record|\buses?\b")
_RULE_FOR_THE_READER = re.compile(r"you (?:may|must|shall|will|agree) not|prohibited|infring|you are \w* ?responsible")
_SAME_ENDING = 30  # the lawyer's sentences were split by another tool


class Example(NamedTuple):
    mention: Mention
    parties: tuple[bool, bool]  # whether it states, or for a denial denies, each party's practice
    policy: int = NO_POLICY


def labelled(policies: Sequence[Policy]) -> Iterator[Example]:
    """A mention is a practice if the lawyer gave that practice to its paragraph and marked its sentence."""
    for number, policy in enumerate(policies):
        for clause in split_clauses(policy.document):
            claims = policy.segments[clause.paragraph] & _marked(clause.text, policy.sentences[clause.paragraph])
            for mention in _FINDER.in_clause(clause.text, wording(clause.text, clause.lead_in)):
                first, third = ((NAMES.get((mention.kind, party)), not mention.denial) in claims for party in (0, 1))
                yield Example(mention, (first, third), number)


def written() -> Iterator[Example]:
    content = tomllib.loads(OWN_FILES.joinpath("written.toml").read_text(encoding="utf-8"))
    for section, templates in content["templates"].items():
        for kind, names in content["names"].items():
            for sentence in (template.format(name) for template in templates for name in names):
                yield from (Example(m, _PARTIES[section]) for m in _FINDER.find(sentence) if m.kind == kind)
    for sentence in content["no_practice"]:
        yield from (Example(mention, _PARTIES["neither"]) for mention in _FINDER.find(sentence))


def from_contracts(sentences: Iterable[str]) -> Iterator[Example]:
    """Terms name an age, a city or a password for other reasons, and APP-350 has no terms."""
    for sentence in sentences:
        if _RULE_FOR_THE_READER.search(sentence.lower()) or not _HANDLING.search(sentence.lower()):
            yield from (Example(mention, _PARTIES["neither"]) for mention in _FINDER.find(sentence))


def _marked(clause: str, sentences: dict[str, Claims]) -> Claims:
    same = (c for text, c in sentences.items() if text[-_SAME_ENDING:] in clause or clause[-_SAME_ENDING:] in text)
    return frozenset().union(*same)
