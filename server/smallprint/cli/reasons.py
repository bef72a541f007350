"""Explanations as lines for the terminal. Page text only ever enters as `Text`, so it is never read as markup."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from smallprint.analysis.explanation import ERASURE, WEIGHTS, StrongestWords, StrongWord
from smallprint.cli.summary import Line, plain
from smallprint.report import Explanation, Report, Stance, WeightedPhrase
from smallprint.sharing.wording import printable, tone

_FOR, _AGAINST = "dark_orange", "deep_sky_blue1"  # told apart under every kind of colour blindness
_PALE = {_FOR: "navajo_white1", _AGAINST: "light_sky_blue1"}
_METHODS = {WEIGHTS: "exact weights of the linear model", ERASURE: "measured by erasing words for the encoder"}
_MODELS = {
    "screen": "Weights of the linear screen, which reads every clause first. The encoder, which has the last word on "
    "most findings, has no such list.",
    "practices": "Weights of the linear model that decides privacy practices.",
}
_BAR = 20
_LONGEST_NAME = 30
_MARGIN = Text("  ")

KEY = Line(
    Text.assemble(
        ("+ counts for", f"underline grey0 on {_FOR}"),
        "  ",
        ("- counts against", f"italic grey0 on {_AGAINST}"),
        ("  Weights are in log-odds.", "dim"),
    )
)


def risk_shares(report: Report) -> Iterator[Line]:
    if report.risk is None:
        return
    yield from _title("How the risk adds up")
    adding = sorted((concern for concern in report.concerns if concern.share > 0), key=lambda concern: -concern.share)
    for concern in adding:
        share = f"{concern.share:+.2f}" if concern.share >= 0.005 else "<0.01"
        bar = _bar(concern.share / adding[0].share, "█").ljust(_BAR)
        margin = Text.assemble(f"  {share} ", (bar, _FOR), " ")
        yield Line(Text.assemble(concern.title, (f" ({tone(concern)})", "dim")), margin)
    yield Line(Text(f"= {report.risk:.2f}", "bold"), Text(" "))
    others = [concern for concern in report.concerns if concern not in adding]
    for stance, remark in (
        (Stance.RISK, "Found, but adding nothing here"),
        (Stance.PROTECTION, "In your favour, and already allowed for"),
    ):
        if titles := [concern.title for concern in others if concern.stance is stance]:
            yield Line(Text.assemble((f"{remark}: ", "dim"), "; ".join(titles)), _MARGIN)


def reasons(explanation: Explanation, *, found: bool = True) -> Iterator[Line]:
    yield Line()
    yield Line(Text.assemble((explanation.title, "bold"), (f"  {explanation.label}", "dim")))
    outcome = "Confidence" if found else "Not found: confidence"
    yield Line(Text(f"{outcome} {explanation.confidence:.2f}; {_METHODS[explanation.method]}", "dim"), _MARGIN)
    yield Line(_painted(explanation), _MARGIN)
    yield from _bars(explanation.phrases) if explanation.phrases else [Line(Text("No word here counts."), _MARGIN)]


def strongest(words: StrongestWords) -> Iterator[Line]:
    yield Line(Text.assemble((words.title, "bold"), (f"  {words.label}", "dim")))
    yield Line(Text(_MODELS[words.model], "dim"))
    yield from _bars(words.words)


def labels(titles: Mapping[str, str]) -> Iterator[Line]:
    width = max(map(len, titles))
    return (Line(Text(title), Text(f"{label:<{width}}  ", "bold")) for label, title in titles.items())


def note(words: str) -> Iterator[Line]:
    yield Line()
    yield Line(Text(plain(words)))


def _title(title: str) -> Iterator[Line]:
    yield Line()
    yield Line(Text(title, "bold underline"))


def _painted(explanation: Explanation) -> Text:
    text = Text(printable(explanation.text))  # keeps the length, so the offsets hold
    for phrase in explanation.phrases:
        mark, colour = ("underline", _FOR) if phrase.weight > 0 else ("italic", _AGAINST)
        is_heavy = abs(phrase.weight) >= abs(explanation.phrases[0].weight) / 3
        text.stylize(f"{mark} grey0 on {colour if is_heavy else _PALE[colour]}", phrase.start, phrase.end)
    return Text.assemble("“", text, "”")


def _bars(phrases: Sequence[WeightedPhrase | StrongWord]) -> Iterator[Line]:
    names = [Text(plain(phrase.phrase)) for phrase in phrases]
    width = min(max((name.cell_len for name in names), default=0), _LONGEST_NAME)
    heaviest = max((abs(phrase.weight) for phrase in phrases), default=0) or 1
    for name, phrase in zip(names, phrases, strict=True):
        name.truncate(width, overflow="ellipsis", pad=True)
        block, colour = ("█", _FOR) if phrase.weight > 0 else ("░", _AGAINST)
        bar = Text(_bar(abs(phrase.weight) / heaviest, block), colour)
        yield Line(bar, Text.assemble("    ", name, f" {phrase.weight:+6.2f} "))


def _bar(share: float, block: str) -> str:
    return block * max(round(share * _BAR), 1)
