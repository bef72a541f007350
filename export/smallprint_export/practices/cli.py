"""`smallprint-export compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from smallprint_export.practices.comparison import Result

_HEADER = (
    "| Features | Classifier | Tuned micro / macro F1 | Test micro / macro F1 "
    "| ms a policy | MB | Reversed: top / random |\n|---|---|--:|--:|--:|--:|--:|"
)


@click.command("compare")
@click.option(
    "--data", type=click.Path(exists=True, file_okay=False, path_type=Path), required=True, help="The corpora."
)
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), default="comparison.png", show_default=True)
@click.option("--base", help="The encoder that gives the embeddings.  [default: all-MiniLM-L6-v2]")
def command(data: Path, plot: Path, base: str | None) -> None:
    """Compare classifiers and features on APP-350, as a Markdown table and a plot."""
    from smallprint_export.corpora.app350 import policies
    from smallprint_export.practices.comparison import Comparison
    from smallprint_export.practices.representations import representations
    from smallprint_export.training.network import BASE

    comparison, results = Comparison(policies(data)), []
    click.echo(_HEADER)
    for name, make in representations(data, base or BASE).items():
        for result in comparison.of(name, make()):
            results.append(result)
            click.echo(_row(result))
    best = max(results, key=lambda result: sum(result.tuned))
    click.echo(f"\nBest in cross-validation: {best.classifier} on {best.representation}.")
    _save_plot(results, plot)


def _row(result: "Result") -> str:
    tuned, test = (f"{micro:.3f} / {macro:.3f}" for micro, macro in (result.tuned, result.test))
    return (
        f"| {result.representation} | {result.classifier} | {tuned} | {test} | {result.milliseconds:.0f} "
        f"| {result.megabytes:.1f} | {result.reversed_by_top:.0%} / {result.reversed_by_chance:.0%} |"
    )


def _save_plot(results: Sequence["Result"], file: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

    colours = {name: f"C{n}" for n, name in enumerate(dict.fromkeys(result.representation for result in results))}
    markers = dict(zip(dict.fromkeys(result.classifier for result in results), "osD^vPX", strict=True))
    figure = Figure(figsize=(12, 4.5), layout="constrained")
    time, size, faithfulness = figure.subplots(1, 3, sharey=True)
    time.set(xlabel="Milliseconds a policy", xscale="log", ylabel="Cross-validated macro-F1")
    size.set(xlabel="Megabytes", xscale="log")
    faithfulness.set(xlabel="Decisions reversed without the top three words")
    for result in results:
        for axes, x in ((time, result.milliseconds), (size, result.megabytes), (faithfulness, result.reversed_by_top)):
            axes.plot(x, result.tuned[1], markers[result.classifier], color=colours[result.representation])
    keys = [Line2D([], [], color=colour, linewidth=6, label=name) for name, colour in colours.items()]
    keys += [Line2D([], [], color="grey", marker=marker, linestyle="", label=name) for name, marker in markers.items()]
    figure.legend(handles=keys, loc="outside right center")
    figure.savefig(file, dpi=90)
