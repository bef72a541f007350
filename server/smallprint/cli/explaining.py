"""What `smallprint explain` chooses to explain, for each thing that it can be asked."""

from collections.abc import Iterable, Sequence
from itertools import chain

import click
import msgspec

from smallprint.analysis import Scanner
from smallprint.analysis.explanation import check_label, checked_wording, explain, strongest_words, titles
from smallprint.analysis.scanner import findings_in
from smallprint.cli import reasons, summary
from smallprint.cli.inputs import Failure, Options, scan_input
from smallprint.cli.output import Terminal, echo_json
from smallprint.errors import InputError
from smallprint.reading.document import Clause, Document, Paragraph
from smallprint.report import Explanation, Finding, Practice, Report, Severity, Stance, Verdict

Found = Finding | Practice

_VERDICT_FIELDS = ("source", "verdict", "reason", "risk", "threshold", "summary", "concerns")


class Unexplained(msgspec.Struct, frozen=True):
    label: str
    error: str


class Explainer:
    def __init__(self, scanner: Scanner, *, as_json: bool) -> None:
        self._scanner = scanner
        self._as_json = as_json
        self._print = Terminal().print_lines

    def document(self, source: str, label: str | None, threshold: float, *, everything: bool) -> None:
        if label is not None:
            check_label(self._scanner, label)
        report = scan_input(self._scanner, source, Options(None, threshold, clauses=False))
        if isinstance(report, Failure):
            if self._as_json:
                echo_json(report)
            raise InputError(summary.plain(f"{report.source}: {report.error}"))
        found = [item for item in _in_order(report) if label in (None, _label_of(item))]
        if self._as_json:
            verdict = {name: getattr(report, name) for name in _VERDICT_FIELDS}
            echo_json(verdict | {"explanations": [self._explain(item) for item in found]})
            return

        shown = found if everything or label else _surest_of_each(found)
        self._print(chain(summary.heading(report), reasons.risk_shares(report)))
        self._print_each(shown)
        if len(shown) < len(found):
            self._print(reasons.note(f"{len(shown)} of {len(found)} findings shown. --all or --label shows the rest."))
        elif report.statement:
            self._print(reasons.note("A statement has no word weights. `smallprint scan --all` quotes its evidence."))
        elif label and not found and report.verdict is not Verdict.CANNOT_TELL:
            self._print(reasons.note(f"No clause was found for {label}. --clause with --label shows why, for one."))
        self._print([summary.Line(), summary.NOT_LEGAL_ADVICE])

    def clause(self, text: str, label: str | None) -> None:
        text = checked_wording(text, "")
        found = [_label_of(item) for item in self._found_in(text)]
        labels = dict.fromkeys(found) if label is None else [label]
        explanations = [explain(self._scanner, text, name) for name in labels]
        if self._as_json:
            echo_json({"found": list(dict.fromkeys(found)), "explanations": explanations})
        elif explanations:
            each = (reasons.reasons(explanation, found=explanation.label in found) for explanation in explanations)
            self._print(chain([reasons.KEY], *each))
        else:
            click.echo("No concern or practice was found in this clause. --label shows why not, for one of them.")

    def strongest(self, label: str, count: int) -> None:
        words = strongest_words(self._scanner, label, count)
        self._answer(words, reasons.strongest(words))

    def labels(self) -> None:
        known = titles(self._scanner)
        self._answer(known, reasons.labels(known))

    def _found_in(self, text: str) -> list[Found]:
        """Reads the text as one clause, unsplit, as `explain` will."""
        scanner, clauses = self._scanner, [Clause(text, 0, len(text))]
        practices = scanner.practices.read(Document(text, (Paragraph(text, 0),)), clauses) if scanner.practices else []
        return [*findings_in(clauses, scanner.scorer, scanner.config.thresholds), *practices]

    def _answer(self, data: object, lines: Iterable[summary.Line]) -> None:
        if self._as_json:
            echo_json(data)
        else:
            self._print(lines)

    def _print_each(self, found: Sequence[Found]) -> None:
        """One at a time, since a long policy takes some seconds."""
        if found:
            self._print([summary.Line(), reasons.KEY])
        for item in found:
            outcome = self._explain(item)
            if isinstance(outcome, Explanation):
                self._print(reasons.reasons(outcome))
            else:
                self._print(reasons.note(f"{item.title}: {outcome.error}"))

    def _explain(self, item: Found) -> Explanation | Unexplained:
        try:
            return explain(self._scanner, item.quote, _label_of(item), item.lead_in)
        except InputError as error:  # one endless clause must not cost the others
            return Unexplained(_label_of(item), str(error))


def _in_order(report: Report) -> list[Found]:
    """Concerns as the report ranks them, then practices; the surest clause of each first."""
    labels = [*(concern.id for concern in report.concerns), *sorted({item.practice for item in report.practices})]
    found: list[Found] = [*report.findings, *report.practices]
    return sorted(found, key=lambda item: (labels.index(_label_of(item)), -item.confidence))


def _surest_of_each(found: Iterable[Found]) -> list[Found]:
    """Minor risks stay folded, as in a scan."""
    surest: dict[str, Found] = {}
    for item in found:
        if not (isinstance(item, Finding) and (item.stance, item.severity) == (Stance.RISK, Severity.MINOR)):
            surest.setdefault(item.title, item)
    return list(surest.values())


def _label_of(item: Found) -> str:
    return item.concern if isinstance(item, Finding) else item.practice
