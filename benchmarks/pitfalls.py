"""Thresholds and pitfalls in Chromium: the wait for a new seed against the lab's, and dragging."""

from functools import partial
from statistics import median

from . import report, stopwatch
from .harness import chromium, new_page, serve

# Each view, and its button for a new seed. The lab comes first, as the measure of the others.
VIEWS = {
    "/?k=1": "New split",
    "/thresholds?tab=threshold": "New split",
    "/thresholds?tab=calibration": "New split",
    "/pitfalls?tab=choosing": "New noise",
    "/pitfalls?tab=repeats": "New folds",
    "/pitfalls?tab=curse": "New junk",
    "/pitfalls?tab=scaling": "New folds",
}


def run() -> None:
    columns = "View", "New seed", "Against the lab (target 5×)", "Dragging (target 85%)"
    report.heading("Thresholds and pitfalls", *columns)
    waits = []
    with chromium() as browser, serve() as server, new_page(browser) as page:
        for address, button in VIEWS.items():
            stopwatch.visit(page, f"{server.url}{address}&seed=500")
            press = partial(stopwatch.press, page, page.get_by_role("button", name=button))
            waits.append(
                median(stopwatch.to_picture(page, stopwatch.BOARD, press) for _ in range(5))
            )
            pictures, display = stopwatch.drag_rate(page)
            against = f"{waits[-1] / waits[0]:.1f}×"
            report.row(address, report.duration(waits[-1]), against, f"{pictures / display:.0%}")
