"""A board as the HTML of a cell's output. It needs no kernel, no extension and no network.

Any cell may be cleared, so each output has all of the board's own code, which is small. plotly.js
is fifty times larger, so only one output of a notebook carries it, for all to share. A board that
finds no plotly.js on its page draws plain axes itself (`plain-axes.js`).
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from html import escape
from pathlib import Path

from learnlab.ui import board
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.hosts.notebook import kernel
from learnlab.ui.hosts.web_page import embedding
from learnlab.ui.sheet import looked_up
from learnlab.ui.view import Shown

STATIC = Path(__file__).parent / "static"
HAS_PLOTLY = "window.learnlabPlotlySource="
_MODULE_SYNTAX = re.compile(r"^(import .*|export )", re.MULTILINE)
# Repeating the class outweighs the notebook's own rules for tables and headings.
_WITHIN = ".learnlab.learnlab.learnlab"


@dataclass
class Carrier:
    """Which output carries plotly.js: a kernel's first, and again whenever its cell is run anew.
    After a restart, the cell that has it in the saved notebook keeps the job."""

    run: kernel.Run | None = None

    def takes(self, run: kernel.Run | None) -> bool:
        if run is None:
            return True
        if self.run is None and run.cell and (saved := kernel.saved_cell_with(HAS_PLOTLY)):
            self.run = kernel.Run(saved, "")
        if self.run is None or (run.cell and run.cell == self.run.cell and run != self.run):
            self.run = run
            return True
        return False


_carrier = Carrier()


def summary(shown: Shown) -> str:
    return " ".join(looked_up(part, shown.steps) for part in shown.sheet.sentences[shown.step])


def html(title: str, shown: Shown) -> str:
    tag, start = _code()
    model = embedding.encoded(pack_sheet(shown.sheet, shown.steps))
    plotly = f'{HAS_PLOTLY}"{_plotly()}";' if _carrier.takes(kernel.current_run()) else ""
    # A notebook that is not trusted loses the script and the element, but keeps the words in it.
    # The two classes keep MathJax from reading a name with dollar signs as a formula.
    return f"""<div class="learnlab tex2jax_ignore mathjax_ignore">
<p class="heading"><strong>{escape(title)}</strong></p>
<{tag} data-model="{model}"><p>{escape(summary(shown))}</p>
<p>To see the live board, trust this notebook or run this cell.</p></{tag}>
<p class="notes">{escape(" ".join(shown.notes))}</p>
<script>{plotly}{start}</script>
</div>"""


@cache
def _plotly() -> str:
    return embedding.encoded(board.PLOTLY.read_bytes())


@cache
def _code() -> tuple[str, str]:
    """The name of the board's element, and the script that defines it. The name depends on the
    code, so boards from different releases can share a notebook."""
    sheets = STATIC / "reset.css", *sorted(board.STATIC.glob("*.css")), STATIC / "notebook.css"
    styles = "".join(path.read_text(encoding="utf-8") for path in sheets)
    # The page's own `Plotly`, if it has one, is the user's.
    modules = {
        name: code.replace("window.Plotly.", "window.learnlabPlotly.")
        for name, code in embedding.sources(STATIC / "element.js").items()
    }
    bundle = json.dumps({"styles": f"{_WITHIN} {{{styles}}}", "modules": modules}).encode()
    tag = f"learnlab-board-{blake2b(bundle, digest_size=4).hexdigest()}"
    # A notebook runs a plain script, so these few lines cannot be modules.
    start = _MODULE_SYNTAX.sub("", "".join(embedding.sources(STATIC / "start.js").values()))
    return tag, f'{{\n{start}start("{tag}", "{embedding.encoded(bundle)}");}}'
