"""Finds which segments of two versions answer to each other, in time linear in their length."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

from smallprint.analysis.changes.resemblance import Resemblance
from smallprint.analysis.changes.segments import Segment, announces

_ALIKE, _ALIKE_IN_PLACE = 0.5, 0.3
_WIDEST_GAP = 12
_LONGEST_WALK = 200
_ROW = 8  # segments that tell one "No" in a table from another
_OPENING = 12  # characters
_DENIALS = frozenset({"not", "never", "no", "non"})

_Listing = tuple[str, tuple[str, ...], str]  # the keys of a segment, of its row and column, and of its lead


class Bond(Enum):
    REWORDED = auto()
    REPLACED = auto()  # in the same place, but with few words in common
    RELISTED = auto()  # the same words under another lead-in, or in another row


@dataclass(frozen=True)
class Link:
    before: range
    after: range
    bond: Bond


@dataclass(frozen=True)
class Alignment:
    links: list[Link]
    removed: list[int]
    added: list[int]
    kept: list[tuple[int, int]]  # segments with the same words


def align(before: Sequence[Segment], after: Sequence[Segment]) -> Alignment:
    """Ties are broken the same way whichever version comes first, so swapping them mirrors the result."""
    if [segment.key for segment in before] <= [segment.key for segment in after]:
        return _Aligner(before, after).run()
    mirror = _Aligner(after, before).run()
    links = [Link(link.after, link.before, link.bond) for link in mirror.links]
    return Alignment(links, mirror.added, mirror.removed, [(old, new) for new, old in mirror.kept])


class _Side:
    def __init__(self, segments: Sequence[Segment], other_length: int) -> None:
        self.segments = segments
        self.keys = [segment.key for segment in segments]
        # Where each settled segment stands on the other side. The two ends of the texts answer to each other.
        self.partner = {-1: -1, len(segments): other_length}

    def is_free(self, index: int) -> bool:
        return index not in self.partner

    def free(self) -> list[int]:
        return [index for index in range(len(self.keys)) if index not in self.partner]

    def listing(self, index: int) -> _Listing:
        segment = self.segments[index]
        return segment.key, segment.cell, "" if segment.lead is None else self.keys[segment.lead]

    def ambiguous(self) -> set[_Listing]:
        """What stands twice in one list, as cells do in a table that was saved as text."""
        dependent = (i for i, s in enumerate(self.segments) if s.is_scrap and not s.cell)
        return {listing for listing, count in Counter(map(self.listing, dependent)).items() if count > 1}

    def identities(self, ambiguous: set[_Listing]) -> list[Hashable]:
        """Each segment's words, with as much of its surroundings as its meaning rests on."""
        identities: list[Hashable] = []
        label = 0
        for index, segment in enumerate(self.segments):
            listing = self.listing(index)
            if segment.cell or not (segment.is_value or listing in ambiguous):
                label = index
            identities.append((listing, *self.keys[max(label, index - _ROW) : index]))
        return identities

    def settings(self) -> dict[tuple[str, ...], int]:
        """Sentences by their neighbours and their words less figures and denials, where no other is the same."""
        keys = ["", *self.keys, ""]
        places = defaultdict(list)
        for index, segment in enumerate(self.segments):
            if segment.stands_alone:
                frame = (word for word in segment.words if not (word[0].isdigit() or word in _DENIALS))
                places[keys[index], keys[index + 2], *frame].append(index)
        return {setting: indices[0] for setting, indices in places.items() if len(indices) == 1}

    def run_from(self, start: int, step: int) -> list[int]:
        """The free segments in a row from `start`, or none if they are too many to compare each with each."""
        run: list[int] = []
        while self.is_free(index := start + step * len(run)):
            if len(run) == _WIDEST_GAP:
                return []
            run.append(index)
        return run[::step]


class _Aligner:
    def __init__(self, left: Sequence[Segment], right: Sequence[Segment]) -> None:
        self._left, self._right = _Side(left, len(right)), _Side(right, len(left))
        self._both = ((self._left, self._right), (self._right, self._left))
        self._resemblance = Resemblance([s.words for s in left], [s.words for s in right])
        self._links: list[Link] = []
        self._kept: set[tuple[int, int]] = set()

    def run(self) -> Alignment:
        self._link_exchanged()
        self._keep_identical()
        self._keep_in_place()
        self._keep_sentences()
        self._link(self._resemblance.candidates(*self._unlike()), _ALIKE)
        self._link_leads()
        self._keep_in_place()
        self._keep_listed()
        self._link_values()
        self._link([pair for old, new in self._gaps() for pair in product(old, new)], _ALIKE_IN_PLACE)
        self._link_replacements()
        self._keep_in_place()
        self._keep_listed()
        self._link_relisted()
        self._link(self._resemblance.candidates(self._left.free(), self._right.free()), _ALIKE)
        return Alignment(self._links, self._left.free(), self._right.free(), sorted(self._kept))

    def _keep(self, side: _Side, index: int, partner: int) -> None:
        side.partner[index] = partner
        self._kept.add((index, partner) if side is self._left else (partner, index))

    def _link_exchanged(self) -> None:
        """A sentence whose figure or "not" changed in place is no move, even if both wordings stand elsewhere too."""
        ours, theirs = self._left.settings(), self._right.settings()
        for setting, old in ours.items():
            if (new := theirs.get(setting)) is not None and self._left.keys[old] != self._right.keys[new]:
                self._bind(range(old, old + 1), range(new, new + 1), Bond.REWORDED)

    def _keep_identical(self) -> None:
        """Wherever it stands and however often. Of several copies, the partner is the one that follows on."""
        ambiguous = self._left.ambiguous() | self._right.ambiguous()
        identities = {side: side.identities(ambiguous) for side, _ in self._both}
        for side, other in self._both:
            theirs = identities[other]
            first = {identity: index for index, identity in reversed(list(enumerate(theirs)))}
            expected = 0
            for index, identity in enumerate(identities[side]):
                if identity in first and side.is_free(index):
                    expected = expected if theirs[expected : expected + 1] == [identity] else first[identity]
                    self._keep(side, index, expected)
                expected += 1

    def _keep_in_place(self) -> None:
        """The same words after the same neighbour, even if they are cut into other segments or laid out otherwise."""
        for side, other in self._both:
            openings = {other.keys[index][:_OPENING]: index for index in other.free()}
            for index in side.free():
                if not side.is_free(index):
                    continue
                starts = [(index, side.partner[index - 1] + 1)] if not side.is_free(index - 1) else []
                if index and not side.is_free(index - 1):
                    starts.append((index - 1, side.partner[index - 1]))
                elsewhere = openings.get(side.keys[index][:_OPENING])
                if elsewhere is not None and side.keys[index] != other.keys[elsewhere]:
                    starts.append((index, elsewhere))
                for start, their_start in starts:
                    own, theirs = _same_stretch(side.keys, start, other.keys, their_start)
                    if index in own:
                        self._keep_stretch(side, own, other, theirs)
                        break

    def _keep_stretch(self, side: _Side, own: range, other: _Side, theirs: range) -> None:
        if len(own) == len(theirs) == 1:
            self._keep(side, own[0], theirs[0])
            other.partner.setdefault(theirs[0], own[0])
        else:
            _marry(side, own, other, theirs)

    def _keep_sentences(self) -> None:
        """A whole sentence that entered or left a list, or a heading that the contents repeat, has only moved."""
        for side, other in self._both:
            anywhere = {key: index for index, key in enumerate(other.keys)}
            loose = [(s.key, index) for index, s in enumerate(other.segments) if s.lead is None and not s.cell]
            unlisted, first_unlisted = dict(loose), dict(reversed(loose))
            headings = {s.key for s in (*side.segments, *other.segments) if s.is_heading}
            for index in side.free():
                segment = side.segments[index]
                twin = unlisted.get(segment.key)
                is_loose = segment.lead is None and not segment.cell
                if segment.stands_alone and segment.key in (anywhere if is_loose else unlisted):
                    self._keep(side, index, (anywhere if is_loose else unlisted)[segment.key])
                elif segment.key in headings and segment.key in anywhere and not _is_announced(side, segment):
                    self._keep(side, index, anywhere[segment.key])
                elif not segment.is_value and twin is not None:
                    self._keep_opening(side, index, other, twin)
                    self._keep_opening(side, index, other, first_unlisted[segment.key])

    def _keep_opening(self, side: _Side, start: int, other: _Side, twin: int) -> None:
        """A title and what follows it look like items when they come after a list, but still lead to the same text."""
        run = side.run_from(start, 1)
        if side.keys[start : start + len(run) + 1] == other.keys[twin : twin + len(run) + 1]:
            for step, index in enumerate(run):
                self._keep_stretch(side, range(index, index + 1), other, range(twin + step, twin + step + 1))

    def _keep_listed(self) -> None:
        """Items in another order under a lead-in that was reworded. The lead-in is the change."""
        for side, other in self._both:
            items = {(s.key, s.cell, s.lead): index for index, s in enumerate(other.segments)}
            ambiguous = side.ambiguous() | other.ambiguous()
            repeated = {key for key, _, _ in ambiguous}
            for index in side.free():
                segment = side.segments[index]
                if segment.lead in side.partner and not segment.is_value and segment.key not in repeated:
                    partner = items.get((segment.key, segment.cell, side.partner[segment.lead]))
                    if partner is not None:
                        self._keep(side, index, partner)

    def _link_leads(self) -> None:
        """Two lead-ins over the same first item are one lead-in, however little they share."""
        ours, theirs = (
            {side.keys[i]: i - 1 for i in side.free() if side.segments[i].lead == i - 1 and side.is_free(i - 1)}
            for side, _ in self._both
        )
        for key, old in ours.items():
            if (new := theirs.get(key)) is not None:
                self._bind(range(old, old + 1), range(new, new + 1), Bond.REWORDED)

    def _twins(self) -> set[str]:
        """The wording that is free on both sides. A bare value is no twin: it answers to the value in its place."""
        old, new = ({side.keys[i] for i in side.free() if not side.segments[i].is_value} for side, _ in self._both)
        return old & new

    def _unlike(self) -> tuple[list[int], list[int]]:
        """The free segments that have no free twin, and enough words to be recognised out of their place."""
        left, right = self._left, self._right
        twins = self._twins()
        old, new = (
            [index for index in side.free() if side.keys[index] not in twins and not side.segments[index].is_value]
            for side in (left, right)
        )
        return old, new

    def _link(self, pairs: Sequence[tuple[int, int]], least: float) -> None:
        left, right = self._left, self._right
        for old, new in self._resemblance.best_first(pairs):
            if left.is_free(old) and right.is_free(new):
                olds, news, likeness = self._resemblance.grow(old, new, left.is_free, right.is_free)
                if likeness >= least:
                    self._bind(olds, news, Bond.REWORDED)

    def _bind(self, old: range, new: range, bond: Bond) -> None:
        left, right = self._left, self._right
        _marry(left, old, right, new)
        is_same = "".join(left.keys[old.start : old.stop]) == "".join(right.keys[new.start : new.stop])
        if not is_same:
            self._links.append(Link(old, new, bond))
        elif len(old) == len(new) == 1 and not self._share_a_lead(old[0], new[0]):
            self._links.append(Link(old, new, Bond.RELISTED))

    def _share_a_lead(self, old: int, new: int) -> bool:
        first, second = self._left.segments[old], self._right.segments[new]
        is_in_a_row = first.is_value or bool(first.cell and second.cell)
        if is_in_a_row and not (first.cell[1:] == second.cell[1:] and self._answer(first.label, second.label)):
            return False
        if first.lead is None or second.lead is None:
            return not (_is_announced(self._left, first) or _is_announced(self._right, second))
        return self._answer(first.lead, second.lead)

    def _answer(self, old: int | None, new: int | None) -> bool:
        if old is None or new is None:
            return old is new
        left, right = self._left, self._right
        return left.keys[old] == right.keys[new] or left.partner.get(old) == new or right.partner.get(new) == old

    def _gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """Runs of free segments that follow, or else precede, the same neighbour on both sides."""
        left, right = self._left, self._right
        twins = self._twins()
        for index in left.free():
            if left.is_free(index) and not left.is_free(index - 1) and (old := left.run_from(index, 1)):
                following = right.run_from(min(left.partner[index - 1] + 1, len(right.keys)), 1)
                if new := following or right.run_from(max(left.partner[old[-1] + 1] - 1, -1), -1):
                    yield [i for i in old if left.keys[i] not in twins], [i for i in new if right.keys[i] not in twins]

    def _link_values(self) -> None:
        """A row that went from "Yes, No" to "No, Yes" has two new answers, not two that moved."""
        for old, new in self._gaps():
            for first, second in zip(old, new, strict=False):
                if not (self._left.segments[first].is_value and self._right.segments[second].is_value):
                    break
                if len(old) == len(new):
                    self._bind(range(first, first + 1), range(second, second + 1), Bond.REWORDED)

    def _link_replacements(self) -> None:
        for old, new in self._gaps():
            if len(old) == len(new):
                for first, second in zip(old, new, strict=True):
                    is_value = self._left.segments[first].is_value and self._right.segments[second].is_value
                    if self._left.keys[first] != self._right.keys[second]:
                        bond = Bond.REWORDED if is_value else Bond.REPLACED
                        self._bind(range(first, first + 1), range(second, second + 1), bond)

    def _link_relisted(self) -> None:
        twins = defaultdict(list)
        for index in reversed(self._right.free()):
            twins[self._right.keys[index]].append(index)
        for old in self._left.free():
            if waiting := twins[self._left.keys[old]]:
                new = waiting.pop()
                self._bind(range(old, old + 1), range(new, new + 1), Bond.REWORDED)


def _is_announced(side: _Side, segment: Segment) -> bool:
    return segment.lead is not None and announces(side.segments[segment.lead].clause.text)


def _marry(side: _Side, own: range, other: _Side, theirs: range) -> None:
    """Each segment points at the end of the other stretch, where what follows begins."""
    side.partner.update(dict.fromkeys(own, theirs[-1]))
    other.partner.update(dict.fromkeys(theirs, own[-1]))


def _same_stretch(keys: Sequence[str], start: int, other: Sequence[str], other_start: int) -> tuple[range, range]:
    """The shortest stretches from these two places that spell the same, or empty ones."""
    ends, rests = [start, other_start], ["", ""]
    for _ in range(_LONGEST_WALK):
        turn = int(bool(rests[0]))
        source = (keys, other)[turn]
        if not 0 <= ends[turn] < len(source):
            break
        rests[turn] = source[ends[turn]]
        ends[turn] += 1
        shared = min(map(len, rests))
        if rests[0][:shared] != rests[1][:shared]:
            break
        rests = [rest[shared:] for rest in rests]
        if not any(rests):
            return range(start, ends[0]), range(other_start, ends[1])
    return range(0), range(0)
