"""The `learnlab` command: `streamlit run` on the installed app, with the same options."""

import sys

from streamlit.web import cli

from learnlab import ROOT


def main() -> None:
    cli.main(["run", str(ROOT / "app.py"), *sys.argv[1:]], "learnlab")
