"""What a class with large uploads costs the server, while it stays and after it leaves."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
from playwright.sync_api import Browser

from . import own_data, report, stopwatch
from .harness import Server, chromium, new_page, serve
from .load import warm
from .visitor import visitor

OTHERS, UPLOADERS = 20, 10
_PAUSE = 10  # seconds between one visitor's new splits
_ROWS_PER_MB = 2760  # of 50 variables


async def _others(server: Server, leave: threading.Event) -> int:
    """They ask for new splits until they are told to leave. Returns the number of errors."""

    async def student(number: int) -> int:
        async with visitor(server) as one:
            for turn in range(100):
                await one.open(f"/?seed={1 + number + OTHERS * turn}")
                await asyncio.sleep(_PAUSE)
                if leave.is_set():
                    break
            return one.errors

    return sum(await asyncio.gather(*map(student, range(OTHERS))))


def _upload(browser: Browser, server: Server, files: list[bytes]) -> float:
    """All send their files, and then all open the lab. Returns the megabytes held after that."""
    with ExitStack() as stack:
        pages = [stack.enter_context(new_page(browser)) for _ in files]
        for page in pages:
            page.set_default_timeout(300_000)
            page.goto(f"{server.url}/data")
        for page, content in zip(pages, files, strict=True):
            page.locator("input[type=file]").set_input_files(
                {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
            )
        for page in pages:
            page.locator(".preview").wait_for()
        for page in pages:
            page.get_by_role("button", name="Open in the lab").click()
        for page in pages:
            page.wait_for_function(stopwatch.BOARD, polling=500)
        return server.megabytes(peak=False)


def run(minutes: float = 5) -> None:
    rng = np.random.default_rng(2027)
    sizes = np.linspace(5, 18, UPLOADERS)
    files = [own_data.table(round(size * _ROWS_PER_MB), 50, rng) for size in sizes]
    smallest, largest = (len(files[place]) / 2**20 for place in (0, -1))
    report.heading(
        f"{OTHERS + UPLOADERS} visitors, of whom {UPLOADERS} upload {smallest:.0f} to "
        f"{largest:.0f} MB and open the lab",
        "When",
        "Memory",
        "Target",
    )
    with serve() as server:
        warm(server)
        report.row("Before", f"{server.megabytes(peak=False):.0f} MB", "")
        with chromium() as browser, ThreadPoolExecutor(1) as pool:
            others = pool.submit(asyncio.run, _others(server, leave := threading.Event()))
            try:
                held = _upload(browser, server, files)
            finally:
                leave.set()
        report.row("All in the lab", f"{held:.0f} MB, {others.result()} errors", "")
        report.row("At the peak", f"{server.megabytes():.0f} MB", "800 MB")
        time.sleep(60 * minutes)
        after = f"{server.megabytes(peak=False):.0f} MB"
        report.row(f"{minutes:g} minutes after they leave", after, "under 450 MB")
