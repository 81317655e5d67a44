"""Learners side by side on one split, and a gallery of them all."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from learnlab.core import catalogue
from learnlab.core.arrays import Array
from learnlab.core.evaluation import comparison
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners import LEARNERS, name_of
from learnlab.core.loops import each
from learnlab.core.losses import Squared, ZeroOne
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.compare import gallery, side_by_side
from learnlab.ui.figures.compare.side_by_side import LETTERS, Slot
from learnlab.ui.settings import (
    Settings,
    choose_data,
    choose_experiment,
    choose_learner,
    choose_task,
    link,
)
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Elsewhere, Gesture, View

DEFAULTS = ("knn", "linear", "tree", "svm")
WITH_CLASSES, WITH_NUMBERS = ("wine", "moons", "rings", "xor"), ("sine", "engel", "diabetes")


def _entrant(experiment: Experiment) -> comparison.Entrant:
    return cached(comparison.enter, experiment)


def _outcomes(first: Experiment, second: Experiment, level: float) -> Array:
    a, b = (_entrant(one).predictions for one in (first, second))
    return comparison.outcomes(a, b, first.parts[1].y, first.loss, level)


def sides_sheet(experiments: tuple[Experiment, ...], disagree: bool) -> Sheet:
    """Each learner and each pair is cached apart, so a change in one slot leaves the others."""
    comparison.require_feasible(experiments)
    entrants = each(_entrant, experiments)
    slots = [Slot(i, one, entrants[i]) for i, one in enumerate(experiments)]
    outcomes = {
        (i, j): cached(_outcomes, experiments[i], experiments[j], comparison.level(len(slots)))
        for i, j in combinations(range(len(slots)), 2)
    }
    return side_by_side.sheet(slots, outcomes, disagree)


def sides(ask: Settings) -> View:
    data, learners = choose_data.dataset(ask, "either"), []
    with ask.group("Inputs, loss and split"):
        common = choose_task.all_variables(ask, choose_task.problem(ask, data))
        share = choose_experiment.training_share(ask)
    common = replace(common, share=share, seed=ask.seed())
    disagree = comparison.can_be_drawn(common) and ask.switch(
        "disagree", "Mark where they disagree"
    )
    count = int(ask.choice("count", "Learners", ("2", "3", "4"), "3", buttons=True))
    for place, letter in enumerate(LETTERS[:count]):
        suffix = str(place + 1)
        learner = choose_learner.menu(
            ask, common.loss, DEFAULTS[place], suffix, f"Learner {letter}"
        )
        if learner.options(common.loss):
            with ask.group(f"Options of {letter}"):
                learner = choose_learner.options(ask, learner, common.loss, suffix)
        learners.append(learner)
    experiments = tuple(replace(common, learner=learner) for learner in learners)
    return View(partial(sides_sheet, experiments, disagree))


def _row(name: str, classes: bool, seed: int) -> tuple[Experiment, ...]:
    """What a lab opens on, for this data set and each learner."""
    data = catalogue.load(name) if name in catalogue.REAL else catalogue.generate(name, seed=seed)
    if classes:
        common = Experiment(data, data.pair or data.columns[:2], ZeroOne(), seed=seed)
    else:
        common = Experiment(data, (str(data.input),), Squared(), data.target, seed=seed)
    learners = (kind() for kind in LEARNERS.values())
    return tuple(replace(common, learner=one) for one in learners if one.title(common.loss))


def _best(experiment: Experiment) -> comparison.Best:
    # A copy, so that the fitted path is not kept alive by the view.
    return cached(comparison.best, replace(experiment), gallery.CELLS)


def gallery_sheet(tiles: gallery.Tiles, draft: bool) -> Sheet:
    """A draft has only the first learner."""
    ready = 1 if draft else len(tiles[0])
    results = each(lambda row: [*each(_best, row[:ready]), *[None] * len(row[ready:])], tiles)
    return gallery.sheet(tiles, results)


def _open_in_lab(
    names: tuple[str, ...], tiles: gallery.Tiles, gesture: Gesture
) -> link.Changes | Elsewhere:
    tile = gallery.tile_at(gesture.path[0], tiles)
    if tile is None or not (gesture.done and gesture.is_click):
        return {}
    experiment = tiles[tile[0]][tile[1]]
    values = {
        "data": names[tile[0]],
        "learner": name_of(experiment.learner),
        experiment.learner.slider.key: f"{_best(experiment).value:.12g}",
    }
    values |= {"seed": str(experiment.seed)} if experiment.seed else {}
    return Elsewhere("regression" if experiment.target else "lab", values)


def every_learner(ask: Settings) -> View:
    classes, seed = choose_task.predicts_classes(ask), ask.seed()
    names = WITH_CLASSES if classes else WITH_NUMBERS
    tiles = tuple(_row(name, classes, seed) for name in names)
    ask.datasets += [row[0].data for row in tiles]
    return View(
        partial(gallery_sheet, tiles, False),
        draft=partial(gallery_sheet, tiles, True),
        is_long=True,
        on_pointer=partial(_open_in_lab, names, tiles),
    )


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    both, only_a, only_b = rng.choice(np.arange(3, 20), 3, replace=False).tolist()
    given = {"a": both + only_a, "b": both + only_b, "both": both}
    return Task(given, near(only_a + only_b, 1e-9), {"count": "2"})


VIEWS = {"sides": sides, "gallery": every_learner}
