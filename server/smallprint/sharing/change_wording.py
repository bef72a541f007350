"""A comparison as the terminal and the saved file tell it. extension/report/changes*.js says the same, live."""

from collections.abc import Iterator
from dataclasses import dataclass

from smallprint.comparison import Change, ChangedConcern, ChangeKind, Comparison, Effect, Version
from smallprint.report import Stance
from smallprint.sides import SIDES

PHRASES = "Highlights show where the meanings part. A number pairs a phrase with its counterpart, if it has one."
NEUTRAL = "Smallprint cannot tell whether these are worse or better. They may still matter to you."
ABSENT = "Not there"
_CONCERNS = {
    (True, Stance.RISK): ("New concern", Effect.WORSE),
    (True, Stance.PROTECTION): ("New protection", Effect.BETTER),
    (False, Stance.RISK): ("No longer said here", Effect.BETTER),
    (False, Stance.PROTECTION): ("Protection gone", Effect.WORSE),
}


@dataclass(frozen=True)
class Vocabulary:
    sides: tuple[str, str]
    groups: dict[Effect, str]
    only_group: str
    kinds: dict[ChangeKind, str]
    nothing: str


_VERSIONS = Vocabulary(
    sides=("Before", "After"),
    groups={Effect.WORSE: "For the worse", Effect.BETTER: "For the better", Effect.NEUTRAL: "Other changes"},
    only_group="Changes",
    kinds={kind: kind.capitalize() for kind in ChangeKind},
    nothing="Layout, dates of update, numbering and wording that means the same are not counted.",
)
_TRANSLATION = Vocabulary(
    sides=("Original", "Translation"),
    groups={
        Effect.WORSE: "Worse in the translation",
        Effect.BETTER: "Better in the translation",
        Effect.NEUTRAL: "Other differences",
    },
    only_group="Differences",
    kinds={
        ChangeKind.ADDED: "Only in the translation",
        ChangeKind.REMOVED: "Not in the translation",
        ChangeKind.REWORDED: "Meaning differs",
    },
    nothing="A small difference in meaning can be missed. Where it matters, ask someone who reads both languages.",
)


@dataclass(frozen=True)
class Group:
    effect: Effect
    heading: str
    caveat: str
    changes: list[Change]


@dataclass(frozen=True)
class Quotation:
    """One side of a change, cut into runs, each with its phrase's number or 0. It has no runs if it is absent."""

    label: str
    language: str | None
    lead_in: str
    runs: list[tuple[str, int]]


class Telling:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.words = _TRANSLATION if comparison.is_translation else _VERSIONS
        self.versions: list[tuple[str, Version]] = list(
            zip(self.words.sides, (comparison.before, comparison.after), strict=True)
        )
        self.has_phrases = any(change.phrases for change in comparison.changes)
        self.groups = list(self._groups())

    def _groups(self) -> Iterator[Group]:
        everything = self.comparison.changes
        for effect in Effect:
            if changes := [change for change in everything if change.effect is effect]:
                is_neutral = effect is Effect.NEUTRAL
                is_all = is_neutral and len(changes) == len(everything)
                title = self.words.only_group if is_all else self.words.groups[effect]
                caveat = NEUTRAL if is_neutral else ""
                yield Group(effect, f"{title} ({len(changes):,})", caveat, changes)

    def gist(self) -> list[str]:
        """What a reader who stops at the top should know. With one change, its own entry says as much."""
        if len(self.comparison.changes) < 2:
            return []
        worse = [change for change in self.comparison.changes if change.effect is Effect.WORSE]
        risks = (c.title for change in worse for c in change.gained if c.stance is Stance.RISK)
        protections = (c.title for change in worse for c in change.lost if c.stance is Stance.PROTECTION)
        counts = [f"{len(group.changes):,} {group.effect}" for group in self.groups]
        lists = {
            "New concerns": "; ".join(dict.fromkeys(risks)),
            "Protections gone": "; ".join(dict.fromkeys(protections)),
            "In all": ", ".join(counts) if len(counts) > 1 else "",
        }
        return [f"{name}: {listed}." for name, listed in lists.items() if listed]

    @staticmethod
    def concerns(change: Change) -> Iterator[tuple[str, Effect, ChangedConcern]]:
        for is_gained, concerns in ((True, change.gained), (False, change.lost)):
            for concern in concerns:
                yield *_CONCERNS[is_gained, concern.stance], concern

    def quotations(self, change: Change) -> Iterator[Quotation]:
        for side, (label, version) in zip(SIDES, self.versions, strict=True):
            yield Quotation(label, version.language, getattr(change, f"{side}_lead_in"), list(_runs(change, side)))


def _runs(change: Change, side: str) -> Iterator[tuple[str, int]]:
    if not (passage := getattr(change, side)):
        return
    spans = [(span, number) for number, pair in enumerate(change.phrases, 1) if (span := getattr(pair, side))]
    done = 0
    for start, end, number in sorted((span.start, span.end, number) for span, number in spans):
        if end > done:
            yield passage.quote[done:start], 0
            yield passage.quote[max(start, done) : end], number
            done = end
    yield passage.quote[done:], 0
