"""Reports as one HTML file that needs no script and nothing outside itself."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from smallprint.report import Finding, Passage, Practice, Report
from smallprint.sharing.frame import render
from smallprint.sharing.marked_text import MarkedText, Note
from smallprint.sharing.wording import options_found, tone

_ADDRESS = re.compile(r"(?P<scheme>https?://)(?:[^/?#]*@)?(?P<place>[^?#]*)(?P<query>\??)", re.IGNORECASE)


def report_html(reports: Sequence[Report], unread: Sequence[tuple[str, str]] = ()) -> str:
    """`unread` gives the source and the error of each input that has no report."""
    return render(
        "report.html",
        documents=[_Document(report, number) for number, report in enumerate(reports, 1)],
        unread=[(public_name(source), error) for source, error in unread],
    )


def public_name(source: str) -> str:
    """A file without its folders, or an address without the password and query that may hold a secret."""
    if address := _ADDRESS.match(source):
        return address["scheme"] + address["place"] + ("?…" if address["query"] else "")
    return "Standard input" if source == "-" else PureWindowsPath(source).name  # which knows both kinds of slash


class _Document:
    """A report, arranged for the template."""

    def __init__(self, report: Report, number: int) -> None:
        self.report = report
        self.id = f"d{number}"
        self.name = public_name(report.source)
        self.findings: defaultdict[str, list[Finding]] = defaultdict(list)
        for finding in sorted(report.findings, key=lambda finding: -finding.confidence):
            self.findings[finding.concern].append(finding)
        self._practices: defaultdict[tuple[str, bool], list[Practice]] = defaultdict(list)
        for practice in report.practices:
            self._practices[practice.practice, practice.performed].append(practice)
        self.options = options_found(report)
        self.text = MarkedText(report.text, self._marks())

    def evidence(self, name: str, performed: bool) -> list[Practice]:
        """The first clause of each paragraph that says so."""
        practices = reversed(self._practices[name, performed])
        return list({self.text.paragraph_at(practice.start): practice for practice in practices}.values())[::-1]

    def _marks(self) -> Iterator[tuple[Passage, Note]]:
        for concern in self.report.concerns:
            for finding in self.findings[concern.id]:
                yield finding, Note(tone(concern), concern.title, concern.id)
                if finding.way_out:
                    yield finding.way_out, Note("protection", "A way out", concern.id)
        for practice in self.report.practices:
            yield practice, Note("practice", practice.title, "label")
        for title, sentences in self.options.items():
            for sentence in sentences:
                yield sentence, Note("evidence", title, sentence.option)
        for criterion in self.report.statement.criteria if self.report.statement else ():
            for passage in criterion.evidence:
                yield passage, Note("minor", criterion.title, "criteria")
