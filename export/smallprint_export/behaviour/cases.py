"""What each sort of case expects of the pipeline."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from smallprint.analysis import Scanner
from smallprint.reading import build_document, read_text
from smallprint.report import Finding, Report, Severity, Verdict
from smallprint_export.behaviour.pages import Policy
from smallprint_export.behaviour.templates import Half

CONFIDENCE_TOLERANCE = 0.1  # CheckList's


class Type(StrEnum):
    MINIMUM_FUNCTIONALITY = "minimum_functionality"
    INVARIANCE = "invariance"
    DIRECTION = "direction"


@dataclass(frozen=True)
class Check:
    passed: bool
    observed: str


@dataclass(frozen=True, kw_only=True)
class Case(ABC):
    type: ClassVar[Type]
    capability: str
    half: Half
    text: str  # the clause that is read, or for a page what was done to it
    concern: str | None = None
    negates: bool = False

    @abstractmethod
    def check(self, scanner: Scanner) -> Check | None:
        """None when the case's premise does not hold, so that it can neither pass nor fail."""


@dataclass(frozen=True, kw_only=True)
class FindsConcern(Case):
    type = Type.MINIMUM_FUNCTIONALITY
    found: bool

    def check(self, scanner: Scanner) -> Check:
        found = any(finding.concern == self.concern for finding in _findings(scanner, self.text))
        return Check(found == self.found, f"{self.concern} was {'found' if found else 'not found'}")


@dataclass(frozen=True, kw_only=True)
class GivesVerdict(Case):
    type = Type.MINIMUM_FUNCTIONALITY
    policy: Policy
    verdict: Verdict

    def check(self, scanner: Scanner) -> Check:
        report = _scan(scanner, self.policy)
        return Check(report.verdict is self.verdict, f"{report.verdict}: {report.reason or report.summary}")


@dataclass(frozen=True, kw_only=True)
class ClauseKeepsConcerns(Case):
    type = Type.INVARIANCE
    original: str

    def check(self, scanner: Scanner) -> Check:
        return _same_concerns(_findings(scanner, self.original), _findings(scanner, self.text))


@dataclass(frozen=True, kw_only=True)
class KeepsConfidence(Case):
    type = Type.DIRECTION
    concern: str
    original: str

    def check(self, scanner: Scanner) -> Check:
        before, after = (
            max(clause[self.concern] for clause in scanner.confidences(build_document(read_text(text))))
            for text in (self.original, self.text)
        )
        return Check(before - after <= CONFIDENCE_TOLERANCE, f"{self.concern} went from {before:.2f} to {after:.2f}")


@dataclass(frozen=True, kw_only=True)
class _PageChange(Case):
    before: Policy
    after: Policy

    def check(self, scanner: Scanner) -> Check | None:
        before, after = _scan(scanner, self.before), _scan(scanner, self.after)
        # Two unread pages agree on everything, which must not count as a pass.
        if reason := before.reason or after.reason:
            return Check(False, f"{Verdict.CANNOT_TELL}: {reason}")
        return self.compare(before, after)

    @abstractmethod
    def compare(self, before: Report, after: Report) -> Check | None: ...


class PageKeepsConcerns(_PageChange):
    type = Type.INVARIANCE

    def compare(self, before: Report, after: Report) -> Check:
        return _same_concerns(before.findings, after.findings)


class KeepsRisk(_PageChange):
    type = Type.DIRECTION

    def compare(self, before: Report, after: Report) -> Check:
        assert before.risk is not None and after.risk is not None
        return Check(after.risk >= before.risk, f"the risk went from {before.risk:.3f} to {after.risk:.3f}")


class KeepsWarning(_PageChange):
    type = Type.DIRECTION

    def compare(self, before: Report, after: Report) -> Check | None:
        if before.verdict is not Verdict.WARNING:
            return None
        return Check(after.verdict is Verdict.WARNING, f"{before.verdict} became {after.verdict}")


def _findings(scanner: Scanner, text: str) -> tuple[Finding, ...]:
    return scanner.findings(build_document(read_text(text)))


def _scan(scanner: Scanner, policy: Policy) -> Report:
    return scanner.scan(policy.read(), source=policy.title)


def _same_concerns(*readings: Iterable[Finding]) -> Check:
    before, after = ({f.concern for f in findings if f.severity is not Severity.MINOR} for findings in readings)
    changes = [f"{'lost' if concern in before else 'gained'} {concern}" for concern in sorted(before ^ after)]
    return Check(not changes, ", ".join(changes))
