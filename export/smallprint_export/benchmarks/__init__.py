"""Measurements of the product against its targets."""

import click

from smallprint_export.benchmarks import (
    browser,
    changes,
    crowd,
    explanations,
    reading,
    signup,
    soak,
    speed,
    statements,
    times,
    translations,
)

bench = click.Group(
    "bench",
    [
        module.command
        for module in (
            browser,
            changes,
            crowd,
            explanations,
            reading,
            signup,
            soak,
            speed,
            statements,
            times,
            translations,
        )
    ],
    help="Measure the product against its targets.",
)
