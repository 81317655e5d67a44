"""A class on one server, over the loopback address. Every loop is bounded in count and time."""

import asyncio
import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import dataclass

import numpy as np
from playwright.sync_api import Browser

from learnlab.core.learners import LEARNERS

from . import own_data, report, stopwatch
from .harness import APP, BASELINE, Server, chromium, new_page, serve
from .report import duration
from .visitor import visitor

# The slowest settings that the controls allow.
HEAVIEST = "/regression?data=sine&size=5000&share=90&loss=expectile&repeat=1"


def p95(times: Sequence[float]) -> float:
    return float(np.quantile(times, 0.95))


@dataclass(frozen=True)
class Crowd:
    """How visitors fared who all asked at once. Waits are 95th percentiles."""

    to_picture: float
    to_page: float
    errors: int
    megabytes: float  # the server's peak


async def _at_once(server: Server, addresses: list[str]) -> Crowd:
    async with AsyncExitStack() as stack:
        crowd = [await stack.enter_async_context(visitor(server)) for _ in addresses]
        waits = await asyncio.gather(
            *(one.open(address) for one, address in zip(crowd, addresses, strict=True))
        )
    pictures = [wait for one in crowd for wait in one.to_picture]
    return Crowd(p95(pictures), p95(waits), sum(one.errors for one in crowd), server.megabytes())


def warm(server: Server) -> None:
    """The teacher has opened the app before the class does."""
    asyncio.run(_at_once(server, ["/?seed=999"]))
    time.sleep(6)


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
        page.get_by_text("Use all inputs").click()
        return others.result()


def _crowds() -> None:
    rng, seeds = random.Random(2027), range(1, 31)
    cases = {
        "30 new seeds": [f"/?seed={seed}" for seed in seeds],
        "30 new seeds, each with a random learner": [
            f"/?seed={100 + seed}&learner={rng.choice(list(LEARNERS))}" for seed in seeds
        ],
        "100 open one link": ["/?seed=77"] * 100,
    }
    columns = "First picture", "Baseline", "Ratio", "Whole page", "Peak memory", "Errors"
    report.heading("A whole class at once (p95)", "Case", *columns)
    results = []
    for script in (APP, BASELINE):
        with serve(script) as server:
            warm(server)
            for name in LEARNERS:  # so that neither app is timed on its imports
                asyncio.run(_at_once(server, [f"/?seed=999&learner={name}"]))
            results.append([asyncio.run(_at_once(server, links)) for links in cases.values()])
    for case, ours, theirs in zip(cases, *results, strict=True):
        report.row(
            case,
            duration(ours.to_picture),
            duration(theirs.to_picture),
            f"{theirs.to_picture / ours.to_picture:.1f}×",
            duration(ours.to_page),
            f"{ours.megabytes:.0f} MB",
            str(ours.errors + theirs.errors),
        )


def run() -> None:
    _crowds()
    report.heading("Five visitors ask for new seeds (p95)", "Beside", "Whole page", "Against alone")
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
    for case, wait in (("The heaviest simulation", busy), ("The heaviest upload", uploading)):
        report.row(case, duration(wait), f"{wait / calm:.1f}×")
