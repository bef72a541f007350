"""The program behind `smallprint translations install`, whose own package may not import this one."""

import logging

import click
from transformers.utils.logging import disable_progress_bar

from smallprint.cli.failure import plain_errors, quiet_exits
from smallprint.errors import ModelError
from smallprint.inference.multilingual.install import encoder_folder
from smallprint_export.translation.preparation import download, prepare


@quiet_exits()
@plain_errors()
def main() -> None:
    source, folder = download(), encoder_folder()
    click.echo("Preparing it, which takes up to a minute…")
    disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        agreement = prepare(source, folder)
    except OSError as error:
        raise ModelError(f"Could not write to {folder}: {error.strerror}.") from error
    click.echo(f"Installed in {folder}. It agrees with the original by {agreement:.3f}, of at most 1.")
    click.echo(f"The download is no longer needed. To free its space, delete {source.parents[1]}.")


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # the quantiser's advice is for developers
    main()
