"""The one pipeline from a page to its report."""

import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, TypeVar

from msgspec import structs

from smallprint.analysis.findings import find
from smallprint.analysis.practices import PracticeReader
from smallprint.analysis.recognition import Recogniser, Recognition
from smallprint.analysis.statements.quality import why_no_statement
from smallprint.analysis.verdict import Evidence, Reading, VerdictConfig, check_choices, judge
from smallprint.bundle import bundled
from smallprint.inference.cache import CachedScorer
from smallprint.inference.cascade import Cascade
from smallprint.inference.folder import ModelFolder
from smallprint.inference.scorer import Scorer
from smallprint.reading import Document, Page, build_document
from smallprint.reading.clauses import split_clauses, wording
from smallprint.reading.document import Clause
from smallprint.report import (
    DEFAULT_THRESHOLD,
    Finding,
    Judgement,
    Kind,
    Override,
    Passage,
    Report,
    Statement,
    TopicClause,
    Verdict,
)

if TYPE_CHECKING:
    from smallprint.analysis.statements.reader import StatementReader

P = TypeVar("P", bound=Passage)

_NO_OVERRIDES: Mapping[str, Override] = MappingProxyType({})


class Scanner:
    """Holds the loaded models. One scanner can serve many threads."""

    def __init__(self, models: Path | None = None) -> None:
        models = models or bundled("models")
        concerns, kind = ModelFolder(models / "concerns"), ModelFolder(models / "kind")
        self.config = concerns.config(VerdictConfig)
        self.scorer: Scorer = CachedScorer(Cascade(concerns))
        # Its data is non-commercial, so its folder may have been removed.
        practices = ModelFolder(models / "practices")
        self.practices = PracticeReader(practices) if practices.path.exists() else None
        self.model = concerns.fingerprint()[:8] + kind.fingerprint()[:4]
        self.model += practices.fingerprint()[:4] if self.practices else ""
        self._recogniser = Recogniser(kind)
        self._models = models
        self._statements: StatementReader | None = None
        self._loading = threading.Lock()

    def scan(
        self,
        page: Page,
        *,
        source: str,
        threshold: float = DEFAULT_THRESHOLD,
        overrides: Mapping[str, Override] = _NO_OVERRIDES,
        clauses: bool = False,
        as_statement: bool = False,
    ) -> Report:
        """With `as_statement`, a document that is no modern slavery statement is refused instead of judged as terms."""
        check_choices(threshold, list(overrides))
        document = build_document(page)
        recognition = self._recogniser.recognise(page, document)
        if as_statement or recognition.kind is Kind.MODERN_SLAVERY:
            return self._statement_report(page, document, recognition, source, threshold)
        split = [] if recognition.reason else split_clauses(document)
        with ThreadPoolExecutor(1) as beside:  # the encoder leaves Python free to read the practices
            reading_practices = beside.submit(lambda: self.practices.read(document, split) if self.practices else [])
            findings = findings_in(split, self.scorer, self.config.thresholds)
        practices = reading_practices.result()
        reading = Reading(Verdict.CANNOT_TELL, recognition.reason) if recognition.reason else reading_of(findings)
        judgement = self.judge([reading], threshold=threshold, overrides=overrides)
        return structs.replace(
            self._report(judgement, document, recognition, source),
            findings=tuple(_placed_finding(finding, document) for finding in findings),
            clauses=self._by_topic(document, split) if clauses else (),
            practices=tuple(_placed(practice, document) for practice in practices),
            privacy_label=self.practices.label(practices) if self.practices else (),
        )

    def judge(
        self,
        readings: Sequence[Reading],
        *,
        threshold: float = DEFAULT_THRESHOLD,
        overrides: Mapping[str, Override] = _NO_OVERRIDES,
    ) -> Judgement:
        return judge(readings, self.config, threshold, overrides)

    def findings(self, document: Document) -> tuple[Finding, ...]:
        """What the clauses say, whatever kind of document they are in."""
        return findings_in(split_clauses(document), self.scorer, self.config.thresholds)

    def confidences(self, document: Document) -> list[dict[str, float]]:
        """Each clause's confidence in every label, before any threshold."""
        rows = self.scorer.confidences(_wordings(split_clauses(document)))
        return [dict(zip(self.scorer.labels, row, strict=True)) for row in rows.tolist()]

    def _report(self, judgement: Judgement, document: Document, recognition: Recognition, source: str) -> Report:
        return Report(
            **structs.asdict(judgement),
            source=source,
            kind=recognition.kind,
            language=recognition.language,
            what_was_read=recognition.what_was_read,
            is_hub=recognition.is_hub,
            model=self.model,
            text=document.text,
        )

    def _statement_report(
        self, page: Page, document: Document, recognition: Recognition, source: str, threshold: float
    ) -> Report:
        def unjudged(reason: str | None) -> Report:
            judgement = self.judge([Reading(Verdict.CANNOT_TELL, reason)], threshold=threshold)
            return self._report(judgement, document, recognition, source)

        if recognition.kind is not Kind.MODERN_SLAVERY:
            problem = why_no_statement(page, document, recognition.unread)
            return structs.replace(unjudged(problem), statement=Statement(options=(), problems=(problem,)))
        reading = self._statement_reader().read(page, document, recognition.unread)
        return structs.replace(unjudged(recognition.reason), **reading._asdict())

    def _statement_reader(self) -> "StatementReader":
        """Loaded on first use, so that a scan of terms does not pay for it."""
        from smallprint.analysis.statements.reader import StatementReader

        with self._loading:
            self._statements = self._statements or StatementReader(self._models)
            return self._statements

    def _by_topic(self, document: Document, clauses: Sequence[Clause]) -> tuple[TopicClause, ...]:
        return tuple(
            _placed(TopicClause(start=c.start, end=c.end, quote=c.text, topic=topic, rating=rating), document)
            for c, (topic, rating) in zip(clauses, self.scorer.subjects(_wordings(clauses)), strict=True)
        )


def findings_in(clauses: Sequence[Clause], scorer: Scorer, thresholds: Mapping[str, float]) -> tuple[Finding, ...]:
    return tuple(find(clauses, scorer.confidences(_wordings(clauses)), scorer.labels, thresholds))


def reading_of(findings: Sequence[Finding]) -> Reading:
    """A document that was read in full, ready to be judged."""
    return Reading(
        Verdict.GOOD_TO_GO, None, tuple(Evidence(f.concern, f.confidence, f.quote, f.way_out) for f in findings)
    )


def _wordings(clauses: Sequence[Clause]) -> list[str]:
    return [wording(clause.text, clause.lead_in) for clause in clauses]


def _placed(passage: P, document: Document) -> P:
    return structs.replace(passage, places=document.places(passage.start, passage.end))


def _placed_finding(finding: Finding, document: Document) -> Finding:
    return structs.replace(_placed(finding, document), way_out=finding.way_out and _placed(finding.way_out, document))
