"""Cross-validation: the folds, how steady its choice is, and learning curves."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from learnlab.core.lessons import cross_validation, learning_curves
from learnlab.core.lessons.cross_validation import MAX_DRAWN_FOLDS, Folded
from learnlab.core.lessons.learning_curves import Growing
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.cross_validation import choice, folds
from learnlab.ui.figures.cross_validation import learning_curves as curve_figures
from learnlab.ui.settings import Settings, choose_data, choose_learner, choose_task, link
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View

Kind = TypeVar("Kind", bound=Folded)
FOLD_COUNTS = (*range(2, 11), 15, 20, 30, 50, 100)
# These sliders start at their far end, which other settings move.
link.key(folds.FOLD, reset_by=("folds", *link.OF_THE_DATA))
link.key(choice.SHUFFLE, reset_by=("folds", choose_learner.LEARNER, *link.OF_THE_DATA))


def _experiment(ask: Settings, kind: type[Kind], most_folds: float | None = None) -> Kind:
    """The number of folds is asked for only if there is a `most_folds`."""
    problem = choose_task.problem(ask, choose_data.dataset(ask, "either"))
    variables = choose_task.all_variables(ask, problem).variables
    learner = choose_learner.menu(ask, problem.loss)
    experiment = kind(problem.data, variables, problem.loss, problem.target, learner=learner)
    if most_folds is not None:
        n = len(experiment.sample)
        counts = [count for count in (*(c for c in FOLD_COUNTS if c < n), n) if count <= most_folds]
        experiment = replace(experiment, folds=ask.stops("folds", "Folds", counts, min(5, n)))
    seed = ask.seed("New folds")
    with ask.group("More"):
        standardise = ask.switch("standardise", "Standardise", True)
        learner = choose_learner.options(ask, learner, problem.loss)
    return replace(experiment, seed=seed, standardise=standardise, learner=learner)


def folds_sheet(experiment: Folded) -> Sheet:
    found = cross_validation.cross_validated(experiment)
    shown = experiment.sample.take(folds.drawn_places(found.fold_of))
    return folds.sheet(experiment, found, cross_validation.fold_models(experiment, found, shown))


def the_folds(ask: Settings) -> View:
    return View(partial(folds_sheet, _experiment(ask, Folded, np.inf)))


def choice_sheet(experiment: Folded, shuffles: int) -> Sheet:
    return choice.sheet(experiment, cross_validation.shuffled(experiment, shuffles))


def the_choice(ask: Settings) -> View:
    experiment = _experiment(ask, Folded, MAX_DRAWN_FOLDS)
    return View(partial(choice_sheet, experiment, cross_validation.affordable_shuffles(experiment)))


def curves_sheet(experiment: Growing, runs: int) -> Sheet:
    return curve_figures.sheet(experiment, learning_curves.curves(experiment, runs))


def the_curves(ask: Settings) -> View:
    experiment = _experiment(ask, Growing)
    return View(partial(curves_sheet, experiment, learning_curves.affordable_runs(experiment)))


def task(seed: int) -> Task:
    """The rule's choice is never the best K, and no mean lies on the limit."""
    rng, ks = np.random.default_rng(seed), (1, 5, 15, 25, 45, 75)
    best, error = int(rng.integers(8, 20)), int(rng.integers(2, 5))
    within = int(rng.integers(1, 3))  # how many larger K stay under the limit
    above = [error + 4, error - 1, 0, *np.linspace(0, error, within + 2)[1:-1]]
    above += [error + 1 + 3 * place for place in range(len(ks) - len(above))]
    means = "; ".join(f"K = {k}: {best + more:.1f}%" for k, more in zip(ks, above, strict=True))
    return Task({"means": means, "error": error}, near(ks[2 + within], 1e-9))


VIEWS = {"folds": the_folds, "choice": the_choice, "curves": the_curves}
