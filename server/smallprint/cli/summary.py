"""A report as lines for the terminal. Page text only ever enters as `Text`, so it is never read as markup."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rich.text import Text

from smallprint.report import ConcernShare, Finding, Option, Report, Severity, Stance, Statement, Verdict
from smallprint.sharing import wording


@dataclass(frozen=True)
class Line:
    """`text` wraps to the right of `margin`."""

    text: Text = field(default_factory=Text)
    margin: Text = field(default_factory=Text)


NOT_LEGAL_ADVICE = Line(Text(wording.NOT_LEGAL_ADVICE, "dim"))

_VERDICTS = {
    Verdict.GOOD_TO_GO: "bold bright_white on dark_green",
    Verdict.WARNING: "bold bright_white on red3",
    Verdict.CANNOT_TELL: "bold grey0 on gold1",
}
_STATEMENT = "bold bright_white on dark_blue"
_SEVERITIES = {Severity.SEVERE: "bold red", Severity.SERIOUS: "bold yellow", Severity.MINOR: "bold"}
_STANCES = {Stance.RISK: "bold red", Stance.PROTECTION: "bold green", None: "dim"}
_RATINGS = {"good": Text("  + ", "bold green"), "neutral": Text("  - ", "dim"), "risky": Text("  ! ", "bold red")}
_QUOTE_LENGTH = 360
_LEAD_IN_LENGTH = 140
_INDENT = 11
_QUOTES_PER_OPTION = 2


def describe(report: Report, *, everything: bool) -> Iterator[Line]:
    yield from heading(report)
    if report.statement:
        yield from _statement(report, report.statement, everything)
        yield from _topics(report)
        return

    findings: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(report.findings, key=lambda finding: -finding.confidence):
        findings[finding.concern].append(finding)

    if report.verdict is not Verdict.CANNOT_TELL:
        yield from _section("At a glance", list(_answers(report, findings, everything)))

    risks = [concern for concern in report.concerns if concern.stance is Stance.RISK]
    minor = [] if everything else [concern for concern in risks if concern.severity is Severity.MINOR]
    quoted = {answer.quote for answer in report.answers if answer.quote and not everything}
    rows = [
        line
        for concern in risks
        if concern not in minor
        for line in _concern(concern, findings[concern.id], quoted, everything)
    ]
    if minor:
        titles = Text.assemble(_titles(minor), (" (--all shows the clauses)", "dim"))
        rows.append(Line(titles, _label(f"{len(minor)} minor", _SEVERITIES[Severity.MINOR])))
    yield from _section("Concerns, worst first", rows)

    protections = [concern for concern in report.concerns if concern.stance is Stance.PROTECTION]
    yield from _section("In your favour", list(_protections(protections, findings, everything)))
    yield from _section("Privacy label", list(_privacy_label(report, everything)))
    yield from _topics(report)


def one_line(report: Report) -> Text:
    word, style = wording.verdict_word(report), _style(report)
    risk = "    " if report.risk is None else f"{report.risk:.2f}"
    why = (f"  {plain(wording.why(report))}", "dim")
    return Text.assemble((f"{word:<10}", style), " ", risk, "  ", plain(report.source), why)


def failure(source: str, error: str) -> Text:
    return Text.assemble(("Error: ", "bold red"), (plain(source), "bold"), ": ", plain(error))


def tally(verdicts: Counter[Verdict], failures: int, statements: int) -> Line:
    judged = verdicts - Counter({Verdict.CANNOT_TELL: statements})
    counts = [f"{judged[verdict]} {word}" for verdict, word in wording.VERDICTS.items() if judged[verdict]]
    if statements:
        counts.append(f"{statements} modern slavery statement{'s' if statements > 1 else ''}")
    if failures:
        counts.append(f"{failures} could not be read")
    return Line(Text(f"{verdicts.total() + failures} inputs: {', '.join(counts)}", "bold"))


def banner(report: Report) -> Iterator[Line]:
    word, style = wording.headline(report), _style(report)
    risk = "" if report.risk is None else f"  risk {report.risk:.2f}, warns at {report.threshold:g}"
    yield Line(Text.assemble((f" {word} ", style), (risk, "dim")))
    yield Line(Text(plain(wording.why(report))))


def heading(report: Report) -> Iterator[Line]:
    yield Line(Text(source_name(report.source), "bold"))
    yield from banner(report)
    was_read = report.statement.options if report.statement else report.verdict is not Verdict.CANNOT_TELL
    if report.what_was_read and was_read:
        yield Line(Text(f"Read: {plain(report.what_was_read)}", "dim"))


def _style(report: Report) -> str:
    return _STATEMENT if report.statement else _VERDICTS[report.verdict]


def _statement(report: Report, statement: Statement, everything: bool) -> Iterator[Line]:
    unsaid = (problem for problem in statement.problems if problem not in wording.why(report))
    problems = [Line(Text(plain(problem)), _RATINGS["risky"]) for problem in unsaid]
    yield from _section("Problems with the text", problems)
    yield from _section("How they watch their suppliers", list(_options(report, statement, everything)))
    yield from _section("Reporting criteria", list(_criteria(statement, everything)))


def _options(report: Report, statement: Statement, everything: bool) -> Iterator[Line]:
    if Option.NO in statement.options:
        yield _indented(Text(wording.NONE_FOUND), 2)
    for title, sentences in wording.options_found(report).items():
        shown = sentences if everything else sentences[:_QUOTES_PER_OPTION]
        more = f"  ({len(sentences)} sentences; --all shows them)" if len(shown) < len(sentences) else ""
        yield _indented(Text.assemble((title, "bold"), (more, "dim")), 2)
        for sentence in shown:
            yield _indented(_quote(sentence.quote, sentence.lead_in, whole=everything), 4)
        yield Line()
    if statement.options:
        yield _indented(Text(wording.MODEL_LABELLED, "dim"), 2)


def _criteria(statement: Statement, everything: bool) -> Iterator[Line]:
    for criterion in statement.criteria:
        word, style = ("Covered", "bold") if criterion.evidence else ("Not found", "dim")
        yield Line(Text(criterion.title), Text(f"  {word:<{_INDENT}}", style))
        for passage in criterion.evidence if everything else ():
            yield _indented(_quote(passage.quote, whole=True), _INDENT + 2)
    if any(criterion.evidence for criterion in statement.criteria):
        yield _indented(Text(wording.COVERED + ("" if everything else " --all shows the sentences."), "dim"), 2)


def _answers(report: Report, findings: dict[str, list[Finding]], everything: bool) -> Iterator[Line]:
    width = max((len(answer.question) for answer in report.answers), default=0)
    for answer in report.answers:
        reply = (answer.wording, _STANCES[answer.stance])
        yield _indented(Text.assemble(f"{answer.question:<{width}}  ", reply), 2)
        quoted = (finding for finding in findings.get(answer.concern or "", ()) if finding.quote == answer.quote)
        if finding := next(quoted, None):
            yield _indented(_quote(finding.quote, finding.lead_in, whole=everything), 4)


def _concern(concern: ConcernShare, findings: Sequence[Finding], quoted: set[str], everything: bool) -> Iterator[Line]:
    facts = [concern.how_common] if concern.how_common else []
    if len(findings) > 1:
        facts.append(f"{len(findings)} clauses here")
    title = Text.assemble((concern.title, "bold"), (f"  ({'; '.join(facts)})" if facts else "", "dim"))
    yield Line(title, _label(concern.severity.capitalize(), _SEVERITIES[concern.severity]))
    yield _indented(Text(concern.explanation))
    for finding in findings if everything else findings[:1]:
        if finding.quote in quoted:
            yield _indented(Text("Quoted above.", "dim"))
        else:
            yield _indented(_quote(finding.quote, finding.lead_in, whole=everything))
    if way_out := next((finding.way_out for finding in findings if finding.way_out), None):
        yield _indented(Text.assemble(("Way out: ", "green"), _quote(way_out.quote, whole=everything)))
    yield Line()


def _protections(
    protections: Sequence[ConcernShare], findings: dict[str, list[Finding]], everything: bool
) -> Iterator[Line]:
    for protection in protections:
        yield Line(Text(protection.title), Text("  + ", "bold green"))
        if everything:
            for finding in findings[protection.id]:
                yield _indented(_quote(finding.quote, finding.lead_in, whole=True), 4)


def _privacy_label(report: Report, everything: bool) -> Iterator[Line]:
    for name, kinds in wording.label_lists(report).items():
        if kinds:
            yield _indented(Text(name, "bold"), 2)
            yield _indented(Text("; ".join(kinds)), 4)
    if not report.privacy_label:
        return
    hint = "" if everything else " (--all shows the clauses)"
    yield _indented(Text(f"Anything else is not stated, which is not a no{hint}.", "dim"), 2)
    if everything:
        titles: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for practice in report.practices:
            titles[practice.quote, practice.lead_in].append(practice.title)
        for (quote, lead_in), said in titles.items():
            yield Line(Text("; ".join(dict.fromkeys(said))), _RATINGS["neutral"])
            yield _indented(_quote(quote, lead_in, whole=True), 4)


def _topics(report: Report) -> Iterator[Line]:
    topics: defaultdict[str, list[Line]] = defaultdict(list)
    for clause in report.clauses:
        topics[clause.topic].append(Line(Text(plain(clause.quote)), _RATINGS[clause.rating]))
    for topic, lines in topics.items():
        yield from _section(f"{topic} ({len(lines)})", lines)


def _section(title: str, lines: list[Line]) -> Iterator[Line]:
    if lines:
        yield Line()
        yield Line(Text(title, "bold underline"))
        yield from lines if lines[-1].text else lines[:-1]


def _titles(concerns: Sequence[ConcernShare]) -> str:
    return "; ".join(concern.title for concern in concerns)


def _label(word: str, style: str) -> Text:
    return Text(f"  {word} ".ljust(_INDENT), style)


def _indented(text: Text, columns: int = _INDENT) -> Line:
    return Line(text, Text(" " * columns))


def _quote(quote: str, lead_in: str = "", *, whole: bool) -> Text:
    quote, lead_in = plain(quote), plain(lead_in)
    if not whole:
        quote, lead_in = _shorten(quote, _QUOTE_LENGTH), _shorten(lead_in, _LEAD_IN_LENGTH)
    return Text(f"“{lead_in} … {quote}”" if lead_in else f"“{quote}”", "italic cyan")


def _shorten(text: str, length: int) -> str:
    """Drops the middle: a long clause opens with who is bound, and often ends with to what."""
    if len(text) <= length:
        return text
    kept = length * 2 // 5
    return f"{text[:kept].rsplit(' ', 1)[0]} […] {text[-kept:].split(' ', 1)[-1]}"


def source_name(source: str) -> str:
    return "standard input" if source == "-" else plain(source)


def plain(text: str) -> str:
    return " ".join(wording.printable(text).split())
