"""Choosing among models without fooling yourself."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core import catalogue, selection
from learnlab.core.arrays import Array
from learnlab.core.data.distributions import Mixture
from learnlab.core.learners import LEARNERS
from learnlab.core.selection import Plan
from learnlab.ui import scripts
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.selection import steps as figures
from learnlab.ui.figures.selection.curse import curse
from learnlab.ui.settings import Settings, choose_data, choose_experiment, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View
from learnlab.ui.work.store import digest

# Any other change makes a new experiment, whose test risk is sealed again.
REVEAL = link.key(
    "reveal", remembered=False, survives_only=("step", link.TAB, link.PRESENT, link.SCENE)
)


def winner_maps(plan: Plan) -> Array | None:
    return selection.winner_maps(plan, cached(selection.choose, plan))


def steps_sheet(plan: Plan, looks: int) -> Sheet:
    """With no look yet, nothing about the test set is computed, let alone sent."""
    choice = cached(selection.choose, plan)
    test = selection.reveal(plan, choice, looks) if looks else None
    grid = selection.picture_grid(plan)
    return figures.five_steps(plan, choice, grid, cached(winner_maps, plan), test)


def chosen_plan(ask: Settings) -> Plan:
    data = choose_data.dataset(ask, "either")
    tasks = {"classes": "Classes", "number": "A number"}
    if data.classes and (
        data.truth
        or not data.numeric
        or ask.choice("task", "Predict", tasks, buttons=True) == "classes"
    ):
        plan = Plan(
            data, choose_data.pair(ask, data), choose_experiment.class_loss(ask, data.classes)
        )
    else:
        target, x = choose_data.target_and_input(ask, data)
        plan = Plan(data, (x,), choose_experiment.regression_loss(ask), target)
    methods = {
        "1": "One validation set",
        "5": "5-fold cross-validation",
        "10": "10-fold cross-validation",
    }
    folds, seed = int(ask.choice("folds", "Validate by", methods)), ask.seed()
    with ask.group("Candidates"):
        titles = {name: LEARNERS[name]().title(plan.loss) for name in selection.FAMILIES}
        families = [name for name, title in titles.items() if ask.switch(name, title, True)]
        if ask.switch("all", "Use all variables"):
            rest = tuple(
                name for name in data.columns if name not in (*plan.variables, plan.target)
            )
            plan = replace(plan, variables=plan.variables + rest)
    return replace(plan, families=tuple(families), folds=folds, seed=seed)


def steps(ask: Settings) -> View:
    revealed = ask.values.get(REVEAL) == "1"
    reveal = {REVEAL: "1", "step": "5"}
    ask.add(Button(REVEAL, "Reveal the test risk", reveal, enabled=not revealed, primary=True))
    plan = chosen_plan(ask)
    store, look = ask.store, digest(repr(plan).encode())
    if revealed:
        store.put(f"look/{plan.data.fingerprint}/{look}", True)
    seen = store.under(f"look/{plan.data.fingerprint}/")
    if seen and look not in seen:
        ask.notes.append("You have seen a test risk on this data. Another look will be worth less.")
    return View(
        partial(steps_sheet, plan, len(seen) * revealed),
        script=lambda _: scripts.selection(plan, revealed),
    )


def curse_sheet(truth: Mixture, n_validation: int, seed: int, draft: bool) -> Sheet:
    return curse(
        selection.winners_curse(truth, n_validation, 40 if draft else 500, seed), n_validation
    )


def third_set(ask: Settings) -> View:
    labels = ask.choice("labels", "Labels", {"noise": "Pure noise", "moons": "Moons"}, buttons=True)
    n_validation = ask.stops("held", "Validation examples", (10, 25, 50, 100, 200), 25)
    seed = ask.seed("New runs")
    truth = catalogue.PURE_NOISE if labels == "noise" else catalogue.mixture("moons", 1.5)
    compute = partial(curse_sheet, truth, n_validation, seed)
    return View(partial(compute, False), draft=partial(compute, True))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    validation, test = np.sort(rng.choice(np.arange(5, 25), 6, replace=False)).reshape(2, 3)
    order, test = rng.permutation(3), test[[1, 0, 2]]  # the winner is not the best on the test set
    rows = [
        f"{name}: {validation[i]}% and {test[i]}%" for name, i in zip("ABC", order, strict=True)
    ]
    return Task({"scores": "; ".join(rows)}, near(float(test[0]), 1e-9))


VIEWS = {"steps": steps, "curse": third_set}
