"""Groups of controls that several pages share: the data, the loss, and a K-nn experiment."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import numpy as np
import streamlit as st

from learnlab.core import catalogue
from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset
from learnlab.core.data.distributions import Mixture
from learnlab.core.drawing import Drawing
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import REPEATS, Experiment
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    CostMatrix,
    Expectile,
    Loss,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.core.neighbors.search import METRICS
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import keeper, lesson
from learnlab.ui.settings import controls, link
from learnlab.ui.work import drawings, tables
from learnlab.ui.work.drawings import DRAWN
from learnlab.ui.work.tables import UPLOAD

Task = Literal["classification", "regression", "either"]
SIZES = (20, 50, 100, 200, 400, 600, 1000, 2000, 5000, 10_000)
MAX_COST = 1000.0
# Settings that name a column, a class or a place, and so mean nothing on other data.
OF_THE_DATA: tuple[str, ...] = (
    *("x", "y", "input", "input2", "target", "column", "xvalue", "yvalue"),
    *("costs", "row", "pen", "positive", "negative"),
    *("probe", "moved", "p"),
    *("points", *tables.LINK_KEYS),
)
_PLACES = ("probe", "moved")
_NEEDS_CLASSES = {"classification": True, "regression": False, "either": None}
REGRESSION_LOSSES = {
    "squared": "Squared",
    "absolute": "Absolute",
    "ape": "Absolute percentage (APE)",
    "quantile": "Quantile",
    "expectile": "Expectile",
}


def _titles(task: Task) -> dict[str, str]:
    real = {
        name: entry["title"]
        for name, entry in catalogue.REAL.items()
        if task != "classification" or "label" in entry
    }
    made = {
        name: f"{generator.title} (synthetic)"
        for name, generator in catalogue.GENERATORS.items()
        if task == "either" or generator.has_classes == (task == "classification")
    }
    return real | made


def dataset(
    task: Task,
    default: str = "wine",
    own: tuple[str, Callable[[], Dataset]] | None = None,
    drawable: bool = False,
) -> Dataset:
    """A built-in set, one of the visitor's tables or their drawing. `own` is the title and maker of
    a default set that only this page has. A page that is `drawable` can start from no points."""
    settings, store = link.current(), keeper.store()
    everything, titles, wanted = _titles("either"), _titles(task), settings.values.get("data")
    linked = tables.named_by(store, settings.values) if wanted == UPLOAD else None
    uploads = {}
    if wanted == UPLOAD:
        file = linked.name if linked else settings.values.get("file", "A file")
        everything[UPLOAD] = f"{file} (uploaded)"
        if task != "classification" or tables.has_classes(store, settings.values):
            uploads[UPLOAD] = everything[UPLOAD]
    others = {
        f"{UPLOAD}-{table.digest}": table
        for table in tables.kept(store).values()
        if table.reading and table != linked and (table.has_classes or task != "classification")
    }
    uploads |= {name: f"{table.name} (uploaded)" for name, table in others.items()}
    titles = uploads | ({default: own[0]} if own else {}) | titles | {DRAWN: "Your drawing"}

    def implies(name: str) -> dict[str, str | None]:
        stale = dict.fromkeys(key for key in OF_THE_DATA if (name, key) != (DRAWN, "points"))
        return {**stale, **(others[name].settings if name in others else {})}

    name = controls.choice("data", "Data set", titles, default, resets=implies)
    if wanted not in titles and wanted in everything:
        lesson.note(f"{everything[wanted]} is not for {task}, so this is {titles[name]}.")
    if own and name == default:
        return own[1]()
    settings.shows_own_data = name in (UPLOAD, DRAWN)
    if name == UPLOAD or name in others:
        opened = tables.linked(store, others[name].settings if name in others else settings.values)
        for note in opened.notes:
            lesson.note(note)
        return opened.data
    if name == DRAWN:
        return _drawing(_NEEDS_CLASSES[task], drawable).dataset()
    if name in catalogue.REAL:
        return catalogue.load(name)
    with controls.folded("Size and noise"):
        examples, amount = size(), noise()
    return catalogue.generate(name, examples, amount, controls.current_seed())


def _drawing(with_classes: bool | None, drawable: bool) -> Drawing:
    """The link's drawing or else the visitor's own, which the link then holds."""
    values, store = link.current().values, keeper.store()
    try:
        drawing = drawings.linked(store, values.get("points"), with_classes)
    except InputError as error:
        if not drawable:
            raise
        if store.is_complete() or drawings.fits_in_link(values["points"]):
            lesson.note(str(error))
        return Drawing.blank(with_classes is not False)
    if drawing.points:
        values["points"] = drawings.show(store, drawing, values.get("points", ""))
    elif not drawable:
        raise InputError("Your drawing has no points yet. Draw some in one of the labs.")
    return drawing


def generator(default: str, with_classes: bool) -> str:
    """For lessons that need the true distribution, which only synthetic data has."""
    titles = {
        name: each.title
        for name, each in catalogue.GENERATORS.items()
        if each.has_classes == with_classes
    }
    name = controls.choice("data", "Distribution", titles, default, resets=OF_THE_DATA)
    if link.current().values.get("data", name) != name:
        kind = "classes" if with_classes else "a numeric target"
        lesson.note(f"This view needs a known distribution with {kind}, so it uses {titles[name]}.")
    return name


def mixture(default: str) -> Mixture:
    return catalogue.mixture(generator(default, with_classes=True), noise())


def delta() -> float:
    return controls.stops("delta", "Failure chance δ", (0.01, 0.02, 0.05, 0.1, 0.2), 0.05)


def size() -> int:
    return controls.stops("size", "Examples", SIZES, 200)


def noise() -> float:
    return controls.slider("noise", "Noise", 0.2, 2.0, 1.0, 0.1, format="×%.1f")


def pair(data: Dataset) -> tuple[str, str]:
    """Two different variables for a map."""
    if len(data.columns) < 2:
        raise InputError(f"A map needs two variables, and {data.title} has only one.")
    first, second = data.pair or data.columns[:2]
    x = controls.choice("x", "Across", data.columns, first, resets=_PLACES)
    others = [name for name in data.columns if name != x]
    y = controls.choice("y", "Up", others, first if x == second else second, resets=_PLACES)
    return x, y


def target_and_input(data: Dataset) -> tuple[str, str]:
    if len(data.columns) < 2 or not data.numeric:
        raise InputError(
            f"Regression needs a column of numbers and an input, which {data.title} does not have."
        )
    target = controls.choice("target", "Target", data.numeric, data.target)
    others = [name for name in data.columns if name != target]
    return target, controls.choice("input", "Input", others, data.input)


def two_valued(data: Dataset, *variables: str) -> Dataset:
    """For lessons that learn on the axes themselves, such as a line. The values of a text variable
    have no order, so the user picks one of them to set against the rest."""
    for key, name in zip(("xvalue", "yvalue"), variables, strict=False):
        if len(levels := data.levels.get(name, ())) > 2:
            label = f"Value of {plain(name)} to set against the rest"
            level = controls.choice(key, label, levels, resets=_PLACES)
            data = data.one_against_the_rest(name, level)
    return data


def regression_loss() -> Loss:
    name = controls.choice("loss", "Loss", REGRESSION_LOSSES)
    if name in ("quantile", "expectile"):
        tau = controls.slider("tau", "Level τ", 0.05, 0.95, 0.9, 0.05)
        return Quantile(tau) if name == "quantile" else Expectile(tau)
    return {"squared": Squared(), "absolute": Absolute(), "ape": AbsolutePercentage()}[name]


def class_loss(classes: tuple[str, ...]) -> Loss:
    options = {"zero-one": "0-1", "costs": "Cost matrix"}
    if controls.choice("loss", "Loss", options, buttons=True) == "zero-one":
        return ZeroOne()
    n = len(classes)
    costs = 1 - np.eye(n)
    costs[:, 1] *= 5  # missing the second class is dear, so that the regions move at once
    given = np.array(link.current().numbers("costs"))
    if len(given) == n * n and ((given >= 0) & (given <= MAX_COST)).all():
        costs = given.reshape(n, n) * (1 - np.eye(n))
    row = None if n <= 3 else classes.index(controls.choice("row", "Costs of predicting", classes))
    controls.place("costs", lambda: _edit_costs(costs, classes, row))
    return CostMatrix(costs)


def _edit_costs(costs: Floats, classes: tuple[str, ...], row: int | None) -> None:
    """A grid of inputs, rows predicted; with many classes, only one row."""
    n = len(classes)

    def cell(p: int, t: int) -> None:
        def changed(cost: float | None) -> dict[str, str]:
            costs[p, t] = cost or 0
            return {"costs": ",".join(f"{each:.10g}" for each in costs.ravel())}

        st.number_input(
            f"Predict {plain(classes[p])} when it is {plain(classes[t])}",
            0.0,
            MAX_COST,
            float(costs[p, t]),
            step=1.0,
            format="%g",
            disabled=p == t,
            label_visibility="collapsed" if row is None else "visible",
            **controls.bind(f"cost-{p}-{t}", float(costs[p, t]), changed),
        )

    if row is not None:
        for t in range(n):
            cell(row, t)
        return
    with st.container(key="costs", gap="xxsmall"):
        for p in [None, *range(n)]:
            first, *columns = st.columns(
                [1.25] + [1] * n, gap="xxsmall", vertical_alignment="center"
            )
            first.caption("rows: predicted" if p is None else plain(classes[p]))
            for t, column in enumerate(columns):
                with column:
                    st.caption(plain(classes[t])) if p is None else cell(p, t)


def split(data: Dataset, variables: tuple[str, ...], loss: Loss, target: str | None) -> Experiment:
    share = controls.slider("share", "Training share", 10, 90, 50, 5, format="%d%%")
    return Experiment(data, variables, loss, target, share / 100, controls.seed())


def repeat() -> bool:
    return controls.switch("repeat", f"Repeat over {REPEATS} splits")


def distance(experiment: Experiment) -> Experiment:
    standardise = controls.switch(
        "standardise", "Standardise", True, "Scale each variable by its spread in the learning set."
    )
    metric = controls.choice("metric", "Distance", {name: name.capitalize() for name in METRICS})
    return replace(experiment, standardise=standardise, metric=metric)
