"""Pitfalls: two kinds of leakage, the curse of dimensionality, and unscaled inputs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners.base import Learner
from learnlab.core.learners.knn import Knn
from learnlab.core.learners.linear import Linear
from learnlab.core.learners.svm import Svm
from learnlab.core.learners.tree import Tree
from learnlab.core.lessons.pitfalls import Entry, HeldOut, Trial, dimensions, leakage, units
from learnlab.core.loops import each
from learnlab.core.losses import ZeroOne
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.pitfalls import dimensions as dimensions_figure
from learnlab.ui.figures.pitfalls import leakage as leakage_figure
from learnlab.ui.figures.pitfalls import risks
from learnlab.ui.figures.pitfalls import units as units_figure
from learnlab.ui.settings import Settings, choose_data, choose_learner, choose_value
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View

FEW_ROWS, MANY_ROWS = (50, 100, 200), (200, 500, 1000, 2000)  # the first is the default
NEIGHBOURS = 5
Results = dict[Entry, HeldOut]


def _trial(ask: Settings, data: Dataset, variables: Sequence[str], sizes: Sequence[int]) -> Trial:
    """Every step refits the learner in every fold, so a large table gives only a sample."""
    experiment = Experiment(data, tuple(variables), ZeroOne(), seed=ask.current_seed)
    complete = len(experiment.sample)
    offered = sorted({min(size, complete) for size in sizes})
    rows = ask.stops("rows", "Rows used", offered, offered[0]) if len(offered) > 1 else complete
    return Trial(experiment, rows)


def _usual(trial: Trial, learner: Learner, width: int, k: int = NEIGHBOURS) -> Entry:
    """The learner at a value that suits the data's size, on up to `width` inputs."""
    rows, classes = trial.training_rows, len(trial.experiment.data.classes)
    wanted: dict[Learner, float] = {
        Knn(): k,
        Svm(): 1 / width,  # squared distances grow with the number of inputs
        Tree(): np.ceil(np.log2(classes)) + 1 + (classes == 2),  # a few leaves for each class
        Linear("lasso"): 0.4 * np.sqrt(rows),  # a junk input's pull grows with √rows
    }
    stops = learner.stops(rows, width)
    return Entry(learner, choose_value.nearest(stops, wanted.get(learner, learner.slider.default)))


def _chosen(ask: Settings, trial: Trial, width: int, k: int = NEIGHBOURS) -> Entry:
    learner = choose_learner.menu(ask, ZeroOne())
    stops, usual = learner.stops(trial.training_rows, width), _usual(trial, learner, width, k)
    return Entry(learner, choose_value.among(ask, learner, stops, usual.value))


def _with_rivals(
    ask: Settings, trial: Trial, width: int, rivals: Sequence[Learner]
) -> tuple[Entry, ...]:
    """The chosen learner comes first."""
    chosen = _chosen(ask, trial, width)
    return chosen, *(_usual(trial, rival, width) for rival in rivals if rival != chosen.learner)


def choosing_sheet(trial: Trial, entry: Entry) -> Sheet:
    leak = leakage.chosen_inputs(trial, entry, leakage.KEPT)
    return leakage_figure.chosen_inputs(trial, entry, leakage.KEPT, leak)


def choosing_inputs(ask: Settings) -> View:
    own = leakage.NOISE, partial(leakage.pure_noise, ask.current_seed)
    data = choose_data.dataset(ask, "classification", "noise", own)
    trial = _trial(ask, data, data.columns, FEW_ROWS)
    entry = _chosen(ask, trial, max(leakage.KEPT), k=1)
    ask.seed("New noise")
    return View(partial(choosing_sheet, trial, entry))


def repeats_sheet(trial: Trial, entry: Entry) -> Sheet:
    leak = leakage.repeated_rows(trial, entry, leakage.COPIES)
    return leakage_figure.repeated_rows(trial, entry, leakage.COPIES, leak)


def repeated_rows(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification")
    trial = _trial(ask, data, choose_data.pair(ask, data), MANY_ROWS)
    entry = _chosen(ask, trial, trial.width, k=1)
    ask.seed("New folds")
    return View(partial(repeats_sheet, trial, entry))


def _affordable(run: Callable[[Entry], HeldOut], entries: Sequence[Entry]) -> Results:
    """A rival that would take too long is left out. Only the chosen learner can be refused."""

    def attempt(entry: Entry) -> HeldOut | None:
        try:
            return run(entry)
        except InputError:
            if entry == entries[0]:
                raise
            return None

    return {
        entry: found for entry, found in zip(entries, each(attempt, entries), strict=True) if found
    }


def _with_notes(sheet: Sheet, entries: Sequence[Entry], results: Results) -> Sheet:
    missing = [risks.title(entry) for entry in entries if entry not in results]
    notes = (
        f"{name} is left out, because it would take too long on this data." for name in missing
    )
    return replace(sheet, facts={**sheet.facts, "notes": (*sheet.facts["notes"], *notes)})


def curse_sheet(trial: Trial, entries: tuple[Entry, ...]) -> Sheet:
    """Each learner is cached apart, so choosing another one leaves the rest."""
    counts = dimensions.JUNK
    results = _affordable(lambda one: cached(dimensions.junk_inputs, trial, one, counts), entries)
    apart = cached(dimensions.distances, trial, counts)
    return _with_notes(dimensions_figure.sheet(trial, counts, apart, results), entries, results)


def curse(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification")
    trial = _trial(ask, data, data.columns, MANY_ROWS)
    rivals = Knn(), Tree(), Linear("lasso")
    entries = _with_rivals(ask, trial, trial.width + max(dimensions.JUNK), rivals)
    ask.seed("New junk")
    return View(partial(curse_sheet, trial, entries))


def scaling_sheet(trial: Trial, entries: tuple[Entry, ...]) -> Sheet:
    factors = units.FACTORS
    results = _affordable(lambda one: cached(units.new_units, trial, one, factors, False), entries)
    standardised = units.new_units(trial, entries[0], factors, True)
    return _with_notes(units_figure.sheet(trial, factors, results, standardised), entries, results)


def scaling(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification")
    trial = _trial(ask, data, choose_data.pair(ask, data), MANY_ROWS)
    entries = _with_rivals(ask, trial, trial.width, (Knn(), Svm(), Linear(), Tree()))
    ask.seed("New folds")
    return View(partial(scaling_sheet, trial, entries))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    inputs, share = int(rng.choice([4, 5, 6, 8, 13, 20])), int(rng.choice([2, 5, 10]))
    answer = 100 * dimensions.cube_side(share / 100, inputs)
    return Task({"inputs": inputs, "share": share}, near(answer, 0.51))


VIEWS = {"choosing": choosing_inputs, "repeats": repeated_rows, "curse": curse, "scaling": scaling}
