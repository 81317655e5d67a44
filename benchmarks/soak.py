"""Thirty visitors wander over every view, each time with a random seed and data set."""

import asyncio
import random
import time
from statistics import median

from learnlab.core import catalogue

from . import report
from .harness import Server, serve, views
from .load import p95, warm
from .visitor import Visitor, visitor

_DATA = [*catalogue.REAL, "moons", "sine"]


async def _student(
    server: Server, number: int, end: float, waits: dict[str, list[float]]
) -> Visitor:
    rng = random.Random(number)
    async with visitor(server) as one:
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(3, 12))
            view = rng.choice(views())
            settings = f"seed={rng.randrange(1000)}&data={rng.choice(_DATA)}"
            waits[view].append(await one.open(f"{view}{'&' if '?' in view else '?'}{settings}"))
        return one


async def _wander(
    server: Server, minutes: int, waits: dict[str, list[float]]
) -> tuple[list[Visitor], list[float]]:
    """The visitors, and the server's memory after each minute."""

    async def watch() -> list[float]:
        return [await asyncio.sleep(60, 0.0) + server.megabytes(peak=False) for _ in range(minutes)]

    end, watching = time.monotonic() + 60 * minutes, asyncio.create_task(watch())
    crowd = await asyncio.gather(*(_student(server, number, end, waits) for number in range(30)))
    return crowd, await watching


def _spread(waits: list[float]) -> str:
    return f"{report.duration(median(waits))}, {report.duration(p95(waits))}"


def run(minutes: int = 10) -> None:
    by_view: dict[str, list[float]] = {view: [] for view in views()}
    with serve() as server:
        warm(server)
        crowd, memory = asyncio.run(_wander(server, minutes, by_view))
        peak = server.megabytes()
    waits = [wait for each in by_view.values() for wait in each]
    pictures = [wait for one in crowd for wait in one.to_picture]
    report.heading(f"30 visitors wander for {minutes} minutes", "Measure", "Result", "Target")
    report.row("Views opened, each with a random seed and data set", f"{len(waits):,}", "")
    report.row("Errors", str(sum(one.errors for one in crowd)), "0")
    report.row("Wait for a picture: median, p95", _spread(pictures), "")
    report.row("Wait for the finished view: median, p95", _spread(waits), "")
    for view in sorted(by_view, key=lambda view: -p95(by_view[view] or [0]))[:3]:
        report.row(
            f"The same for `{view}`, one of the three slowest", _spread(by_view[view]), "3 s"
        )
    report.row(
        "Memory, minute by minute (MB)", ", ".join(f"{mb:.0f}" for mb in memory), "levels off"
    )
    report.row("Peak memory", f"{peak:.0f} MB", "under 1 GB")
