"""Probably approximately correct learning."""

from functools import partial
from typing import cast

import numpy as np

from learnlab.core import pac
from learnlab.core.pac import boxes, sample_size
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.pac.guarantee import guarantee
from learnlab.ui.figures.pac.no_free_lunch import no_free_lunch
from learnlab.ui.figures.pac.rare_point import rare_point
from learnlab.ui.settings import Settings, choose_experiment
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View


def rare_sheet(p: float, seed: int) -> Sheet:
    return rare_point(pac.rare_point(p, np.random.default_rng(seed)), p)


def rare(ask: Settings) -> View:
    p = ask.stops("rare", "Chance of the rare input", (0.01, 0.02, 0.05, 0.1, 0.2), 0.05)
    seed = ask.seed("New samples")
    return View(partial(rare_sheet, p, seed))


def guarantee_sheet(
    cells: int | None, trouble: boxes.Trouble, epsilon: float, delta: float, seed: int
) -> Sheet:
    return guarantee(boxes.trials(cells, trouble, epsilon, delta, seed), epsilon, delta)


def many_runs(ask: Settings) -> View:
    classes = {
        str(cells): f"{len(boxes.grid_boxes(cells)):,} boxes on a {cells}×{cells} grid"
        for cells in (3, 4, 6, 8, 10)
    }
    chosen = ask.choice(
        "class", "Class of models", classes | {"tightest": "The tightest rectangle"}, "6"
    )
    epsilon = ask.stops("epsilon", "Accepted risk ε", (0.02, 0.05, 0.1, 0.15, 0.2, 0.3), 0.1)
    delta = choose_experiment.delta(ask)
    troubles = {
        "none": "None",
        "noise": f"Flip {boxes.NOISE:.0%} of the labels",
        "outside": "A target outside the class",
    }
    trouble = cast(boxes.Trouble, ask.choice("trouble", "Broken assumption", troubles))
    seed = ask.seed("New runs")
    return View(
        partial(
            guarantee_sheet,
            None if chosen == "tightest" else int(chosen),
            trouble,
            epsilon,
            delta,
            seed,
        )
    )


def lunch_sheet(n_seen: int) -> Sheet:
    return no_free_lunch(pac.no_free_lunch(n_seen))


def lunch(ask: Settings) -> View:
    n_seen = ask.slider("seen", "Training set size, of 8 inputs", 1, 7, 4, 1)
    return View(partial(lunch_sheet, n_seen))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    models, epsilon = 100 * int(rng.integers(2, 100)), int(rng.integers(2, 11)) / 100
    return Task({"models": models, "epsilon": epsilon}, near(sample_size(models, epsilon, 0.05), 0))


VIEWS = {"rare": rare, "guarantee": many_runs, "lunch": lunch}
