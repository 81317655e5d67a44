"""Choosing among models without fooling yourself."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from learnlab.core import catalogue, selection
from learnlab.core.arrays import Array
from learnlab.core.data.distributions import Mixture
from learnlab.core.learners.candidates import FAMILIES
from learnlab.core.selection import Plan
from learnlab.ui import scripts
from learnlab.ui.cache import cached
from learnlab.ui.figures.selection import steps as figures
from learnlab.ui.figures.selection.curse import curse
from learnlab.ui.hosts.app import keeper, lesson
from learnlab.ui.settings import choosers, controls, link
from learnlab.ui.sheet import Sheet
from learnlab.ui.work.store import digest


def winner_on_grid(plan: Plan) -> Array:
    choice, grid = cached(selection.choose, plan), selection.picture_grid(plan)
    fits = [selection.predict(plan, choice, grid.points(), refit) for refit in (False, True)]
    return np.reshape(fits, (2, *grid.shape))


def steps_view(plan: Plan, looks: int) -> Sheet:
    """With no look yet, nothing about the test set is computed, let alone sent."""
    choice, test = cached(selection.choose, plan), None
    if looks:
        losses, ceiling = selection.final_losses(plan, choice), selection.ceiling(plan)
        once, widened = (selection.interval(losses, ceiling, n) for n in (1, looks))
        test = figures.Revealed(losses.mean(), once, looks, widened)
    fits = (
        cached(winner_on_grid, plan) if len(plan.variables) == (1 if plan.target else 2) else None
    )
    return figures.five_steps(plan, choice, selection.picture_grid(plan), fits, test)


def chosen_plan() -> Plan:
    data = choosers.dataset("either")
    tasks = {"classes": "Classes", "number": "A number"}
    if data.classes and (
        data.truth
        or not data.numeric
        or controls.choice("task", "Predict", tasks, buttons=True) == "classes"
    ):
        plan = Plan(data, choosers.pair(data), choosers.class_loss(data.classes))
    else:
        target, x = choosers.target_and_input(data)
        plan = Plan(data, (x,), choosers.regression_loss(), target)
    methods = {
        "1": "One validation set",
        "5": "5-fold cross-validation",
        "10": "10-fold cross-validation",
    }
    folds, seed = int(controls.choice("folds", "Validate by", methods)), controls.seed()
    with controls.folded("Candidates"):
        families = [
            name
            for name, each in FAMILIES.items()
            if controls.switch(name, each.titles[plan.target is None], True)
        ]
        if controls.switch("all", "Use all variables"):
            rest = tuple(
                name for name in data.columns if name not in (*plan.variables, plan.target)
            )
            plan = replace(plan, variables=plan.variables + rest)
    return replace(plan, families=tuple(families), folds=folds, seed=seed)


def steps() -> None:
    revealed = link.current().values.get("reveal") == "1"
    with controls.panel():
        reveal = partial(link.current().set, {"reveal": "1", "step": "5"})
        button = partial(
            st.button, "Reveal the test risk", "unseal", on_click=reveal, type="primary"
        )
        controls.place("reveal", partial(button, disabled=revealed, width="stretch"))
        plan = chosen_plan()
    store, look = keeper.store(), digest(repr(plan).encode())
    if revealed:
        store.put(f"look/{plan.data.fingerprint}/{look}", True)
    seen = store.under(f"look/{plan.data.fingerprint}/")
    if seen and look not in seen:
        lesson.note("You have seen a test risk on this data. Another look will be worth less.")
    lesson.show(
        steps_view, plan, len(seen) * revealed, script=lambda _: scripts.selection(plan, revealed)
    )


def curse_view(truth: Mixture, n_validation: int, seed: int, draft: bool) -> Sheet:
    return curse(
        selection.winners_curse(truth, n_validation, 40 if draft else 500, seed), n_validation
    )


def third_set() -> None:
    with controls.panel():
        labels = controls.choice(
            "labels", "Labels", {"noise": "Pure noise", "moons": "Moons"}, buttons=True
        )
        n_validation = controls.stops("held", "Validation examples", (10, 25, 50, 100, 200), 25)
        seed = controls.seed("New runs")
    truth = catalogue.PURE_NOISE if labels == "noise" else catalogue.mixture("moons", 1.5)
    lesson.show_in_stages(curse_view, truth, n_validation, seed)


{"steps": steps, "curse": third_set}[lesson.tab()]()
