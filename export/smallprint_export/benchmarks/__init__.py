"""Measurements of the product against its targets."""

import click

from smallprint_export.benchmarks import (
    browser,
    changes,
    explanations,
    reading,
    signup,
    speed,
    statements,
    translations,
)

bench = click.Group(
    "bench",
    [module.command for module in (browser, changes, explanations, reading, signup, speed, statements, translations)],
    help="Measure the product against its targets.",
)
