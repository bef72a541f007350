"""Measurements of the product against its targets."""

import click

from smallprint_export.benchmarks import browser, explanations, reading, signup, speed

bench = click.Group("bench", help="Measure speed, memory, reading, sign-up detection and explanations.")
bench.add_command(reading.command)
bench.add_command(speed.command)
bench.add_command(signup.command)
bench.add_command(browser.command)
bench.add_command(explanations.command)
