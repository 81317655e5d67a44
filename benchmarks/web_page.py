"""Saved web pages, opened from disk: their size, and how fast their slider draws."""

from pathlib import Path
from tempfile import TemporaryDirectory

from learnlab.ui.hosts.web_page import export

from . import report, stopwatch
from .harness import chromium, new_page

_VIEWS = (
    ("/", "2.5 MB"),
    ("/?probe=12.8,2.2&repeat=1", ""),
    ("/?data=moons&size=10000", ""),
    ("/regression", ""),
)


def run() -> None:
    report.heading(
        "Saved web pages", "View", "Size", "Target", "Pictures/s", "Of display rate", "Target"
    )
    with TemporaryDirectory() as folder, chromium() as browser, new_page(browser) as page:
        file = Path(folder) / "view.html"
        for address, target in _VIEWS:
            export.save(address, file)
            page.goto(file.as_uri())
            page.wait_for_function(stopwatch.BOARD)
            pictures, display = page.evaluate(stopwatch.DRAG_RATE)
            size, share = f"{file.stat().st_size / 1e6:.2f} MB", f"{pictures / display:.0%}"
            report.row(f"`{address}`", size, target, f"{pictures:.0f}", share, "95%")
