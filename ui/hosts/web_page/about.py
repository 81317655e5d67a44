"""The words around a saved board: its title, settings, notes, credit and licences."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path

from learnlab import ROOT
from learnlab.core.data import Dataset
from learnlab.ui import board
from learnlab.ui.course import Page
from learnlab.ui.settings import Settings, sketching
from learnlab.ui.settings.controls import CostGrid, Field
from learnlab.ui.view import Shown

_BRIEF = 40  # characters; a longer setting is given only in the full list
# By convention, a comment that starts with "/*!" is a notice that must be kept.
_NOTICE = re.compile(r"\A/\*.*?\*/|^/\*!.*?\*/", re.DOTALL | re.MULTILINE)


def title(page: Page, shown: Shown) -> str:
    tab = page.tabs.get(page.tab(shown.settings.values))
    question = page.heading(shown.settings)
    return f"{question} · {tab}" if tab and len(page.views) > 1 else question


def footer(shown: Shown) -> str:
    """A few lines that are always in view, and a button that opens the rest."""
    settings = list(_settings(shown.settings))
    public = [data for data in shown.settings.datasets if data.source]
    brief = " · ".join(each for each in settings if len(each) <= _BRIEF)
    credit = " ".join(f"Data: {data.source}. Licence: {data.licence}." for data in public)
    return f"""<footer>
<p role="note">{escape(" ".join(shown.notes))}</p>
<p>{escape(brief)}{"." * bool(brief)} {escape(short_credit(shown))}
<button type="button" popovertarget="about">Settings and licences</button></p>
</footer>
<aside id="about" popover aria-label="Settings and licences">
<button type="button" popovertarget="about" popovertargetaction="hide">Close</button>
<h2>Settings</h2>
<ul>{"".join(f"<li>{escape(each)}</li>" for each in settings)}</ul>
<h2>Credits and licences</h2>
<p>Made with LearnLab. {escape(credit)}</p>
<pre>{escape(_data_licence(public))}</pre>
<pre>{escape(code_notices())}</pre>
</aside>"""


def _settings(ask: Settings) -> Iterator[str]:
    """Only the chosen values: a menu's other options may name the rest of a user's table."""
    for control in ask.controls:
        if isinstance(control, Field) and control.key not in (sketching.TOOL, sketching.PEN):
            yield f"{control.label}: {control.text}"
        elif isinstance(control, CostGrid):
            for predicted, costs in zip(control.classes, control.costs, strict=True):
                each = (
                    f"{cost:g} if {true}" for true, cost in zip(control.classes, costs, strict=True)
                )
                yield f"Cost of predicting {predicted}: {', '.join(each)}"


def short_credit(shown: Shown) -> str:
    return " ".join(_short_credit(data) for data in shown.settings.datasets if data.source)


def _short_credit(data: Dataset) -> str:
    """Without addresses and remarks."""
    authors, licence = re.split(r"; exported|, http", data.source)[0], data.licence.split(",")[0]
    return f"Data: {authors} ({licence})."


def _data_licence(datasets: list[Dataset]) -> str:
    """Data that came through scikit-learn carries that project's licence."""
    if not any("scikit-learn" in data.source for data in datasets):
        return ""
    notices = (ROOT / "datasets" / "NOTICES.md").read_text(encoding="utf-8")
    return notices.partition("```text\n")[2].partition("```")[0]


@cache
def code_notices() -> str:
    """Those within the installed plotly.js, then the licences that they name."""
    within = _NOTICE.findall(board.PLOTLY.read_text(encoding="utf-8"))
    licences = (Path(__file__).parent / "NOTICES.txt").read_text(encoding="utf-8")
    return "\n\n".join(["This file contains plotly.js, with these notices.", *within, licences])
