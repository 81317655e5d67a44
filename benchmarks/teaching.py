"""The static site against the app, and marking a class's homework."""

import os
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from playwright.sync_api import Browser

from learnlab.ui import course
from learnlab.ui.homework import handin
from learnlab.ui.hosts import grading, site

from . import report, stopwatch
from .harness import chromium, new_page, serve

_OPENED = ("lab?scene=memorise", "erm?scene=large", "networks?scene=xor")
# Ten questions, each on a view of its own.
_LINKS = (
    *(f"/?data={data}&k=5" for data in ("wine", "penguins", "cancer")),
    *(f"/?learner={learner}" for learner in ("tree", "linear", "forest")),
    *(f"/regression?loss={loss}" for loss in ("squared", "absolute")),
    "/erm?degree=3",
    "/erm?n=200",
)


def _first_picture(browser: Browser, address: str) -> float:
    """In a page with nothing in its cache."""
    with new_page(browser) as page:
        page.goto(address, wait_until="commit")
        page.wait_for_function(stopwatch.BOARD)
        return float(page.evaluate("performance.now()")) / 1000


def website() -> None:
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        size = site.build(Path(folder))
        built = f"{size / 1e6:.0f} MB, built in {report.duration(time.perf_counter() - start)}"
        columns = "First picture", "Site", "App", "Ratio", "Target", "Dragging on the site"
        report.heading(f"The site: {built}", *columns)
        index = (Path(folder) / "index.html").as_uri()
        with chromium() as browser, serve() as server:
            for name in _OPENED:
                addresses = f"{index}#/{name}", f"{server.url}/{name.removeprefix('lab')}"
                _first_picture(browser, addresses[1])  # the app has computed it for somebody else
                ours, app = (
                    median(_first_picture(browser, a) for _ in range(3)) for a in addresses
                )
                with new_page(browser) as page:
                    page.goto(addresses[0])
                    page.wait_for_function(stopwatch.BOARD)
                    page.locator(".nsewdrag").first.wait_for()  # Plotly has started
                    pictures, display = page.evaluate(stopwatch.DRAG_RATE)
                times = map(report.duration, (ours, app))
                report.row(
                    f"`{name}`", *times, f"{app / ours:.1f}×", "2×", f"{pictures / display:.0%}"
                )


def marking(students: int = 120) -> None:
    questions = "".join(
        f'[[questions]]\nid = "q{number}"\nkind = "number"\nask = "?"\nlink = "{link}"\n'
        'answer = "training_risk"\n'
        for number, link in enumerate(_LINKS)
    )
    with TemporaryDirectory() as name, patch.dict(os.environ, {course.FOLDER: name}):
        folder = Path(name)
        for part in ("assignments", "in"):
            (folder / part).mkdir()
        (folder / "course.toml").write_text("learnlab_course = 1")
        (folder / "assignments" / "ten.toml").write_text(f'title = "Ten"\n{questions}')
        assignment = course.current().assignments["ten"]
        for student in map(str, range(students)):
            content = handin.write(assignment, student, dict.fromkeys(assignment.problems, 0.1))
            (folder / "in" / f"{student}.json").write_bytes(content)
        start = time.perf_counter()
        with redirect_stdout(StringIO()):
            grading.grade(folder / "in", folder / "marks.csv")
        report.heading("Marking", "Work", "Time", "Target")
        work = f"{students} hand-ins of {len(_LINKS)} questions, each on a view of its own"
        report.row(work, report.duration(time.perf_counter() - start), "60 s")
