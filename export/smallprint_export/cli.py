"""The `smallprint-export` command."""

import click

from smallprint_export.benchmarks import bench


@click.group()
def main() -> None:
    """Train, export and measure Smallprint's models."""


main.add_command(bench)
