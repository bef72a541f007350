"""Measurements of the product against its targets."""

import click

bench = click.Group("bench", help="Measure speed, memory, reading and sign-up detection.")
