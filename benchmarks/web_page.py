"""Saved pages and a notebook's output, opened from disk: their size, and how fast their slider draws."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.datasets import make_moons
from sklearn.tree import DecisionTreeClassifier

import learnlab
from learnlab.ui.hosts.web_page import export

from . import report, stopwatch
from .harness import chromium, new_page

_VIEWS = ("/", "/?probe=12.8,2.2&repeat=1", "/?data=moons&size=10000", "/regression")


def _save_notebook_output(file: Path) -> None:
    X, y = make_moons(1000, noise=0.3, random_state=27)
    found = learnlab.explore(DecisionTreeClassifier(), X, y, "max_depth", range(1, 13))
    file.write_text(f"<!doctype html><meta charset=utf-8>{found._repr_html_()}", encoding="utf-8")


def run() -> None:
    report.heading("Saved pages and notebooks", "View", "Size", "Dragging (target 95%)")
    savers: dict[str, Callable[[Path], object]] = {
        f"`{address}`": partial(export.save, address) for address in _VIEWS
    }
    savers["The output of `explore`, on 1,000 rows"] = _save_notebook_output
    with TemporaryDirectory() as folder, chromium() as browser, new_page(browser) as page:
        file = Path(folder) / "view.html"
        for name, save in savers.items():
            save(file)
            page.goto(file.as_uri())
            page.locator(".nsewdrag").first.wait_for()  # Plotly has started
            board = page.locator(".board")  # a notebook's is in a shadow tree
            pictures, display = board.evaluate(f"(board) => ({stopwatch.DRAG_RATE})(0, board)")
            report.row(name, f"{file.stat().st_size / 1e6:.2f} MB", f"{pictures / display:.0%}")
