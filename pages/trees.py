"""One tree as it grows, a forest as it votes, and boosting as it corrects itself."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.evaluation.experiment import Evaluation, Experiment, evaluate
from learnlab.core.learners.base import Learner
from learnlab.core.learners.boosting import Boosting
from learnlab.core.lessons import tree_growth
from learnlab.core.lessons.ensembles import PlaneForest
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.trees import boosting, cuts, forest, growing
from learnlab.ui.settings import Settings, choose_learner, choose_plane, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Gesture, View

OWN_CUT = link.key("own_cut", reset_by=(*link.OF_THE_DATA, "task", "x", "y", "input"))


def _experiment(ask: Settings, data: str, learner: Learner) -> Experiment:
    experiment = choose_plane.problem(ask, data)
    learner = choose_learner.options(ask, learner, experiment.loss)
    ask.seed("New training set")  # here a "split" is a cut of the tree
    return replace(experiment, learner=learner)


def _grown(experiment: Experiment) -> tuple[Experiment, Evaluation]:
    """If the tree runs out of splits, the slider ends there."""
    tree, growth = experiment.learner, experiment.model.path
    assert isinstance(tree, tree_growth.Growing) and isinstance(growth, tree_growth.Growth)
    if len(growth.splits) < tree.splits:
        experiment = replace(experiment, learner=replace(tree, splits=len(growth.splits)))
    return experiment, evaluate(experiment)


def tree_sheet(experiment: Experiment, own: cuts.Cut | None) -> Sheet:
    """Moving the student's cut does not grow the tree again."""
    return growing.sheet(*cached(_grown, experiment), own)


def _own_cut(ask: Settings, experiment: Experiment) -> cuts.Cut | None:
    match ask.numbers(OWN_CUT):
        case [column, threshold] if column in range(len(experiment.variables)):
            return int(column), float(np.clip(threshold, *experiment.grid.ranges[int(column)]))
    return None


def _place_cut(experiment: Experiment, own: cuts.Cut | None, gesture: Gesture) -> link.Changes:
    """On the map, the cut runs the way that the pointer went. A click keeps its direction."""
    if gesture.panel == "cuts":
        column, threshold = cuts.cut_at(experiment, gesture.path[-1, 0])
    elif experiment.target or gesture.is_click:
        column = own[0] if own else 0
        threshold = gesture.path[-1, column]
    else:
        column = int(np.ptp(gesture.path / gesture.pixel, axis=0).argmin())
        threshold = gesture.path[:, column].mean()
    precision = np.ptp(experiment.grid.ranges[column]) / 1000
    return {OWN_CUT: f"{column},{link.place([threshold], [precision])}"}


def one_tree(ask: Settings) -> View:
    experiment = replace(_experiment(ask, "moons", tree_growth.Growing()), standardise=False)
    own = _own_cut(ask, experiment)
    ask.add(Button(OWN_CUT, "Remove your cut", {OWN_CUT: None}, enabled=own is not None))
    return View(
        partial(tree_sheet, experiment, own), on_pointer=partial(_place_cut, experiment, own)
    )


def forest_sheet(experiment: Experiment) -> Sheet:
    return forest.sheet(experiment, evaluate(experiment))


def many_trees(ask: Settings) -> View:
    return View(partial(forest_sheet, _experiment(ask, "moons", PlaneForest())))


def boosting_sheet(experiment: Experiment) -> Sheet:
    return boosting.sheet(experiment, evaluate(experiment))


def boosted_trees(ask: Settings) -> View:
    return View(partial(boosting_sheet, _experiment(ask, "sine", Boosting())))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    counts = rng.integers([6, 1, 1, 9], [12, 4, 4, 16]).tolist()
    classes, right = np.repeat([0, 1, 0, 1], counts), np.repeat([False, False, True, True], counts)
    after = tree_growth.impurity_after(np.eye(2)[classes], right)
    given = dict(zip(("left_a", "left_b", "right_a", "right_b"), counts, strict=True))
    return Task(given, near(after, 0.001), {"splits": "0"})


VIEWS = {"tree": one_tree, "forest": many_trees, "boosting": boosted_trees}
