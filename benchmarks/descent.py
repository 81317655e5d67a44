"""The lessons on gradient descent and SVMs: computing each view, following a drag, and scrubbing."""

from functools import partial
from itertools import count

from threadpoolctl import threadpool_limits

from learnlab.ui import cache, course
from learnlab.ui.board.packing import pack_sheet

from . import report, stopwatch
from .harness import chromium, new_page, serve

# For the views that follow the pointer: the setting that a drag changes, less its last digits.
_DRAGS = {
    "/descent?tab=steps": "start_at=1,0.",
    "/descent?tab=rate": "start_at=1,0.",
    "/svm?tab=margin": "moved=0,0,0.",
}


def _compute(address: str) -> None:
    pack_sheet(course.show(address).sheet)


def _afresh(address: str) -> None:
    cache.clear()
    _compute(address)


def _one_move(address: str) -> str:
    if address not in _DRAGS:
        return "–"
    places = count()
    return report.duration(
        report.timed(lambda: _compute(f"{address}&{_DRAGS[address]}{next(places)}"))
    )


def run() -> None:
    pages = course.pages()
    addresses = [f"/{name}?tab={tab}" for name in ("descent", "svm") for tab in pages[name].tabs]
    columns = "Computing (target: 300 ms)", "One move of a drag", "Scrubbing (target: 85%)"
    report.heading("Gradient descent and SVMs", "View", *columns)
    with threadpool_limits(1), chromium() as browser, serve() as server, new_page(browser) as page:
        for address in addresses:
            stopwatch.visit(page, server.url + address)
            pictures, display = stopwatch.drag_rate(page)
            _compute(address)  # loads whatever the view imports
            whole = report.duration(report.timed(partial(_afresh, address)))
            report.row(f"`{address}`", whole, _one_move(address), f"{pictures / display:.0%}")


if __name__ == "__main__":
    run()
