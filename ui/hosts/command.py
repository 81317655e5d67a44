"""The `learnlab` command. Without a subcommand it is `streamlit run` on the installed app."""

import argparse
import sys
from pathlib import Path

from learnlab import ROOT
from learnlab.core.errors import InputError

_USAGE = """\
Usage: learnlab [STREAMLIT OPTIONS]   start the app, for example with --server.port 8600
       learnlab export LINK -o FILE   save a view as one web page

`learnlab export --help` and `streamlit run --help` list their options."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["export"]:
        _export(arguments[1:])
    elif arguments in (["--help"], ["-h"]):
        print(_USAGE)
    else:
        from streamlit.web import cli  # only the app needs it

        cli.main(["run", str(ROOT / "app.py"), *arguments], "learnlab")


def _export(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "learnlab export", description="Save a view as one live HTML file that works offline."
    )
    parser.add_argument(
        "link", metavar="LINK", help="a link, or its end, such as '/regression?k=9'"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, required=True, help="the HTML file to write"
    )
    parser.add_argument("--chart", metavar="NAME", help="only this chart, with its slider")
    parser.add_argument(
        "--table", metavar="FILE", type=Path, help="the table's file, for a link on an upload"
    )
    given = parser.parse_args(arguments)

    # Not at the top: app.py must set NumPy's threads before NumPy is imported.
    from learnlab.ui.hosts.web_page import (
        export,
    )

    try:
        notes = export.save(given.link, given.output, given.chart, given.table)
    except (InputError, OSError) as error:
        sys.exit(f"learnlab export: {error}")
    print(*notes, f"Saved {given.output}.", sep="\n")
