"""Starts `smallprint-export`, which is installed even where the libraries that it needs are not."""

import sys


def main() -> None:
    try:
        from smallprint_export import cli

        cli.main(prog_name="smallprint-export")
    except ModuleNotFoundError as error:
        sys.exit(
            f"Error: this command needs {error.name}, which is not installed. "
            "In Smallprint's source folder, run: pip install '.[export]' (benchmarks in a browser need '.[export,dev]')"
        )


if __name__ == "__main__":
    main()
