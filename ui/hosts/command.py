"""The `learnlab` command. Without a subcommand it is `streamlit run` on the installed app.

Each subcommand imports what it needs: app.py must set NumPy's threads before NumPy is imported.
"""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from learnlab import ROOT
from learnlab.core.errors import InputError

_USAGE = """\
Usage: learnlab [--course DIR] [STREAMLIT OPTIONS]   start the app, say with --server.port 8600
       learnlab export LINK -o FILE                  save a view as one web page
       learnlab site FOLDER                          write the course as a website with no server
       learnlab course new DIR                       start a course of your own
       learnlab course check DIR                     open all its scenes and test their claims
       learnlab course facts LINK                    list what a scene on that view can name
       learnlab grade DIR HANDINS -o FILE            mark a folder or a zip of hand-ins

`export`, `site` and `course facts` take --course DIR too. Add --help to a subcommand for its options.
`streamlit run --help` lists the app's."""


def main() -> None:
    parser = ArgumentParser("learnlab", add_help=False, allow_abbrev=False)
    parser.add_argument("--course", metavar="DIR", type=Path)
    given, arguments = parser.parse_known_args()
    subcommand = _SUBCOMMANDS.get(arguments[0]) if arguments else None
    try:
        if given.course:
            use_course(given.course)
        if subcommand:
            subcommand(arguments[1:])
    except (InputError, OSError) as error:
        sys.exit(f"{' '.join(['learnlab', *arguments[: bool(subcommand)]])}: {error}")
    if arguments in (["--help"], ["-h"]):
        print(_USAGE)
    elif not subcommand:
        from streamlit.web import cli

        cli.main(["run", str(ROOT / "app.py"), *arguments], "learnlab")


def use_course(path: Path) -> None:
    """Through the environment, so that the app and any worker processes find it."""
    if not (path / "course.toml").is_file():
        raise InputError(f"{path} has no course.toml. `learnlab course new` starts a course.")
    os.environ["LEARNLAB_COURSE"] = str(path.resolve())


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

    from learnlab.ui.hosts import authoring
    from learnlab.ui.hosts.web_page import export

    authoring.warn_of_slips()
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

    from learnlab.ui.hosts import authoring, site

    authoring.warn_of_slips()
    size = site.build(given.folder, given.lessons.replace(",", " ").split())
    print(f"Wrote {size / 1e6:.1f} MB. Open {given.folder / 'index.html'}.")


def _course(arguments: list[str]) -> None:
    parser = ArgumentParser("learnlab course", description="Write a course of your own.")
    verbs = parser.add_subparsers(dest="verb", required=True)
    for verb, argument, purpose in [
        ("new", "DIR", "write a small working course; nothing is overwritten"),
        ("check", "DIR", "open every scene and test every claim"),
        ("facts", "LINK", "list the facts, settings, panels and marks of a view"),
    ]:
        verbs.add_parser(verb, help=purpose).add_argument("subject", metavar=argument)
    given = parser.parse_args(arguments)

    from learnlab.ui.hosts import authoring

    if given.verb == "new":
        authoring.new(Path(given.subject))
    elif given.verb == "facts":
        authoring.facts(given.subject)
    else:
        use_course(Path(given.subject))
        authoring.check()


def _grade(arguments: list[str]) -> None:
    parser = ArgumentParser("learnlab grade", description="Mark the hand-ins for an assignment.")
    parser.add_argument("folder", metavar="DIR", type=Path, help="the course's folder")
    parser.add_argument("handins", metavar="HANDINS", type=Path, help="a folder or a zip file")
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, required=True, help="the CSV file to write"
    )
    parser.add_argument(
        "--assignment", metavar="NAME", help="by default, the one that most files are for"
    )
    given = parser.parse_args(arguments)
    use_course(given.folder)

    from learnlab.ui.hosts import grading

    grading.grade(given.handins, given.output, given.assignment)


_SUBCOMMANDS = {"export": _export, "site": _site, "course": _course, "grade": _grade}
