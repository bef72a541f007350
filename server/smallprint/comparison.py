"""What Smallprint says about two versions of a document. Python, HTTP and `diff --json` all give these same fields."""

from enum import StrEnum

from msgspec import Struct

from smallprint.report import Passage, Severity, Stance


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    REWORDED = "reworded"


class Effect(StrEnum):
    WORSE = "worse"
    BETTER = "better"
    NEUTRAL = "neutral"


class Span(Struct, frozen=True):
    """Code points of one side's `quote`."""

    start: int
    end: int


class PhrasePair(Struct, frozen=True):
    """Where the meanings part. One side is missing for words that were only added or only removed."""

    before: Span | None
    after: Span | None


class ChangedConcern(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    stance: Stance
    severity: Severity


class Change(Struct, frozen=True, kw_only=True):
    """A difference in meaning. Each side is a passage of its own version's `text`, and may span several clauses."""

    kind: ChangeKind
    effect: Effect
    before: Passage | None
    after: Passage | None
    before_lead_in: str = ""
    after_lead_in: str = ""
    gained: tuple[ChangedConcern, ...] = ()
    lost: tuple[ChangedConcern, ...] = ()
    notes: tuple[str, ...] = ()  # "A period changed", "“will” became “may”"
    phrases: tuple[PhrasePair, ...] = ()  # of a rewording, in reading order; they are shown numbered from 1


class Version(Struct, frozen=True, kw_only=True):
    source: str
    language: str | None
    text: str


class Comparison(Struct, frozen=True, kw_only=True):
    material: bool  # false when only layout, dates, numbering or wording of the same meaning changed
    summary: str  # "2 changes for the worse"
    is_translation: bool
    changes: tuple[Change, ...]  # worst first
    before: Version
    after: Version
