"""`smallprint translations`."""

import shutil
import subprocess
import sys
from importlib.util import find_spec

import click

from smallprint.cli.failure import plain_errors, quiet_exits
from smallprint.errors import ModelError

_PREPARING_NEEDS = ("huggingface_hub", "onnx", "torch", "transformers")


@click.group(short_help="Get the model that compares a text with its translation.")
def translations() -> None:
    """Get the model that lets `diff` compare a text with its translation."""


@translations.command()
@quiet_exits()
@plain_errors()
def install() -> None:
    """Download the multilingual model from Hugging Face and prepare it, for this user."""
    from smallprint.inference.multilingual import install as model

    if _problem() is None:
        click.echo(f"Already installed in {model.encoder_folder()}.")
        return
    if missing := [name for name in _PREPARING_NEEDS if not find_spec(name)]:
        raise ModelError(
            f"Preparing the model needs the export extra ({', '.join(missing)} not found); using it does not. "
            f'Add it with: {sys.executable} -m pip install "smallprint[export]"'
        )
    click.echo(f"Downloading {model.MODEL} (Apache-2.0) from Hugging Face.")
    click.echo(f"The download is {model.DOWNLOAD_MEGABYTES} MB, and the prepared model {model.INSTALLED_MEGABYTES} MB.")
    # -P keeps the working folder's files from standing in for modules.
    sys.exit(subprocess.call([sys.executable, "-P", "-m", "smallprint_export.translation"]))


@translations.command()
def status() -> None:
    """Say whether the model is installed and loads. Exits 1 if not."""
    from smallprint.inference.multilingual.install import MODEL, encoder_folder

    problem = _problem()
    click.echo(problem or f"Installed: {MODEL}, in {encoder_folder()}.")
    sys.exit(1 if problem else 0)


@translations.command()
@plain_errors()
def remove() -> None:
    """Delete the prepared model."""
    from smallprint.inference.multilingual.install import encoder_folder

    folder = encoder_folder()
    if not folder.exists():
        click.echo("The multilingual model was not installed.")
        return
    try:
        shutil.rmtree(folder)
    except OSError as error:
        raise ModelError(f"Could not remove {folder}: {error.strerror or error}.") from error
    click.echo(f"Removed {folder}.")


def _problem() -> str | None:
    from smallprint.inference.multilingual.encoder import MultilingualEncoder
    from smallprint.inference.multilingual.install import encoder_folder

    try:
        MultilingualEncoder(encoder_folder())
    except ModelError as error:
        return str(error)
    return None
