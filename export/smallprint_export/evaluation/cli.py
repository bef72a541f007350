"""`smallprint-export evaluate`."""

from pathlib import Path

import click

from smallprint.bundle import bundled
from smallprint_export.examples import FOLDER

_EXISTING = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("evaluate")
@click.option("--data", type=_EXISTING, required=True, help="The corpora.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option("--models", type=_EXISTING, default=bundled("models"), help="[default: the shipped models]")
@click.option(
    "--examples", type=_EXISTING, default=FOLDER, help="Our labelled examples.  [default: the committed ones]"
)
@click.option("--plots", type=click.Path(file_okay=False, path_type=Path), help="Write the plots into this folder.")
def command(data: Path, split: str, models: Path, examples: Path, plots: Path | None) -> None:
    """Print the accuracy of the shipped pipeline, with 95% intervals."""
    from smallprint.analysis import Scanner
    from smallprint.analysis.catalogue import CATALOGUE
    from smallprint_export.divergence.evaluation import divergence_figures
    from smallprint_export.evaluation import clauses, services
    from smallprint_export.evaluation.plots import save_plots
    from smallprint_export.kind import evaluate_kind
    from smallprint_export.practices.evaluation import practice_figures
    from smallprint_export.statements.evaluation import statement_lines

    scanner = Scanner(models)
    topics = clauses.topic_results(scanner, data, split)
    outcomes = services.service_outcomes(scanner, data, split)
    for figure in (*clauses.unfair_figures(scanner, data, split), *topics.figures, *services.service_figures(outcomes)):
        click.echo(figure)
    if split == "test":
        for figure in clauses.pair_figures(scanner, examples):
            click.echo(figure)
        for name, value in evaluate_kind(data, models).items():
            click.echo(f"Page kind, {name}: {value:.3f}")
        for figure in practice_figures(scanner.practices, data) if scanner.practices else ():
            click.echo(figure)
        for figure in divergence_figures(models) if (models / "divergence").exists() else ():
            click.echo(figure)
        for line in statement_lines(scanner, models, data):
            click.echo(line)
    concerns = clauses.concern_results(scanner, data, examples, split)
    click.echo("\n| Concern | Clauses right | Clauses found | Pages right | Pages found |\n|---|--:|--:|--:|--:|")
    for name in CATALOGUE.concerns:
        click.echo(f"| {name} | {concerns.scores(name)} | {concerns.page_scores(name)} |")
    if plots:
        save_plots(plots, outcomes, concerns, topics)
