"""The `learnlab` command. Without a subcommand it is `streamlit run` on the installed app.

Each subcommand imports what it needs: app.py must set NumPy's threads before NumPy is imported.
"""

import sys
from argparse import ArgumentParser
from pathlib import Path

from learnlab import ROOT
from learnlab.core.errors import InputError

_USAGE = """\
Usage: learnlab [STREAMLIT OPTIONS]   start the app, for example with --server.port 8600
       learnlab export LINK -o FILE   save a view as one web page
       learnlab site FOLDER           write the course as a website that needs no server

Add --help to a subcommand for its options. `streamlit run --help` lists the app's."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments and (subcommand := _SUBCOMMANDS.get(arguments[0])):
        try:
            subcommand(arguments[1:])
        except (InputError, OSError) as error:
            sys.exit(f"learnlab {arguments[0]}: {error}")
    elif arguments in (["--help"], ["-h"]):
        print(_USAGE)
    else:
        from streamlit.web import cli

        cli.main(["run", str(ROOT / "app.py"), *arguments], "learnlab")


def _export(arguments: list[str]) -> None:
    parser = ArgumentParser(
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

    from learnlab.ui.hosts.web_page import export

    notes = export.save(given.link, given.output, given.chart, given.table)
    print(*notes, f"Saved {given.output}.", sep="\n")


def _site(arguments: list[str]) -> None:
    parser = ArgumentParser(
        "learnlab site", description="Write the course as a website that needs no server."
    )
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="where to write it")
    parser.add_argument(
        "--lessons",
        metavar="NAMES",
        default="",
        help="only these, by their addresses and with commas, such as lab,erm",
    )
    given = parser.parse_args(arguments)

    from learnlab.ui.hosts import site

    size = site.build(given.folder, given.lessons.replace(",", " ").split())
    print(f"Wrote {size / 1e6:.1f} MB. Open {given.folder / 'index.html'}.")


_SUBCOMMANDS = {"export": _export, "site": _site}
