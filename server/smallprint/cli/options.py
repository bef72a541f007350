"""The options that several commands share."""

from pathlib import Path

import click

from smallprint.report import DEFAULT_THRESHOLD

_SUFFIXES = {".json": "json", ".jsonl": "json", ".html": "html", ".htm": "html", ".csv": "csv"}


def _check_threshold(_context: click.Context, _option: click.Parameter, threshold: float) -> float:
    if not 0 <= threshold <= 1:  # click.FloatRange lets nan through
        raise click.BadParameter(f"{threshold:g} is not between 0 and 1.")
    return threshold


threshold_option = click.option(
    "--threshold",
    type=float,
    metavar="T",
    default=DEFAULT_THRESHOLD,
    show_default=True,
    callback=_check_threshold,
    help="Warn when the risk reaches T, from 0 to 1. Lower warns more often.",
)


models_option = click.option(
    "--models",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    envvar="SMALLPRINT_MODELS",
    help="Use the models in this folder instead of the ones that ship with Smallprint.",
)

output_option = click.option(
    "-o",
    "--output",
    "path",
    type=click.Path(dir_okay=False, readable=False, writable=True, allow_dash=True, path_type=Path),
    callback=lambda _context, _option, path: None if path == Path("-") else path,
    help="Write to FILE instead. Its extension is enough to choose the format.",
)


def choose_format(flags: dict[str, bool], path: Path | None) -> str | None:
    """None stands for the terminal's summary."""
    *others, last = (f"--{name}" for name in flags)
    chosen = [name for name, is_set in flags.items() if is_set]
    if len(chosen) > 1:
        raise click.UsageError(f"Choose only one of {', '.join(others)} and {last}.")
    if chosen or path is None:
        return next(iter(chosen), None)
    if (form := _SUFFIXES.get(path.suffix.lower())) not in flags:
        raise click.UsageError(f"--output needs {', '.join(others)} or {last}, or a FILE with one of those extensions.")
    return form
