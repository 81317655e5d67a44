"""Uploads of 10,000 and 100,000 rows, and edits to a drawing, in Chromium."""

from functools import partial
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from . import report, stopwatch
from .harness import chromium, new_page, serve, settle


def table(rows: int, variables: int, rng: np.random.Generator, classes: int = 3) -> bytes:
    """A clean CSV file of overlapping classes."""
    codes = rng.integers(classes, size=rows)
    values = rng.normal(size=(classes, variables))[codes] + rng.normal(size=(rows, variables))
    frame = pd.DataFrame(values.round(4)).add_prefix("v")
    return frame.assign(kind=[f"kind {code}" for code in codes]).to_csv(index=False).encode()


def open_upload(page: Page, url: str, content: bytes) -> float:
    """Seconds from "Open in the lab" to the picture."""
    page.goto(f"{url}/data")
    page.locator("input[type=file]").set_input_files(
        {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.locator(".preview").wait_for()
    settle(page)
    button = page.get_by_role("button", name="Open in the lab")
    return stopwatch.to_picture(page, stopwatch.BOARD, partial(stopwatch.press, page, button))


def run() -> None:
    rng = np.random.default_rng(2027)
    report.heading("Own data", "Work", "Result", "Target")
    with chromium() as browser, serve() as server, new_page(browser) as page:
        stopwatch.visit(page, server.url)
        small = open_upload(page, server.url, table(10_000, 2, rng))
        pictures, display = stopwatch.drag_rate(page)
        large = open_upload(page, server.url, table(100_000, 2, rng))
        report.row(
            "Dragging K on 10,000 uploaded rows", f"{pictures / display:.0%} of display rate", "95%"
        )
        growth = f"{report.duration(small)} to {report.duration(large)}: {large / small:.1f}×"
        report.row("Opening the lab, 10,000 to 100,000 rows", growth, "at most 15×")
        report.row("Server's peak memory", f"{server.megabytes():.0f} MB", "under 1 GB")

        stopwatch.visit(page, server.url)
        stopwatch.unfold(page, "More")
        page.get_by_role("button", name="Draw on a copy").click()
        page.get_by_role("button", name="Undo").wait_for()
        settle(page)

        def add(share: float) -> None:
            stopwatch.point_along(page, page.locator("[data-panel=map] .nsewdrag"), share)
            page.mouse.down()

        new_seed = partial(stopwatch.press, page, page.get_by_role("button", name="New split"))
        times = [
            [
                stopwatch.to_picture(page, stopwatch.BOARD, act)
                for act in (partial(add, share), new_seed)
            ]
            for share in np.linspace(0.1, 0.9, 9)
        ]
        edit, seed = map(median, zip(*times, strict=True))
        result = f"{report.duration(edit)} against {report.duration(seed)}"
        report.row("An edit to a copy of the wines, against a new seed", result, "no slower")
