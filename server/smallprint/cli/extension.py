"""`smallprint extension`."""

import sys

import click

from smallprint.bundle import bundled


@click.command()
def extension() -> None:
    """Print the folder of the browser extension."""
    click.echo(bundled("extension"))
    if sys.stdout.isatty():  # a script gets the path alone
        click.echo(f"\n{loading_steps()}", err=True)


def loading_steps() -> str:
    folder = bundled("extension")
    return f"""\
To load the extension:
  Chrome, Edge, Brave   Open chrome://extensions, turn on Developer mode, click Load unpacked and choose
                        {folder}
  Firefox               Open about:debugging#/runtime/this-firefox, click Load Temporary Add-on and choose
                        {folder / "manifest.json"}
Pin its icon to the toolbar, open a terms or privacy page, and click the icon."""
