"""Shattering, growth, and the fundamental theorem."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.pac import boxes
from learnlab.core.shattering import growth
from learnlab.core.shattering.gallery import MAX_POINTS, arrangement, gallery
from learnlab.ui.course.tasks import Task
from learnlab.ui.figures.vc import growth as figures
from learnlab.ui.figures.vc import shattering
from learnlab.ui.settings import Settings, choose_experiment, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Gesture, View

LABELING = link.key("labeling", reset_by=["count"])
REACH = 0.95  # points stay this far inside the square
Points = tuple[tuple[float, ...], ...]


def shatter_sheet(points: Points, family: str) -> Sheet:
    X = np.array(points)
    return shattering.shatter(X, family, gallery(X, family))


def placed(points: Floats) -> dict[str, str]:
    return {"at": ",".join(f"{number:g}" for number in points.clip(-REACH, REACH).round(2).ravel())}


def chosen_points(ask: Settings) -> Floats:
    """The link's own points if it has any, else an arrangement."""
    own = np.array(ask.numbers("at"))
    shapes = {
        "circle": "On a circle",
        "nested": "One inside the others",
        "line": "On a line",
        "grid": "On a grid",
    }
    if 0 < len(own) <= 2 * MAX_POINTS and len(own) % 2 == 0:
        ask.add(Button("count", "Back to an arrangement", {"at": None}))
        return own.reshape(-1, 2).clip(-REACH, REACH).round(2)
    shape = ask.choice("shape", "Arrangement", shapes)
    return arrangement(shape, ask.slider("count", "Number of points", 1, MAX_POINTS, 3, 1))


def respond(points: Floats, on_a_line: bool, labeling: int, gesture: Gesture) -> link.Changes:
    """Pick a labeling from the gallery; or drag a point, flip its label, or add one."""
    place = gesture.path[-1]
    if gesture.panel == "gallery":
        nearest = np.abs(shattering.thumbnails(len(points)) - place).max(axis=1).argmin()
        return {LABELING: str(labeling - labeling % shattering.PAGE + nearest)}
    row = gesture.grabs(points * [1, not on_a_line])
    if row is not None and not gesture.is_click:
        moved = points.copy()
        moved[row] = (place[0], points[row, 1]) if on_a_line else place
        return placed(moved)
    if gesture.done and row is not None:
        return {LABELING: str(labeling ^ (1 << row))}  # each point has one bit of the labeling
    return placed(np.vstack([points, place])) if gesture.done and len(points) < MAX_POINTS else {}


def shatter(ask: Settings) -> View:
    family = ask.choice("family", "Classifiers", shattering.FAMILIES)
    points, on_a_line = chosen_points(ask), family == "intervals"
    total = 2 ** len(points)
    labeling = int(np.clip(ask.number(LABELING, 1), 0, total - 1))
    fewer = placed(points[:-1]) | {LABELING: str(labeling % (total // 2))}
    ask.add(Button("count", "Remove the last point", fewer, enabled=len(points) > 1))
    if total > shattering.PAGE:
        with ask.group():
            for label, by in (("Previous page", -1), ("Next page", 1)):
                turned = str((labeling + by * shattering.PAGE) % total)
                ask.add(Button("count", label, {LABELING: turned}))
    seen = points * [1, not on_a_line]
    return View(
        partial(shatter_sheet, tuple(map(tuple, seen.tolist())), family),
        on_pointer=partial(respond, points, on_a_line, labeling),
    )


def growth_sheet(family: str, parameters: int, seed: int) -> Sheet:
    rng, most, runs = np.random.default_rng(seed), 18, 400
    simulated = growth.separable_share(parameters, most, runs, rng)
    return figures.growth(family, growth.growth(family, most), parameters, simulated, runs)


def growth_function(ask: Settings) -> View:
    family = ask.choice("family", "Classifiers", shattering.FAMILIES)
    parameters = ask.slider("parameters", "Parameters d of the linear classifier", 2, 8, 3, 1)
    seed = ask.seed("New trials")
    return View(partial(growth_sheet, family, parameters, seed))


def theorem_sheet(d: int, delta: float, seed: int) -> Sheet:
    epsilons = 1 / np.arange(10, 101, 5)
    measured = boxes.measured_sample_sizes(epsilons, delta, np.random.default_rng(seed))
    return figures.fundamental(epsilons, delta, measured, d)


def theorem(ask: Settings) -> View:
    d = ask.slider("d", "VC dimension d", 2, 12, 4, 2)
    delta, seed = choose_experiment.delta(ask), ask.seed("New runs")
    return View(partial(theorem_sheet, d, delta, seed))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    # Points that rise from left to right are never shattered.
    start = np.sort(rng.uniform(-0.8, 0.8, (4, 2)), axis=0).round(2)

    def is_shattered(board: Mapping[str, Any]) -> bool:
        return [board.get(fact) for fact in ("family", "n", "count")] == ["rectangles", 4, 16]

    return Task(
        {},
        is_shattered,
        {"family": "rectangles", "at": ",".join(map(str, start.ravel()))},
        on_board=True,
    )


VIEWS = {"shatter": shatter, "growth": growth_function, "theorem": theorem}
