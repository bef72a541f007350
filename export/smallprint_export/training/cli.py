"""`smallprint-export train`: from corpora to the shipped models."""

import shutil
from collections.abc import Callable
from pathlib import Path

import click

from smallprint.bundle import bundled
from smallprint.errors import ModelError
from smallprint_export.examples import FOLDER

_FOLDER = click.Path(file_okay=False, path_type=Path)
_EXISTING = click.Path(exists=True, file_okay=False, path_type=Path)
_MODELS = ("concerns", "kind", "practices", "divergence", "translation", "statements")  # divergence builds on concerns
_NOISE = 0.005  # a failure rate may rise this much before it counts as worse


@click.command("train")
@click.option("--data", type=_EXISTING, required=True, help="The corpora.")
@click.option(
    "--run", type=_FOLDER, default=Path("runs/latest"), show_default=True, help="Checkpoints; reuse it to resume."
)
@click.option(
    "--models", type=_FOLDER, default=bundled("models"), help="Where the result goes.  [default: the shipped models]"
)
@click.option(
    "--examples", type=_EXISTING, default=FOLDER, help="Our labelled examples.  [default: the committed ones]"
)
@click.option("--base", help="The encoder to start from.  [default: all-MiniLM-L6-v2]")
@click.option("--only", type=click.Choice(_MODELS), multiple=True, help="Train this model alone. Can be repeated.")
def command(data: Path, run: Path, models: Path, examples: Path, base: str | None, only: tuple[str, ...]) -> None:
    """Train, export and check the models, and put them in place unless they behave worse than those there."""
    from smallprint.inference.folder import ModelFolder
    from smallprint_export.divergence.training import train_divergence
    from smallprint_export.kind import train_kind
    from smallprint_export.practices.training import train_practices
    from smallprint_export.statements.training import train_statements
    from smallprint_export.training.agreement import DisagreementError
    from smallprint_export.translation.training import train_translation

    if "concerns" in only and (models / "divergence").exists():
        only = (*only, "divergence")
    candidate = run / "models"
    candidate.mkdir(parents=True, exist_ok=True)
    trainers: dict[str, Callable[[], None]] = {
        "concerns": lambda: _train_concerns(data, examples, base, run, candidate / "concerns"),
        "kind": lambda: train_kind(data, candidate),
        "practices": lambda: train_practices(data, candidate),
        "divergence": lambda: train_divergence(data, candidate),
        "translation": lambda: train_translation(data, candidate),
        "statements": lambda: train_statements(data, candidate),
    }
    for name in _MODELS:
        shutil.rmtree(candidate / name, ignore_errors=True)
        if not only or name in only:
            try:
                trainers[name]()
            except DisagreementError as error:
                raise click.ClickException(str(error)) from None
            ModelFolder(candidate / name).seal()
        elif (models / name).exists():
            shutil.copytree(models / name, candidate / name)
    if not only or "concerns" in only or "kind" in only:
        check_behaviour(candidate, models)
    shutil.copytree(candidate, models, dirs_exist_ok=True)
    click.echo(f"The models are in {models}.")


def _train_concerns(data: Path, examples: Path, base: str | None, run: Path, folder: Path) -> None:
    from smallprint_export.training import assembly, network
    from smallprint_export.training.material import Material
    from smallprint_export.training.stages import train_encoder

    base = base or network.BASE
    material = Material(data, examples, network.base_tokenizer(base))
    assembly.write_config(material, folder, assembly.write_graphs(material, train_encoder(material, base, run), folder))


def check_behaviour(candidate: Path, models: Path) -> None:
    from smallprint.analysis import Scanner
    from smallprint_export.behaviour import run_suite

    try:
        shipped = Scanner(models)
    except ModelError:
        pass  # nothing that works is being replaced
    else:
        before, after = (run_suite(scanner).failure_rates() for scanner in (shipped, Scanner(candidate)))
        if worse := [
            f"{name} {before[name]:.1%} to {rate:.1%}" for name, rate in after.items() if rate > before[name] + _NOISE
        ]:
            raise click.ClickException(
                f"The new models fail more behavioural tests ({', '.join(worse)}), so {models} was left alone. "
                f"They are in {candidate}."
            )
