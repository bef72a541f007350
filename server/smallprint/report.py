"""What Smallprint says about a document. Python, HTTP and `--json` all give these same fields."""

from enum import StrEnum

from msgspec import Struct

DEFAULT_THRESHOLD = 0.5  # the risk of exactly one point


class Verdict(StrEnum):
    GOOD_TO_GO = "good_to_go"
    WARNING = "warning"
    CANNOT_TELL = "cannot_tell"


class Kind(StrEnum):
    TERMS = "terms"
    PRIVACY = "privacy"
    MODERN_SLAVERY = "modern_slavery"
    OTHER = "other"


class Stance(StrEnum):
    RISK = "risk"
    PROTECTION = "protection"


class Severity(StrEnum):
    """Worst first."""

    SEVERE = "severe"
    SERIOUS = "serious"
    MINOR = "minor"


class Override(StrEnum):
    """A user's own view of one concern."""

    IGNORE = "ignore"
    WARN = "warn"


class Reply(StrEnum):
    YES = "yes"
    NO = "no"
    UNLESS_YOU_OPT_OUT = "unless_you_opt_out"
    NOT_FOUND = "not_found"


class Stated(StrEnum):
    YES = "yes"
    NO = "no"
    NOT_STATED = "not_stated"


class Option(StrEnum):
    """WikiRate's answers to "How does the company keep watch on its suppliers?"."""

    AUDIT_SELF = "audit_self"
    AUDIT_INDEPENDENT = "audit_independent"
    VISIT_SELF = "visit_self"
    VISIT_INDEPENDENT = "visit_independent"
    IN_DEVELOPMENT = "in_development"
    NO = "no"


class Place(Struct, frozen=True):
    """A stretch of one block that the extension sent, in UTF-16 units of that block's text as sent."""

    block: int
    start: int
    end: int


class Passage(Struct, frozen=True, kw_only=True):
    """`report.text[start:end] == quote`, in code points. `places` is filled only for a scan of blocks."""

    start: int
    end: int
    quote: str
    places: tuple[Place, ...] = ()


class Finding(Passage, frozen=True, kw_only=True):
    concern: str
    title: str
    stance: Stance
    severity: Severity
    topic: str
    confidence: float
    lead_in: str = ""  # what a list item continues: "We may:"
    way_out: Passage | None = None


class TopicClause(Passage, frozen=True, kw_only=True):
    topic: str
    rating: str = "neutral"  # good, neutral or risky, in ToS;DR's sense; the verdict does not use it


class Practice(Passage, frozen=True, kw_only=True):
    """A clause that says that one party does, or does not, collect one kind of data."""

    practice: str  # APP-350's name, such as "Location_GPS_3rdParty"
    title: str  # "Third parties collect your GPS location"
    performed: bool
    confidence: float
    lead_in: str = ""


class LabelCell(Struct, frozen=True):
    """The evidence is every `Practice` of this name whose `performed` agrees with `stated`."""

    practice: str
    stated: Stated


class LabelRow(Struct, frozen=True, kw_only=True):
    """One kind of data on the privacy label."""

    group: str  # "Location"
    data: str  # "GPS location"
    first_party: LabelCell
    third_party: LabelCell | None  # signing in with another account has no such side


class Diligence(Passage, frozen=True, kw_only=True):
    """A sentence of a modern slavery statement that shows one way of watching suppliers. `no` has none."""

    option: Option
    title: str  # "Independent audits of suppliers"
    confidence: float
    lead_in: str = ""


class Criterion(Struct, frozen=True, kw_only=True):
    """One thing that the law asks a statement to report."""

    id: str
    title: str
    evidence: tuple[Passage, ...]  # the surest few sentences; none if it was not found


class Statement(Struct, frozen=True, kw_only=True):
    """What a modern slavery statement answers."""

    options: tuple[Option, ...]  # all that apply, or `no` alone; none if the text was too poor to say
    problems: tuple[str, ...] = ()  # with the text, each with what to do; beside `no`, only those that hide nothing
    criteria: tuple[Criterion, ...] = ()  # all nine, unless the text was too poor


class ConcernShare(Struct, frozen=True, kw_only=True):
    """One distinct concern that was found, and what it adds to the risk."""

    id: str
    title: str
    explanation: str
    stance: Stance
    severity: Severity
    topic: str
    share: float  # the shares add up to the risk
    how_common: str  # "in 3 of 10 services"
    override: Override | None = None


class Answer(Struct, frozen=True, kw_only=True):
    """One of the six questions. `concern` names the findings that answer it and `quote` is the surest of them."""

    question: str
    answer: Reply
    wording: str  # "No, unless you opt out"
    stance: Stance | None = None  # whether the answer is bad or good news
    concern: str | None = None
    quote: str | None = None


class Judgement(Struct, frozen=True, kw_only=True):
    """The verdict on one or more documents."""

    verdict: Verdict
    reason: str | None  # for cannot_tell: why, and what to do
    risk: float | None
    threshold: float
    summary: str  # "Sells your data, forced arbitration and 4 more"
    concerns: tuple[ConcernShare, ...] = ()  # risks worst first, then protections
    answers: tuple[Answer, ...] = ()


class Report(Judgement, frozen=True, kw_only=True):
    source: str
    kind: Kind
    language: str | None
    what_was_read: str  # "Terms of Service, updated 3 March 2026; the privacy policy was not read"
    is_hub: bool = False  # the page only links to the terms
    model: str  # changes whenever findings could
    text: str
    findings: tuple[Finding, ...] = ()  # in the order of the text
    clauses: tuple[TopicClause, ...] = ()  # only when asked for
    practices: tuple[Practice, ...] = ()  # in the order of the text
    privacy_label: tuple[LabelRow, ...] = ()  # every row, or none where no practice is described
    due_diligence: tuple[Diligence, ...] = ()  # in the order of the text
    statement: Statement | None = None  # only for a modern slavery statement


class WeightedPhrase(Struct, frozen=True, kw_only=True):
    """`explanation.text[start:end] == phrase`, in code points. A positive weight counts for the label."""

    start: int
    end: int
    phrase: str
    weight: float


class Explanation(Struct, frozen=True, kw_only=True):
    """Why a model gave one clause a concern or a practice."""

    label: str
    title: str
    method: str  # "weights" for a linear model, "erasure" for the encoder
    confidence: float
    text: str  # what the model read: the lead-in, then the quote
    phrases: tuple[WeightedPhrase, ...]  # at most ten, heaviest first; they do not overlap
