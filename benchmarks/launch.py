"""From starting the server to the first picture, in a browser with an empty cache."""

import compileall
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from . import report, stopwatch
from .harness import APP, BASELINE, ROOT, chromium, new_page, serve

_WITH_PLOTLY = "document.querySelector('.nsewdrag')"


def _launch(browser: Browser, script: Path, *awaited: str) -> list[float]:
    with new_page(browser) as page:
        start, times = time.perf_counter(), []
        with serve(script) as server:
            page.goto(server.url, wait_until="commit")
            for condition in awaited:
                page.wait_for_function(condition)
                times.append(time.perf_counter() - start)
            return times


def run() -> None:
    for folder in ("core", "ui", "pages"):  # as installing does, and has done for the baseline
        compileall.compile_dir(ROOT / folder, quiet=1)
    with chromium() as browser:
        rounds = [
            _launch(browser, APP, stopwatch.BOARD, _WITH_PLOTLY)
            + _launch(browser, BASELINE, stopwatch.PLOTLY)
            for _ in range(5)
        ]
    first, with_plotly, theirs = map(median, zip(*rounds, strict=True))
    report.heading("Launch", "Until", "LearnLab", "Baseline", "Ratio", "Target")
    report.compare("The first picture", first, theirs, "2×")
    report.compare("Plotly has taken over the axes", with_plotly, theirs)
