"""What the benchmarks' commands share."""

from pathlib import Path

import click

data_option = click.option(
    "--data", type=click.Path(exists=True, file_okay=False, path_type=Path), required=True, help="The corpora."
)
