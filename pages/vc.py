"""Shattering, growth, and the fundamental theorem."""

from functools import partial

import numpy as np
import streamlit as st

from learnlab.core.arrays import Floats
from learnlab.core.pac import boxes
from learnlab.core.shattering import growth as capacity
from learnlab.core.shattering.gallery import MAX_POINTS, arrangement, gallery
from learnlab.ui.board import Gesture
from learnlab.ui.figures.vc import growth as figures
from learnlab.ui.figures.vc import shattering
from learnlab.ui.hosts.app import lesson
from learnlab.ui.settings import choosers, controls, dragging, link
from learnlab.ui.sheet import Sheet

REACH = 0.95  # points stay this far inside the square
Points = tuple[tuple[float, ...], ...]


def shatter_view(points: Points, family: str) -> Sheet:
    X = np.array(points)
    return shattering.shatter(X, family, gallery(X, family))


def placed(points: Floats) -> dict[str, str]:
    return {"at": ",".join(f"{number:g}" for number in points.clip(-REACH, REACH).round(2).ravel())}


def chosen_points() -> Floats:
    """The link's own points if it has any, else an arrangement."""
    own = np.array(link.current().numbers("at"))
    shapes = {
        "circle": "On a circle",
        "nested": "One inside the others",
        "line": "On a line",
        "grid": "On a grid",
    }
    if 0 < len(own) <= 2 * MAX_POINTS and len(own) % 2 == 0:
        back = partial(
            st.button, "Back to an arrangement", on_click=link.current().set, args=({"at": None},)
        )
        controls.place("count", back)
        return own.reshape(-1, 2).clip(-REACH, REACH).round(2)
    shape = controls.choice("shape", "Points", shapes)
    return arrangement(
        shape, controls.slider("count", "How many", 1, MAX_POINTS, 3, 1, resets=["labeling"])
    )


def shatter() -> None:
    settings = link.current()
    with controls.panel():
        family = controls.choice("family", "Classifiers", shattering.FAMILIES)
        points = chosen_points()
        seen = points * [1, family != "intervals"]
        total = 2 ** len(points)
        labeling = int(np.clip(settings.number("labeling", 1), 0, total - 1))
        fewer = placed(points[:-1]) | {"labeling": str(labeling % (total // 2))}
        remove = partial(
            st.button, "Remove the last point", "remove", on_click=settings.set, args=(fewer,)
        )
        controls.place("count", partial(remove, disabled=len(points) == 1))
        with controls.row():
            for label, by in (("Previous page", -1), ("Next page", 1)) * (total > shattering.PAGE):
                turned = {"labeling": str((labeling + by * shattering.PAGE) % total)}
                controls.place(
                    "count", partial(st.button, label, on_click=settings.set, args=(turned,))
                )

    def on_pointer(gesture: Gesture) -> None:
        now = int(np.clip(settings.number("labeling", 1), 0, total - 1))
        if gesture.panel == "gallery":
            nearest = (
                np.abs(shattering.thumbnails(len(points)) - gesture.path[-1]).max(axis=1).argmin()
            )
            settings.set({"labeling": str(now - now % shattering.PAGE + nearest)}, not gesture.done)
            return
        row, place = dragging.held(gesture, seen), gesture.path[-1]
        if row is not None and not gesture.is_click:
            moved = points.copy()
            moved[row] = (place[0], points[row, 1]) if family == "intervals" else place
            settings.set(placed(moved), not gesture.done)
        elif gesture.done and row is not None:
            settings.set({"labeling": str(now ^ 1 << row)})
        elif gesture.done and len(points) < MAX_POINTS:
            settings.set(placed(np.vstack([points, place])))

    lesson.show(shatter_view, tuple(map(tuple, seen.tolist())), family, on_pointer=on_pointer)


def growth_view(family: str, parameters: int, seed: int) -> Sheet:
    rng, most, runs = np.random.default_rng(seed), 18, 400
    simulated = capacity.separable_share(parameters, most, runs, rng)
    return figures.growth(family, capacity.growth(family, most), parameters, simulated, runs)


def growth() -> None:
    with controls.panel():
        family = controls.choice("family", "Classifiers, on the left", shattering.FAMILIES)
        parameters = controls.slider("parameters", "Parameters d, on the right", 2, 8, 3, 1)
        seed = controls.seed("New trials")
    lesson.show(growth_view, family, parameters, seed)


def theorem_view(d: int, delta: float, seed: int) -> Sheet:
    epsilons = 1 / np.arange(10, 101, 5)
    measured = boxes.measured_sample_sizes(epsilons, delta, np.random.default_rng(seed))
    return figures.fundamental(epsilons, delta, measured, d)


def theorem() -> None:
    with controls.panel():
        d = controls.slider("d", "VC dimension d", 2, 12, 4, 2)
        delta, seed = choosers.delta(), controls.seed("New runs")
    lesson.show(theorem_view, d, delta, seed)


{"shatter": shatter, "growth": growth, "theorem": theorem}[lesson.tab()]()
