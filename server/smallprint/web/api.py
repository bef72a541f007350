"""What each route of the API does. Its annotations decode its body and, with its docstring, describe it in OpenAPI."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import msgspec

from smallprint.analysis import DEFAULT_THRESHOLD, Scanner
from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.changes import Comparer
from smallprint.analysis.explanation import explain
from smallprint.comparison import Comparison
from smallprint.reading import Page
from smallprint.reading.addresses import AddressPolicy
from smallprint.reading.urls import download
from smallprint.report import Explanation, Judgement, Report
from smallprint.sharing.html_changes import changes_html
from smallprint.sharing.html_report import report_html
from smallprint.sharing.wikirate import ImportRow, check_address, import_row, subject_of
from smallprint.sides import blaming
from smallprint.version import VERSION
from smallprint.web import API_VERSION
from smallprint.web.lanes import Lanes
from smallprint.web.messages import (
    DiffRequest,
    ExplainRequest,
    GivenDocument,
    ScanRequest,
    VerdictRequest,
    WikiRateRequest,
)
from smallprint.web.recent import RecentReports
from smallprint.web.replies import Health, KnownConcern, KnownConcerns, SavedFile
from smallprint.web.returned import check_comparison, check_report


class Api:
    def __init__(self, scanner: Scanner, lanes: Lanes, admits: AddressPolicy, models: Path | None) -> None:
        self._scanner, self._lanes, self._admits = scanner, lanes, admits
        self._comparer = Comparer(scanner, models)
        self._recent = RecentReports()

    def routes(self) -> dict[str, Callable[..., object]]:
        """One that takes `asked` is a POST, and any other a GET."""
        return {
            "/v1/health": self.health,
            "/v1/concerns": self.concerns,
            "/v1/scan": self.scan,
            "/v1/wikirate": self.wikirate,
            "/v1/verdict": self.verdict,
            "/v1/explain": self.explain,
            "/v1/report.html": self.saved_report,
            "/v1/diff": self.diff,
            "/v1/diff.html": self.saved_changes,
        }

    def health(self) -> Health:
        """The versions of the daemon, its API and its models."""
        return Health("smallprint", VERSION, API_VERSION, self._scanner.model, DEFAULT_THRESHOLD)

    def concerns(self) -> KnownConcerns:
        """The catalogue of concerns."""
        known = CATALOGUE.concerns.values()
        return KnownConcerns(tuple(msgspec.convert(concern, KnownConcern, from_attributes=True) for concern in known))

    def scan(self, asked: ScanRequest) -> Report:
        """A report on one document."""
        if asked.url is not None:
            return self._report_on(asked)  # not remembered: the same address may hold other terms next time
        digest = hashlib.sha256(msgspec.json.encode(asked)).digest()
        return self._recent.get(digest) or self._recent.remember(digest, self._report_on(asked))

    def wikirate(self, asked: WikiRateRequest) -> ImportRow:
        """A modern slavery statement's answer, as a row of WikiRate's import file."""
        address = asked.url or asked.name or ""
        subject = subject_of(asked.company, str(asked.year), source=asked.source or "", address=address)
        check_address(asked.url or "")
        page = self._read(asked)
        with self._lanes.for_scanning(_characters(page)).turn():
            return import_row(subject, self._scanner.scan(page, source=subject.source, as_statement=True))

    def verdict(self, asked: VerdictRequest) -> Judgement:
        """One verdict on several reports, with no new inference."""
        readings = [report.reading() for report in asked.reports]
        return self._scanner.judge(readings, threshold=asked.threshold, overrides=asked.overrides)

    def explain(self, asked: ExplainRequest) -> Explanation:
        """The words that count for and against one finding or practice."""
        with self._lanes.short.turn():  # a long clause is refused
            return explain(self._scanner, asked.quote, asked.label, asked.lead_in)

    def saved_report(self, asked: Report) -> SavedFile:
        """The report that was sent, as one self-contained HTML file."""
        with self._lanes.for_bytes(len(msgspec.json.encode(asked))).turn():
            check_report(asked)
            return SavedFile("smallprint-report.html", report_html([asked]))

    def diff(self, asked: DiffRequest) -> Comparison:
        """What changed in meaning between two documents."""
        with blaming("before"):
            before = self._read(asked.before)
        with blaming("after"):
            after = self._read(asked.after)
        sources = (asked.before.source_name(), asked.after.source_name())
        with self._lanes.for_comparing(_characters(before) + _characters(after)).turn():
            return self._comparer.compare(before, after, sources=sources)

    def saved_changes(self, asked: Comparison) -> SavedFile:
        """The comparison that was sent, as one self-contained HTML file."""
        with self._lanes.for_bytes(len(msgspec.json.encode(asked))).turn():
            check_comparison(asked)
            return SavedFile("smallprint-changes.html", changes_html(asked))

    def _report_on(self, asked: ScanRequest) -> Report:
        page = self._read(asked)
        with self._lanes.for_scanning(_characters(page)).turn():
            return self._scanner.scan(
                page,
                source=asked.source_name(),
                threshold=asked.threshold,
                overrides=asked.overrides,
                clauses=asked.clauses,
                as_statement=asked.as_statement,
            )

    def _read(self, given: GivenDocument) -> Page:
        if given.url is None:
            with self._lanes.for_reading(given.content()).turn():
                return given.read()
        with self._lanes.fetching.turn():
            fetched = download(given.url, self._admits)
        with self._lanes.for_reading(fetched.data).turn():
            return fetched.read()


def _characters(page: Page) -> int:
    return sum(len(block.text) for block in page.blocks)
