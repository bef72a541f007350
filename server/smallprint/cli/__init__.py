"""The `smallprint` command. Each subcommand imports what it needs when it runs, so that `--version` is instant."""

import atexit
import gc
import io
import os
import sys

import click

from smallprint.cli.diff import diff
from smallprint.cli.doctor import doctor
from smallprint.cli.explain import explain
from smallprint.cli.extension import extension
from smallprint.cli.scan import scan
from smallprint.cli.serve import serve
from smallprint.cli.service import service
from smallprint.cli.translations import translations


@click.group(
    commands=[scan, diff, explain, serve, extension, service, translations, doctor],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="smallprint", prog_name="smallprint", message="%(prog)s %(version)s")
def main() -> None:
    """Reads terms and privacy policies on your own computer, and says whether they deserve your attention."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and its idle threads spin
    atexit.register(gc.freeze)  # spares the last collections, which free nothing that exiting does not
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a quote may hold characters that the terminal's encoding lacks
