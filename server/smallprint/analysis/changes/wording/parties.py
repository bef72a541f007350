"""Who does what: "you pay us" has the words of "we pay you"."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from smallprint.analysis.changes.phrases import Phrases
from smallprint.analysis.changes.wording.pair import WordingPair
from smallprint.analysis.changes.wording.words import JOINERS, Wording, stem

_PRONOUNS = frozenset({"we", "you"})
_TITLES = "company customer user member client provider supplier buyer seller licensor licensee host guest"
_ROLES = frozenset(map(stem, _TITLES.split()))
_AUXILIARIES = frozenset({"will", "shall", "must", "may", "can", "do", "not", "never", "also", "agree", "to", "have"})
_BURDENS = frozenset({"liable", "responsible"})
_ARTICLES = frozenset({"the", "a"})


class _Mention(NamedTuple):
    party: tuple[str, ...]
    words: range


def exchanged(pair: WordingPair) -> list[Phrases]:
    """Each party that another took the place of, with that other."""
    return _in_one_frame(pair) or list(_as_subjects(pair.before, pair.after))


def _in_one_frame(pair: WordingPair) -> list[Phrases]:
    """Nothing else changed. A name that becomes "we", and "you and us" turned round, are no exchange."""
    names = _PRONOUNS | _ROLES | (_capitalised(pair.before) & _capitalised(pair.after))
    (old_frame, old), (new_frame, new) = (_framed(side, names) for side in (pair.before, pair.after))
    if old_frame != new_frame:
        return []
    changed = [(was, now) for was, now in zip(old, new, strict=True) if set(was.party) != set(now.party)]
    moves = {(was.party, now.party) for was, now in changed}
    return [
        (was.words, now.words)
        for was, now in changed
        if (now.party, was.party) in moves or _PRONOUNS.issuperset(was.party + now.party)
    ]


def _capitalised(wording: Wording) -> set[str]:
    return {word.stem for word in wording.words if word.is_content and wording.text[word.start : word.end].istitle()}


def _framed(wording: Wording, names: frozenset[str]) -> tuple[list[str], list[_Mention]]:
    """The stems with a blank for each mention of parties, and those mentions."""
    frame, mentions = [], []
    stems = wording.stems
    said = [index for index, word in enumerate(stems) if word not in _ARTICLES and word not in JOINERS]
    for is_party, group in groupby(said, lambda index: stems[index] in names):
        run = list(group)
        frame += [""] if is_party else [stems[index] for index in run]
        if is_party:
            mentions.append(_Mention(tuple(stems[index] for index in run), range(run[0], run[-1] + 1)))
    return frame, mentions


def _as_subjects(before: Wording, after: Wording) -> Iterator[Phrases]:
    """What only one party did, only the other does now."""
    old, new = _deeds(before), _deeds(after)
    for (party, verb), was in old.items():
        (other,) = _PRONOUNS - {party}
        if (other, verb) in new and (other, verb) not in old and (party, verb) not in new:
            yield was, new[other, verb]


def _deeds(wording: Wording) -> dict[tuple[str, str], range]:
    """Each "we" and "you" by the verb that follows. "You will be told" and "send you emails" have none."""
    deeds = {}
    for index, text in enumerate(wording.texts):
        if text in _PRONOUNS and _may_be_subject(wording, index):
            said = (word for word in wording.words[index + 1 :] if word.text not in _AUXILIARIES)
            verb = next(said, None)
            if verb and verb.stem == "be":
                verb = next((word for word in islice(said, 1) if word.text in _BURDENS), None)
            if verb and verb.is_content and not verb.text.endswith("ly"):
                deeds[text, verb.stem] = range(index, index + 1)
    return deeds


def _may_be_subject(wording: Wording, index: int) -> bool:
    following = "".join(wording.texts[index + 1 : index + 2])
    follows_verb = index > 0 and wording.words[index - 1].is_content and not wording.words[index].follows_comma
    return following != "to" and (wording.texts[index] == "we" or following in _AUXILIARIES or not follows_verb)
