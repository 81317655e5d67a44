"""Choosing among models without fooling yourself."""

from functools import partial

import numpy as np

from learnlab.core import catalogue, selection
from learnlab.core.data.distributions import Mixture
from learnlab.core.evaluation import candidates
from learnlab.core.evaluation.comparison import can_be_drawn
from learnlab.core.selection import Plan
from learnlab.ui import scripts
from learnlab.ui.cache import cached
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.selection import steps as figures
from learnlab.ui.figures.selection.curse import curse
from learnlab.ui.settings import Settings, choose_data, choose_task, link
from learnlab.ui.settings.controls import Button
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Gesture, View
from learnlab.ui.work.store import digest

MODEL = "model"  # the candidate whose row was clicked
# Any other change makes a new experiment, whose test risk is sealed again.
REVEAL = link.key(
    "reveal",
    remembered=False,
    survives_only=("step", MODEL, link.TAB, link.SCENE, link.STAGE, *link.MODES),
)


def steps_sheet(plan: Plan, looks: int, model: str) -> Sheet:
    """With no look yet, nothing about the test set is computed, let alone sent."""
    choice = cached(selection.choose, plan)
    test = selection.reveal(plan, choice, looks) if looks else None
    fits, picked = None, None
    if can_be_drawn(plan.experiment):
        picked = next((i for i, each in enumerate(plan.candidates) if each.id == model), None)
        shown = (choice.winner if picked is None else picked, False), (choice.winner, True)
        fits = np.vstack([cached(selection.candidate_map, plan, *each) for each in shown])
    return figures.five_steps(plan, choice, selection.picture_grid(plan), fits, test, picked)


def _pick(plan: Plan, model: str, gesture: Gesture) -> link.Changes:
    """A click on a row shows that model, at a step that can show it. A second click lets it go."""
    step, row = map(int, gesture.path[0])
    order = figures.listed_at(step, cached(selection.choose, plan))
    if not 0 <= row < len(order):  # the click was on an older, longer leaderboard
        return {}
    wanted = plan.candidates[order[row]].id
    if step not in figures.SHOWS_THE_PICK:
        return {MODEL: wanted, "step": None}
    return {MODEL: None if wanted == model else wanted}


def chosen_plan(ask: Settings) -> Plan:
    problem = choose_task.problem(ask, choose_data.dataset(ask, "either"))
    methods = {
        "1": "One validation set",
        "5": "5 folds",
        "10": "10 folds",
    }
    folds, seed = int(ask.choice("folds", "Validate on", methods)), ask.seed()
    with ask.group("Candidates"):
        titles = {name: candidates.learner(name).title(problem.loss) for name in candidates.VALUES}
        families = tuple(
            name
            for name, title in titles.items()
            if title and ask.switch(name, title, name in candidates.USUAL)
        )
        variables = choose_task.all_variables(ask, problem).variables
    return Plan(problem.data, variables, problem.loss, problem.target, families, folds, seed)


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
        ask.notes.append("You have seen a test risk on this data. A second test is less reliable.")
    model = ask.values.get(MODEL, "")
    return View(
        partial(steps_sheet, plan, len(seen) * revealed, model),
        on_pointer=partial(_pick, plan, model),
        script=lambda _: scripts.selection(plan, revealed),
    )


def curse_sheet(truth: Mixture, n_validation: int, seed: int) -> Sheet:
    return curse(selection.winners_curse(truth, n_validation, 500, seed), n_validation)


def third_set(ask: Settings) -> View:
    labels = ask.choice("labels", "Labels", {"noise": "Pure noise", "moons": "Moons"}, buttons=True)
    n_validation = ask.stops("held", "Validation set size", (10, 25, 50, 100, 200), 25)
    seed = ask.seed("New runs")
    truth = catalogue.PURE_NOISE if labels == "noise" else catalogue.mixture("moons", 1.5)
    return View(partial(curse_sheet, truth, n_validation, seed))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    validation, test = np.sort(rng.choice(np.arange(5, 25), 6, replace=False)).reshape(2, 3)
    order, test = rng.permutation(3), test[[1, 0, 2]]  # the winner is not the best on the test set
    rows = [
        f"{name}: {validation[i]}% and {test[i]}%" for name, i in zip("ABC", order, strict=True)
    ]
    return Task({"scores": "; ".join(rows)}, near(float(test[0]), 1e-9))


VIEWS = {"steps": steps, "curse": third_set}
