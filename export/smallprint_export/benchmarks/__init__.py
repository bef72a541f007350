"""Measurements of the product against its targets."""

import click

from smallprint_export.benchmarks import browser, reading, signup, speed

bench = click.Group("bench", help="Measure speed, memory, reading and sign-up detection.")
bench.add_command(reading.command)
bench.add_command(speed.command)
bench.add_command(signup.command)
bench.add_command(browser.command)
