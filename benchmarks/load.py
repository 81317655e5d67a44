"""A class on one server, over the loopback address. Every loop is bounded in count and time."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser
from sklearn.neighbors import KNeighborsClassifier

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.losses import ZeroOne

from . import own_data, report, stopwatch
from .harness import APP, BASELINE, Server, chromium, new_page, serve
from .report import duration
from .visitor import visitor

# The slowest settings that the controls allow.
HEAVIEST = "/regression?data=sine&size=5000&share=90&loss=expectile&repeat=1"


def p95(times: list[float]) -> float:
    return float(np.quantile(times, 0.95))


async def _at_once(server: Server, addresses: list[str]) -> tuple[float, int]:
    """The 95th percentile of the waits, and the number of errors."""
    async with AsyncExitStack() as stack:
        crowd = [await stack.enter_async_context(visitor(server)) for _ in addresses]
        waits = await asyncio.gather(
            *(one.open(address) for one, address in zip(crowd, addresses, strict=True))
        )
        return p95(waits), sum(one.errors for one in crowd)


def warm(server: Server) -> None:
    """The teacher has opened the app before the class does."""
    asyncio.run(_at_once(server, ["/?seed=999"]))
    time.sleep(6)


def _thirty_single_maps() -> float:
    wine = catalogue.load("wine")
    experiment = Experiment(wine, wine.pair, ZeroOne())
    learning, grid = experiment.parts[0], experiment.grid.points()
    return 30 * report.timed(
        lambda: KNeighborsClassifier(5).fit(learning.X, learning.y).predict(grid)
    )


async def _others(server: Server, first_seed: int, heavy: str | None) -> float:
    """Five visitors ask for a new split about once a second, for some six seconds."""

    async def student(number: int) -> list[float]:
        rng, waits = random.Random(number), []
        async with visitor(server) as one:
            for turn in range(6):
                await asyncio.sleep(rng.uniform(0.4, 1.4))
                waits.append(await one.open(f"/?seed={first_seed + 10 * number + turn}"))
        return waits

    async with visitor(server) as hog:
        hogging = asyncio.create_task(hog.open(heavy)) if heavy else None
        waits = await asyncio.gather(*map(student, range(5)))
        if hogging:
            assert not hogging.done(), "the heavy visitor finished too soon to be a test"
            hogging.cancel()
    return p95([wait for each in waits for wait in each])


def _others_during_upload(browser: Browser, server: Server) -> float:
    """The largest table, read and then opened in the lab on all of its variables."""
    content = own_data.table(44_000, 50, np.random.default_rng(0), classes=20)
    with new_page(browser) as page, ThreadPoolExecutor(1) as pool:
        page.goto(f"{server.url}/data")
        page.locator("input[type=file]").wait_for(state="attached")
        others = pool.submit(asyncio.run, _others(server, 3000, None))
        page.locator("input[type=file]").set_input_files(
            {"name": "t.csv", "mimeType": "text/csv", "buffer": content}
        )
        page.get_by_role("button", name="Open in the lab").click()
        stopwatch.unfold(page, "More")
        page.get_by_text("Use all variables").click()
        return others.result()


def _launch(browser: Browser, script: Path) -> float:
    with new_page(browser) as page:
        start = time.perf_counter()
        with serve(script) as server:
            page.goto(server.url)
            page.wait_for_function(stopwatch.BOARD if script == APP else stopwatch.PLOTLY)
            return time.perf_counter() - start


def run() -> None:
    report.heading("A whole class", "Case", "LearnLab", "Compared with", "Target")
    crowds = []
    for script in (APP, BASELINE):
        with serve(script) as server:
            warm(server)
            seeds = asyncio.run(_at_once(server, [f"/?seed={seed}" for seed in range(1, 31)]))
            peak = server.megabytes()
            crowds.append((*seeds, peak, *asyncio.run(_at_once(server, ["/?seed=77"] * 100))))
    (ours, errors, peak, shared, shared_errors), (theirs, _, their_peak, their_shared, _) = crowds
    versus = f"baseline {duration(theirs)}: {theirs / ours:.1f}×"
    report.row("30 new seeds at once, p95", f"{duration(ours)}, {errors} errors", versus, "15×")
    report.row(
        "The same",
        duration(ours),
        f"30 single-K maps: {duration(_thirty_single_maps())}",
        "no slower",
    )
    report.row("The same, peak memory", f"{peak:.0f} MB", f"baseline {their_peak:.0f} MB", "500 MB")
    result = f"{duration(shared)}, {shared_errors} errors"
    report.row(
        "100 open one link, p95", result, f"baseline {duration(their_shared)}", f"{duration(ours)}"
    )
    with serve() as server:
        warm(server)
        calm, busy = (
            asyncio.run(_others(server, seed, heavy))
            for seed, heavy in ((1000, None), (2000, HEAVIEST))
        )
    with serve() as server:
        warm(server)
        with chromium() as browser:
            uploading = _others_during_upload(browser, server)
    for case, wait in (("the heaviest simulation", busy), ("the heaviest upload", uploading)):
        report.row(
            f"Others' p95 beside {case}",
            duration(wait),
            f"alone {duration(calm)}: {wait / calm:.1f}×",
            "at most 3×",
        )
    with chromium() as browser:
        pairs = [[_launch(browser, script) for script in (APP, BASELINE)] for _ in range(5)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    report.row(
        "Launch to first picture",
        duration(ours),
        f"baseline {duration(theirs)}: {theirs / ours:.2f}×",
        "1.5×",
    )
