"""The `learnlab` command: `streamlit run` on the installed app, with the same options."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    cli.main(["run", str(Path(__file__).parent.parent / "app.py"), *sys.argv[1:]], "learnlab")
