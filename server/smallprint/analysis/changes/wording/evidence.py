"""What the divergence model is told about each word that did not stay in place, and which words answer to which."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np

from smallprint.analysis.changes.wording.force import negations
from smallprint.analysis.changes.wording.pair import WordingPair
from smallprint.analysis.changes.wording.words import JOINERS, Wording
from smallprint.inference.divergence import WordStates
from smallprint.inference.scorer import Matrix
from smallprint.inference.vectors import product, unit

_PARTIES = frozenset({"we", "you", "they"})
_ROOT = 5  # letters that "negligent" and "negligence" share
_ALIKE = 0.5
_NO_COUNTERPART = 30  # the weight of having none


class Evidence(NamedTuple):
    words: list[int]
    columns: dict[str, Matrix]
    own: Matrix  # each word's vector
    counterpart: Matrix  # that of what most nearly stands for it


def evidence(pair: WordingPair, own: WordStates, other: WordStates) -> Evidence | None:
    """About the words of `pair.before`, unless all stayed."""
    before, after = pair.before, pair.after
    edits = [(index, was, now) for was, now in pair.edits for index in was]
    words = [index for index, _, _ in edits]
    if not words:
        return None
    content, other_content = (np.array([word.is_content for word in side.words]) for side in (before, after))
    lost, other_lost = _mask(len(before), pair.lost), _mask(len(after), pair.swapped.lost)
    other_moved = ~_mask(len(after), pair.swapped.kept)
    other_fresh = np.array([stem not in before.places for stem in after.stems])
    fresh = np.array([stem not in after.places for stem in before.stems])
    facing = np.zeros((len(words), len(after)), bool)
    for row, (_, _, now) in enumerate(edits):
        facing[row, now.start : now.stop] = True

    columns: dict[str, Matrix] = {}
    for name, mine, theirs in (("placed", own.placed, other.placed), ("alone", own.alone, other.alone)):
        whole = product(mine, theirs.T)
        near = whole[words]
        for among, mask in (("any", True), ("moved", other_moved), ("fresh", other_fresh), ("facing", facing)):
            columns[f"{name}: nearest {among}"] = (near * mask).max(axis=1, initial=0)
        best = (near * other_fresh).argmax(axis=1)
        columns[f"{name}: lead of a rival"] = (whole * fresh[:, None]).max(axis=0)[best] - near[range(len(words)), best]
        columns[f"{name}: nearest own"] = np.sort(product(mine[words], mine.T), axis=1)[:, -min(2, len(before))]
        total, other_total = mine.sum(axis=0), unit(theirs.sum(axis=0))
        gone, come = unit(mine[fresh & content].sum(axis=0)), unit(theirs[other_fresh & other_content].sum(axis=0))
        columns[f"{name}: fresh words together"] = (mine[words] * come).sum(axis=1)
        columns[f"{name}: both sides' fresh words"] = np.full(len(words), gone @ come)
        columns[f"{name}: whole"] = np.full(len(words), unit(total) @ other_total)
        columns[f"{name}: whole without it"] = 10 * (
            (unit(total - mine[words]) * other_total).sum(axis=1) - columns[f"{name}: whole"]
        )

    for name, mask in (("content", content), ("lost", lost), ("fresh", fresh)):
        padded = np.concatenate([[False], mask, [False]])
        for place, offset in (("previous", 0), ("word", 1), ("next", 2)):
            columns[f"{place} is {name}"] = padded[offset:][words]
    for name, mask in (
        ("own lost content", lost & content),
        ("other lost content", other_lost & other_content),
        ("own fresh content", fresh & content),
        ("other fresh content", other_fresh & other_content),
        ("other fresh", other_fresh),
    ):
        columns[name] = np.full(len(words), np.log1p(min(mask.sum(), 6)))
    surplus = (fresh & content).sum() - (other_fresh & other_content).sum()
    columns["surplus of content"] = np.full(len(words), np.clip(surplus, -3, 3) / 2)
    columns["facing content"] = np.minimum((facing & other_content & other_fresh).sum(axis=1), 3) / 2

    denials = len(negations(before)) - len(negations(after))
    columns["surplus of negations"] = np.full(len(words), np.clip(denials, -2, 2))
    columns["negations are odd"] = np.full(len(words), denials % 2)
    columns["share in place"] = np.full(len(words), 2 * len(pair.kept) / (len(before) + len(after)))

    rows = [_lexical(pair, *edit) for edit in edits]
    columns |= {name: np.array([row[name] for row in rows], np.float32) for name in rows[0]}
    pull = (product(own.placed[words], other.placed.T) + 0.15 * facing + 0.1 * other_fresh) * 12
    weights = np.exp(pull) * other_moved
    counterpart = product(weights, other.alone) / (weights.sum(axis=1, keepdims=True) + _NO_COUNTERPART)
    return Evidence(words, columns, own.alone[words], counterpart.astype(np.float32))


def _mask(size: int, indices: Container[int]) -> np.ndarray:
    return np.array([index in indices for index in range(size)])


def _lexical(pair: WordingPair, index: int, was: range, now: range) -> dict[str, float]:
    before, after = pair.before, pair.after
    word, senses = before.words[index], before.senses[index]
    around = before.words[max(index - 1, 0) : index + 2]
    moved = pair.swapped.moved_senses
    facing = set().union(*after.senses[now.start : now.stop])
    synonyms = {sense for sense in senses if sense.startswith("same:")}
    twins = after.places.get(word.stem, [])
    company = _company(before, index)
    return {
        "is filler": "filler" in senses,
        "is weighty": "weighty" in senses,
        "is a purpose": any(sense.startswith("purpose:") for sense in senses),
        "is a party": word.stem in _PARTIES,
        "is a joiner": word.text in JOINERS,
        "is a number": word.text[0].isdigit(),
        "is a name": index > 0 and before.text[word.start : word.end].istitle(),
        "is an adverb": word.text.endswith("ly"),
        "has synonyms": bool(synonyms),
        "synonym moved": bool(synonyms & moved),
        "synonym facing": bool(synonyms & facing),
        "opposite moved": _is_opposed(senses, moved),
        "opposite facing": _is_opposed(senses, facing),
        "same root": word.text[:_ROOT] in {other.text[:_ROOT] for other in after.words if len(other.text) >= _ROOT},
        "twin moved": any(twin not in pair.swapped.kept for twin in twins),
        "twin in the same form": any(after.words[twin].text == word.text for twin in twins),
        "twin in the same company": max((len(company & _company(after, twin)) for twin in twins[:8]), default=0) / 2,
        "said more often": len(before.places[word.stem]) > len(twins),
        "beside a joiner": any(other.text in JOINERS for other in around),
        "beside a comma": any(other.follows_comma for other in around[1:]),
        "edit has a joiner": any(other.text in JOINERS for other in before.words[was.start : was.stop][:12]),
        "edit length": min(len(was), 6) / 3,
        "facing length": min(len(now), 6) / 3,
        "faces nothing": not now,
        "one for one": len(was) == len(now) == 1,
        "edit opens": was.start == 0,
        "edit closes": was.stop == len(before),
        "party changed roles": word.stem in _PARTIES and _has_changed_role(pair, index),
        "only reordered": pair.is_reordering,
    }


def _has_changed_role(pair: WordingPair, index: int) -> bool:
    """Another party stands in its place, and does the same thing."""
    following = pair.kept.get(index + 1, 0)
    return following > 0 and pair.after.stems[following - 1] in _PARTIES - {pair.before.stems[index]}


def _company(wording: Wording, index: int) -> set[tuple[int, str]]:
    return {(step, wording.stems[index + step]) for step in (-1, 1) if 0 <= index + step < len(wording)}


def _is_opposed(senses: set[str], others: set[str]) -> bool:
    lines = {sense.rpartition(":")[0] for sense in senses - others if sense.startswith("opposed:")}
    return bool(lines) and any(sense.rpartition(":")[0] in lines for sense in others - senses)


def links(pair: WordingPair, old: WordStates, new: WordStates) -> list[tuple[int, int]]:
    """Words that stayed, then the likest of the rest, then whatever took another's place."""
    linked = dict(pair.kept)
    likeness = product(old.placed, new.placed.T)
    likeness[list(linked)] = likeness[:, list(linked.values())] = 0
    forward, backward = likeness.argmax(axis=1).tolist(), likeness.argmax(axis=0).tolist()
    for was, now in enumerate(forward):
        if backward[now] == was and likeness[was, now] > _ALIKE and pair.before.words[was].is_content:
            linked[was] = now
    found, taken = list(linked.items()), set(linked.values())
    for gone, come in pair.edits:
        left, right = [word for word in gone if word not in linked], [word for word in come if word not in taken]
        if left and right and (len(left), len(right)) == (len(gone), len(come)) and max(len(left), len(right)) <= 4:
            found += [(was, now) for was in left for now in right]
    return found
