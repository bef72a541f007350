"""Writes a comparison. Page text only ever enters the terminal as `Text`, so it is never read as markup."""

import re
from collections.abc import Iterator
from typing import TextIO

import click
from rich.text import Text

from smallprint.cli.inputs import Failure
from smallprint.cli.output import Terminal, complain, echo_json
from smallprint.cli.summary import NOT_LEGAL_ADVICE, Line, plain, source_name
from smallprint.comparison import Change, Comparison, Effect
from smallprint.report import Stance
from smallprint.sharing.change_wording import Quotation, Telling
from smallprint.sharing.wording import printable
from smallprint.sides import SideError

_MOST_NEUTRAL = 10
_EFFECTS = {Effect.WORSE: "bold red", Effect.BETTER: "bold green", Effect.NEUTRAL: "bold"}
_PHRASES = ("sky_blue1", "khaki1", "plum1", "dark_slate_gray2", "light_salmon1", "pink1")  # as in changes.css
_KEY = "[1: Brackets] show where the meanings part. A number pairs a phrase with its counterpart, if it has one."


def write(comparison: Comparison, form: str, stream: TextIO) -> None:
    if form == "json":
        echo_json(comparison, stream)
    else:
        from smallprint.sharing.html_changes import changes_html

        click.echo(changes_html(comparison), stream, nl=False)


def refuse(source: str, error: SideError, *, as_json: bool) -> None:
    source = click.format_filename(source)
    if as_json:
        echo_json({"source": source, "side": error.side, "error": error.reason})
    else:
        complain(Failure(source, error.reason))


def show(comparison: Comparison, *, everything: bool) -> None:
    lines = _describe(Telling(comparison), everything)
    Terminal().print_lines(lines)


def _describe(telling: Telling, everything: bool) -> Iterator[Line]:
    width = max(len(word) for word in (*telling.words.sides, *Effect)) + 2
    for label, version in telling.versions:
        name = source_name(version.source)
        yield Line(Text(name), Text(label.ljust(width), "dim"))
    yield Line()
    style = _EFFECTS[telling.groups[0].effect if telling.groups else Effect.NEUTRAL]
    summary = [Line(Text(plain(telling.comparison.summary), style)), *(Line(Text(line)) for line in telling.gist())]
    yield from summary
    if not telling.groups:
        yield Line(Text(telling.words.nothing, "dim"))
    if telling.has_phrases:
        yield Line(Text(_KEY, "dim"))
    for group in telling.groups:
        yield Line()
        yield Line(Text(group.heading, "bold underline"))
        if group.caveat:
            yield Line(Text(group.caveat, "dim"))
        shown = group.changes if everything or group.effect is not Effect.NEUTRAL else group.changes[:_MOST_NEUTRAL]
        for change in shown:
            yield Line()
            yield from _change(telling, change, width)
        if left := len(group.changes) - len(shown):
            yield Line()
            yield Line(Text(f"… and {left:,} more (--all shows them)"), Text("  "))
    yield Line()
    if len(telling.comparison.changes) > 3:  # the first has scrolled out of sight
        yield from summary
    yield NOT_LEGAL_ADVICE


def _change(telling: Telling, change: Change, width: int) -> Iterator[Line]:
    def margin(word: str = "", style: str = "") -> Text:
        return Text(f"  {word.ljust(width)}", style)

    yield Line(Text(telling.words.kinds[change.kind], "bold"), margin(change.effect.upper(), _EFFECTS[change.effect]))
    for way, effect, concern in telling.concerns(change):
        severity = f" ({concern.severity})" if concern.stance is Stance.RISK else ""
        yield Line(Text.assemble((f"{way}: ", _EFFECTS[effect]), (concern.title, "bold"), severity), margin())
    for note in change.notes:
        yield Line(Text(plain(note)), margin())
    for quotation in telling.quotations(change):
        if quotation.runs:
            yield Line(_quote(quotation), margin(quotation.label, "dim"))


def _quote(quotation: Quotation) -> Text:
    text = Text("“")
    if quotation.lead_in:
        text.append(f"{plain(quotation.lead_in)} … ", "dim")
    for run, number in quotation.runs:
        words = re.sub(r"\s+", " ", printable(run))  # `plain` would strip the spaces between runs
        if number:
            text.append(f"[{number}: {words}]", f"grey0 on {_PHRASES[(number - 1) % len(_PHRASES)]}")
        else:
            text.append(words)
    return text.append("”")
