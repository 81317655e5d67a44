"""The wine lab against the baseline app, in Chromium. Every timed setting is new to both caches."""

from collections.abc import Callable
from functools import partial
from statistics import median

from playwright.sync_api import Page

from . import report, stopwatch
from .harness import APP, BASELINE, chromium, new_page, serve, settle

ROUNDS = 7
_VARIABLES = ["malic acid", "ash", "magnesium", "total phenols", "alcalinity of ash"]
_DRAGGED = (
    "/",
    "/?probe=12.8,2.2&repeat=1",
    "/?data=moons&size=10000",
    "/regression",
    "/regression?input2=hue&loss=expectile",
    "/regression?data=sine&size=10000",
)


def _times(page: Page, url: str, showing: str) -> dict[str, float]:
    def new_k(turn: int) -> None:
        share = 0.1 + 0.11 * turn
        if showing == stopwatch.PLOTLY:
            return stopwatch.drag_widget(page, "K", share)
        stopwatch.point_along(page, page.locator(".board [type=range]"), share)
        return page.mouse.down()

    def new_seed(_: int) -> None:
        stopwatch.press(page, page.get_by_role("button", name="New split"))

    def new_loss(turn: int) -> None:
        stopwatch.press(page, page.get_by_role("radio", name=["Cost matrix", "0-1"][turn % 2]))

    def time(act: Callable[[int], None], turn: int) -> float:
        if act is new_loss:
            stopwatch.to_picture(page, showing, partial(new_seed, 0))
        return stopwatch.to_picture(page, showing, partial(act, turn))

    actions: dict[str, tuple[Callable[[int], None], int]] = {
        "K": (new_k, ROUNDS),
        "seed": (new_seed, ROUNDS),
        "split": (
            lambda turn: stopwatch.drag_widget(page, "Training share", 0.32 + 0.12 * turn),
            4,
        ),
        "loss": (new_loss, 6),
        "variable": (lambda turn: stopwatch.select(page, "Across", _VARIABLES[turn]), 5),
    }
    times = {}
    for number, (name, (act, rounds)) in enumerate(actions.items()):
        stopwatch.visit(page, f"{url}/?seed={100 * number}", showing)
        settle(page)
        times[name] = median(time(act, turn) for turn in range(rounds))
    return times


def run() -> None:
    times = []
    with chromium() as browser:
        for script, showing in ((APP, stopwatch.BOARD), (BASELINE, stopwatch.PLOTLY)):
            with serve(script) as server, new_page(browser) as page:
                times.append(_times(page, server.url, showing))
        report.heading(
            "The wine lab", "Action to picture", "LearnLab", "Baseline", "Ratio", "Target"
        )
        for name, ours in times[0].items():
            report.compare(
                f"New {name}", ours, times[1][name], {"K": "30×", "variable": "6×"}.get(name, "8×")
            )
        report.heading("Dragging K", "View", "Of display rate")
        with serve() as server, new_page(browser) as page:
            for address in _DRAGGED:
                stopwatch.visit(page, server.url + address)
                pictures, display = stopwatch.drag_rate(page)
                report.row(f"`{address}`", f"{pictures / display:.0%}")
