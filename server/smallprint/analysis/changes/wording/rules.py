"""Changes that are never cosmetic, whatever a model thinks: quantities, dates, negations, modals, purposes, parties."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from smallprint.analysis.changes.datelines import MONTHS_BUT_MAY, WEEKDAY
from smallprint.analysis.changes.phrases import NOWHERE
from smallprint.analysis.changes.wording.force import (
    Force,
    Modal,
    Negation,
    denials_in_other_words,
    has_stand_in,
    is_denied,
    modals,
    negations,
    restrictions,
)
from smallprint.analysis.changes.wording.pair import WordingPair
from smallprint.analysis.changes.wording.parties import exchanged
from smallprint.analysis.changes.wording.quantities import Measure, Quantity, quantities
from smallprint.analysis.changes.wording.words import JOINERS, Wording

_NEGATIVE_PREFIXES = ("non", "un", "in", "ir", "il", "im", "dis")
_USE = re.compile(r"\b(?:us(?:e|es|ed|ing)|process\w*|collect\w*|shar\w+|disclos\w+|analy\w+|retain\w*|purposes?)\b")
_JOINT = re.compile(r"(?<= )(?:and or|and|or)(?= )")
_NOTICE = re.compile(r"later than (?:\S+ ){1,4}(?:before|prior|in advance|ahead)")
# "You may not" forbids as "you shall not" does, but "we may not" promises nothing.
_PROMISES = frozenset({"we will not", "we shall not", "we will never"})
_OPPOSITES = (
    *({inward, outward} for inward in ("in", "in to", "into") for outward in ("out", "out of")),
    *({"on", "off"}, {"up", "down"}, {"before", "after"}, {"over", "under"}, {"with", "without"}),
    *({"to", "from"}, {"by", "to"}, {"by", "for"}, {"by", "against"}),
)
_CALENDAR = re.compile(rf"\b(?:{MONTHS_BUT_MAY}|may(?= \d|$)|(?:(?<=\bin )|(?<=\bof ))may|{WEEKDAY}s?)\b")
_PURPOSE_OPENERS = frozenset({"to", "for"})
_CONJUNCTIONS = JOINERS | {"but", "if", "when", "while", "that", "who"}


class Ruling(NamedTuple):
    """A note for the reader, and the words on each side that it is about."""

    note: str
    before: range
    after: range


def rulings(pair: WordingPair) -> list[Ruling]:
    rules = _quantities, _dates, _negations, _modals, _purposes, _parties, _joiners, _opposites
    return [ruling for rule in rules for ruling in rule(pair)]


def _quantities(pair: WordingPair) -> Iterator[Ruling]:
    old, new = quantities(pair.before), quantities(pair.after)
    gone, come = _lacking(old, new), _lacking(new, old)
    if pair.differs_only_in([q.words for q in old], [q.words for q in new]) and len(old) == len(new):
        # The same figures may have changed places.
        changed = [(was, now) for was, now in zip(old, new, strict=True) if not was.equals(now)]
        gone, come = [was for was, _ in changed], [now for _, now in changed]
    elif not (gone or come):
        yield from (_changed(pair, was, now) for was, now in _reassigned(pair, old, new))
    for was, now in zip_longest(gone, come):
        if was and now:
            yield _changed(pair, was, now)
        elif was and _is_stated(was, pair):
            yield Ruling(f"{was.measure} was removed: “{pair.before.quote(was.words)}”", was.words, NOWHERE)
        elif now and _is_stated(now, pair.swapped):
            yield Ruling(f"{now.measure} was added: “{pair.after.quote(now.words)}”", NOWHERE, now.words)
    if len(old) == len(new) and _plain_negations(pair.before) == _plain_negations(pair.after):
        for was, now in zip(old, new, strict=True):
            if was.equals(now) and {was.bound, now.bound} == {"most", "least"} and not _is_notice(pair):
                yield Ruling(f"{now.measure} has the opposite limit", was.words, now.words)
            elif was.equals(now) and _differ_only_in_limit(pair, was, now):
                yield Ruling(f"{now.measure} {'gained' if now.bound else 'lost'} a limit", was.words, now.words)


def _differ_only_in_limit(pair: WordingPair, was: Quantity, now: Quantity) -> bool:
    """As "10%" and "up to 10%" do. To be 18 is to be at least 18."""
    is_inserted = len(pair.edits) == 1 and not all(pair.edits[0])
    return is_inserted and bool(was.bound) != bool(now.bound) and Measure.AGE not in (was.measure, now.measure)


def _reassigned(
    pair: WordingPair, old: Sequence[Quantity], new: Sequence[Quantity]
) -> Iterator[tuple[Quantity, Quantity]]:
    """Figures that left their subject for another's: "logs for 30 days and backups for 90", and the reverse."""
    if len(old) != len(new):
        return
    subjects = [(now, _subject(pair.after, now)) for now in new]
    for was, (now, subject) in zip(old, subjects, strict=True):
        own = _subject(pair.before, was)
        if own & subject and not any(own & other for same, other in subjects if was.equals(same)):
            yield was, now


def _subject(wording: Wording, quantity: Quantity) -> set[str]:
    """The stems that stand only in its part of the sentence."""
    cuts = [index for index in range(1, len(wording)) if _are_apart(wording, index - 1, index)]
    start = max((cut for cut in cuts if cut <= quantity.words.start), default=0)
    stop = min((cut for cut in cuts if cut >= quantity.words.stop), default=len(wording))
    beside = (wording.words[index] for index in range(start, stop) if index not in quantity.words)
    return {word.stem for word in beside if word.is_content and len(wording.places[word.stem]) == 1}


def _is_stated(quantity: Quantity, pair: WordingPair) -> bool:
    """An implied one counts when nothing took its place."""
    is_cut = any(quantity.words.start in was and not now for was, now in pair.edits)
    return not quantity.is_implied or bool(quantity.unit and is_cut and pair.is_light)


def _is_notice(pair: WordingPair) -> bool:
    """Counting backwards, "no later than" is "at least"."""
    return any(_NOTICE.search(side.plain) for side in (pair.before, pair.after))


def _lacking(own: Sequence[Quantity], others: Sequence[Quantity]) -> list[Quantity]:
    return sorted((q for q in own if not any(map(q.equals, others))), key=lambda quantity: quantity.is_implied)


def _changed(pair: WordingPair, was: Quantity, now: Quantity) -> Ruling:
    old, new = (_closed(side.quote(q.words)) for side, q in ((pair.before, was), (pair.after, now)))
    return Ruling(f"{now.measure} changed from “{old}” to “{new}”", was.words, now.words)


def _closed(quote: str) -> str:
    return quote + ")" * (quote.count("(") - quote.count(")"))


def _dates(pair: WordingPair) -> Iterator[Ruling]:
    """One month or weekday for another. A date's figures are quantities."""
    old, new = ({name[0][:3]: words for name, words in side.find(_CALENDAR)} for side in (pair.before, pair.after))
    gone, come = [old[name] for name in old if name not in new], [new[name] for name in new if name not in old]
    for was, now in zip(gone, come, strict=False):
        yield Ruling(f"A date changed from “{pair.before.quote(was)}” to “{pair.after.quote(now)}”", was, now)


def _plain_negations(wording: Wording) -> int:
    return len(negations(wording))


def _negations(pair: WordingPair) -> Iterator[Ruling]:
    for own, other in _new_negations(pair.swapped):
        yield Ruling("A negation was added", other, own)
    for own, other in _new_negations(pair):
        yield Ruling("A negation was removed", own, other)


def _new_negations(pair: WordingPair) -> Iterator[tuple[range, range]]:
    """What `before` denies and `after` does not, with the words that stand for it there."""
    own, other = pair.before, pair.after
    plain, others = negations(own), negations(other)
    denied = {negation.denied for negation in others}
    fresh = [n for n in plain if n.denied not in denied or n.words.start not in pair.kept] or plain
    surplus = len(plain) - len(others)
    if surplus > 0 and (pair.differs_only_in([n.words for n in fresh], []) or surplus > _restated(pair, fresh)):
        fresh.sort(key=lambda negation: (negation.denied in denied, negation.words.start in pair.kept))
        yield from ((negation.words, NOWHERE) for negation in fresh[:surplus])
    if surplus:
        return
    targets = [word for stem in denied - {negation.denied for negation in plain} for word in own.places.get(stem, [])]
    if pair.same_content and all(len(was) <= 3 and len(now) <= 3 for was, now in pair.edits):
        moved = (n.words for n in plain if n.denied not in denied and n.words.start not in pair.kept)
        yield from ((words, NOWHERE) for words in moved if any(_are_apart(own, words.start, to) for to in targets))
    for was, now in pair.edits:
        old, new = (side.texts[s.start : s.stop] for side, s in ((own, was), (other, now)))
        is_prefixed = (
            len(new) == 1 and len(new[0]) > 3 and "".join(old) in [prefix + new[0] for prefix in _NEGATIVE_PREFIXES]
        )
        if is_prefixed or (old == ["non"] and not new) or (old[:1] == ["without"] and "with" in new[:2]):
            yield was, now


def _restated(pair: WordingPair, fresh: Sequence[Negation]) -> int:
    """How many negations `after` may be saying in other words. For one, "nobody under 18 may" is "you must be 18"."""
    own, other = pair.before, pair.after
    bounds = [{(q.value, q.bound) for q in quantities(side)} for side in (own, other)]
    is_turned = any((value, "most") in bounds[0] and bound != "most" for value, bound in bounds[1])
    in_place = [
        pair.kept[word]
        for negation in fresh
        for word in own.places.get(negation.denied, [])
        if word in pair.kept and word >= negation.words.stop and negation.words.start not in pair.kept
    ]
    is_affirmed = any(
        not is_denied(other, word) and (pair.is_light or word + 1 in pair.swapped.kept) for word in in_place
    )
    return is_turned + restrictions(other, own) + (0 if is_affirmed else denials_in_other_words(other, own))


def _are_apart(wording: Wording, one: int, other: int) -> bool:
    """In different parts of the sentence, so that a negation which goes from one to the other denies something else."""
    between = wording.words[min(one, other) + 1 : max(one, other) + 1]
    return any(word.follows_comma or word.text in _CONJUNCTIONS for word in between)


def _modals(pair: WordingPair) -> Iterator[Ruling]:
    old, new = modals(pair.before), modals(pair.after)
    gone, come = _unmatched(old, new), _unmatched(new, old)
    is_turned = _plain_negations(pair.before) != _plain_negations(pair.after)
    for was in list(gone):
        rivals = [now for now in come if _clash(was.force, now.force) and (not is_turned or now.verb == was.verb)]
        if now := min(rivals, key=lambda now: now.verb != was.verb, default=None):
            gone.remove(was)
            come.remove(now)
            yield _became(pair, was.words, now.words)
    for was, now in zip(old, new, strict=False):
        said = {_said(pair.before, was), _said(pair.after, now)}
        if "we may not" in said and said & _PROMISES:
            yield _became(pair, was.words, now.words)
    if is_turned:
        return
    for was in gone:
        if _is_dropped(was, pair):
            yield Ruling(f"“{pair.before.quote(was.words)}” was removed", was.words, NOWHERE)
    for now in come:
        if _is_dropped(now, pair.swapped):
            yield Ruling(f"“{pair.after.quote(now.words)}” was added", NOWHERE, now.words)


def _unmatched(own: Sequence[Modal], others: Sequence[Modal]) -> list[Modal]:
    """A modal finds one of the same force: on the same verb, or else on a verb that kept no other force."""
    exact = Counter((modal.force, modal.verb) for modal in others)
    verbs = {modal.verb for modal in others}
    loose = Counter(modal.force for modal in others) - Counter(m.force for m in own if exact[m.force, m.verb])
    unmatched = []
    for modal in own:
        if exact[modal.force, modal.verb]:
            continue
        if modal.verb in verbs or not loose[modal.force]:
            unmatched.append(modal)
        else:
            loose[modal.force] -= 1
    return unmatched


def _clash(one: Force, other: Force) -> bool:
    """Between a negative and a positive modal, it is for the negations to say."""
    negative = {Force.MUST_NOT, Force.NEED_NOT}
    return one is not other and (one in negative) == (other in negative)


def _said(wording: Wording, modal: Modal) -> str:
    return " ".join(wording.texts[max(modal.words.start - 1, 0) : modal.words.stop])


def _became(pair: WordingPair, was: range, now: range) -> Ruling:
    return Ruling(f"“{pair.before.quote(was)}” became “{pair.after.quote(now)}”", was, now)


def _is_dropped(modal: Modal, pair: WordingPair) -> bool:
    """Without its modal, "we will sell" says the same and "we may sell" does not."""
    if modal.force not in (Force.MAY, Force.SHOULD, Force.TRY) or modal.verb not in pair.after.stems:
        return False
    if pair.differs_only_in([modal.words], []):
        return True
    if pair.before.stems[modal.words.start] == "can" and not pair.is_light:
        return False  # it often states a plain fact
    has_force = any(other.force is modal.force for other in modals(pair.after))
    has_negation = _plain_negations(pair.after) > 0
    return not (has_force or has_negation or has_stand_in(pair.after, modal.force, pair.before))


def _parties(pair: WordingPair) -> Iterator[Ruling]:
    return (Ruling("The parties changed places", was, now) for was, now in exchanged(pair))


def _joiners(pair: WordingPair) -> Iterator[Ruling]:
    """Between the same two words. "And/or" says what "or" does."""
    if not pair.is_light:
        return  # "do not A or B" may have become "A and B are banned"
    old, new = _joints(pair.before), _joints(pair.after)
    for between, was in old.items():
        if (now := new.get(between)) and pair.before.texts[was[-1]] != pair.after.texts[now[-1]]:
            yield _became(pair, was, now)


def _opposites(pair: WordingPair) -> Iterator[Ruling]:
    """Small words, which weigh little with the model, turned round while all else stayed."""
    if len(pair.edits) != 1:
        return
    [(was, now)] = pair.edits
    old, new = pair.before.texts[was.start : was.stop], pair.after.texts[now.start : now.stop]
    if {" ".join(old), " ".join(new)} in _OPPOSITES:
        yield _became(pair, was, now)


def _joints(wording: Wording) -> dict[tuple[str, str, int], range]:
    """By the stems on each side, and by how often those were joined before."""
    joints = {}
    earlier: Counter[tuple[str, str]] = Counter()
    for _, words in wording.find(_JOINT):
        between = wording.stems[words.start - 1], wording.stems[words.stop]
        joints[*between, earlier[between]] = words
        earlier[between] += 1
    return joints


def _purposes(pair: WordingPair) -> Iterator[Ruling]:
    after = pair.after
    known = set().union(*pair.before.senses)
    lost_content = any(pair.before.words[index].is_content for index in pair.lost)
    for _, now in pair.edits:
        new = [index for index in now if _is_new(pair, index)]
        is_named = any(sense.startswith("purpose:") for index in new for sense in after.senses[index] - known)
        if new and (is_named or (pair.is_light and not lost_content)) and _states_purpose(after, now, is_named):
            start = new[0]
            while start > now.start and after.words[start].text not in _PURPOSE_OPENERS:
                start -= 1
            start += after.words[start].text in JOINERS
            words = range(start, new[-1] + 1)
            yield Ruling(f"A purpose was added: “{_closed(after.quote(words))}”", NOWHERE, words)


def _is_new(pair: WordingPair, index: int) -> bool:
    """A word of `after` that replaces none: a synonym which stayed where it was does not excuse it."""
    word, senses = pair.after.words[index], pair.after.senses[index]
    replaces = "filler" in senses or any(sense.startswith("same:") for sense in senses & pair.moved_senses)
    return word.is_content and word.stem not in pair.before.places and not replaces


def _states_purpose(wording: Wording, words: range, is_named: bool) -> bool:
    texts = wording.texts
    openers = [
        index
        for index in range(words.stop)
        if texts[index] in _PURPOSE_OPENERS and texts[index - 1] not in ("right", "limited", "agree", "entitled")
    ]
    if not openers or is_named:
        return bool(openers)
    is_listed = wording.words[words.start].follows_comma or bool(
        JOINERS & set(texts[max(words.start - 1, 0) : words.stop])
    )
    use = _USE.search(" ".join(texts[: openers[-1]]))
    return bool(use) and (is_listed or openers[-1] >= words.start)
