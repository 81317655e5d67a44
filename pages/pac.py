"""Probably approximately correct learning."""

from typing import cast

import numpy as np

from learnlab.core import pac
from learnlab.core.pac import boxes
from learnlab.ui.figures.pac.guarantee import guarantee
from learnlab.ui.figures.pac.no_free_lunch import no_free_lunch
from learnlab.ui.figures.pac.rare_point import rare_point
from learnlab.ui.hosts.app import lesson
from learnlab.ui.settings import choosers, controls
from learnlab.ui.sheet import Sheet


def rare_view(p: float, seed: int) -> Sheet:
    return rare_point(pac.rare_point(p, np.random.default_rng(seed)), p)


def rare() -> None:
    with controls.panel():
        p = controls.stops("rare", "Chance of the rare point", (0.01, 0.02, 0.05, 0.1, 0.2), 0.05)
        seed = controls.seed("New samples")
    lesson.show(rare_view, p, seed)


def guarantee_view(
    cells: int | None, trouble: boxes.Trouble, epsilon: float, delta: float, seed: int
) -> Sheet:
    return guarantee(boxes.trials(cells, trouble, epsilon, delta, seed), epsilon, delta)


def many_runs() -> None:
    with controls.panel():
        classes = {
            str(cells): f"{len(boxes.grid_boxes(cells)):,} boxes on a {cells}×{cells} grid"
            for cells in (3, 4, 6, 8, 10)
        }
        chosen = controls.choice(
            "class", "Class of models", classes | {"tightest": "The tightest rectangle"}, "6"
        )
        epsilon = controls.stops(
            "epsilon", "Accepted risk ε", (0.02, 0.05, 0.1, 0.15, 0.2, 0.3), 0.1
        )
        delta = choosers.delta()
        troubles = {
            "none": "None",
            "noise": f"Flip {boxes.NOISE:.0%} of the labels",
            "outside": "A target outside the class",
        }
        trouble = cast(boxes.Trouble, controls.choice("trouble", "Broken assumption", troubles))
        seed = controls.seed("New runs")
    lesson.show(
        guarantee_view, None if chosen == "tightest" else int(chosen), trouble, epsilon, delta, seed
    )


def lunch_view(n_seen: int) -> Sheet:
    return no_free_lunch(pac.no_free_lunch(n_seen))


def lunch() -> None:
    with controls.panel():
        n_seen = controls.slider("seen", "Inputs seen, of 8", 1, 7, 4, 1)
    lesson.show(lunch_view, n_seen)


{"rare": rare, "guarantee": many_runs, "lunch": lunch}[lesson.tab()]()
