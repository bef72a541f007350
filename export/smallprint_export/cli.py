"""The `smallprint-export` command."""

import click

from smallprint_export.behaviour.cli import command as behave
from smallprint_export.benchmarks import bench
from smallprint_export.evaluation.cli import command as evaluate
from smallprint_export.evaluation.writeup import command as writeup
from smallprint_export.practices.cli import command as compare
from smallprint_export.training.cli import command as train

main = click.Group(
    commands=[train, evaluate, compare, behave, writeup, bench], help="Train, export and measure Smallprint's models."
)
