"""Every learner: its whole path against a scikit-learn loop, large tables, and the lab in Chromium."""

import os
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import geometric_mean, median

import numpy as np
from threadpoolctl import threadpool_limits

from learnlab.core import catalogue, tables, uploads
from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.learners import LEARNERS
from learnlab.core.losses import ZeroOne

from . import own_data, report, stopwatch
from .harness import Server, chromium, new_page, serve

_TIMED_STEPS = 5  # the loop is timed on evenly spaced steps, and scaled up to all of them


def _experiment(data: Dataset, name: str, variables: tuple[str, ...]) -> Experiment:
    return Experiment(data, variables, ZeroOne(), learner=LEARNERS[name]())


def _whole_path(data: Dataset, name: str, variables: tuple[str, ...]) -> None:
    experiment = _experiment(data, name, variables)
    evaluate(experiment)
    if len(variables) == 2:
        experiment.predict_grid()


def _loop_seconds(experiment: Experiment) -> float:
    training, encode, values = experiment.parts[0], experiment.model.encode, experiment.values
    X, queries = (
        encode(training.X),
        encode(np.vstack([experiment.sample.X, experiment.grid.points()])),
    )
    steps = ((np.arange(_TIMED_STEPS) + 0.5) * len(values) / _TIMED_STEPS).astype(int)
    start = time.perf_counter()
    for step in steps:
        estimator = experiment.learner.scikit_learn(values[step], experiment.loss, *X.shape)
        estimator.fit(X, training.y).predict(queries)
    return (time.perf_counter() - start) * len(values) / _TIMED_STEPS


def paths() -> None:
    sets = {
        "wine": catalogue.load("wine"),
        "2,000 moons": catalogue.generate("moons", 2000, seed=27),
    }
    report.heading("The whole path, against a scikit-learn loop", "Learner", *sets)
    ratios: dict[str, list[float]] = {title: [] for title in sets}
    for name in LEARNERS:
        cells = []
        for title, data in sets.items():
            theirs = _loop_seconds(_experiment(data, name, data.pair))  # it also warms both up
            ours = report.timed(partial(_whole_path, data, name, data.pair))
            ratios[title].append(theirs / ours)
            cells.append(f"{report.duration(ours)}: {theirs / ours:.1f}×")
        report.row(name, *cells)
    report.row(
        "Geometric mean (target 15×)", *(f"{geometric_mean(r):.1f}×" for r in ratios.values())
    )


def _large(name: str, width: int) -> str:
    frame = tables.read_table(own_data.table(100_000, width, np.random.default_rng(27)), "t.csv")
    data = uploads.from_roles(frame, "t.csv", tables.guess_roles(frame))
    start = time.perf_counter()
    with threadpool_limits(1):
        _whole_path(data, name, data.columns)
    seconds, peak = time.perf_counter() - start, Server(0, os.getpid()).megabytes()
    rows = len(_experiment(data, name, data.columns).parts[0])
    return f"{report.duration(seconds)}, {peak:.0f} MB, trained on {rows:,}"


def large() -> None:
    report.heading("100,000 rows (target: 15 s and 1 GB)", "Learner", "2 inputs", "25 inputs")
    for name in LEARNERS:
        # A process for each, so that its peak memory is its own.
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            report.row(name, *pool.map(_large, [name] * 2, [2, 25]))


def in_the_lab() -> None:
    columns = "Learner", "New seed", "Against K-nn (target 3×)", "Dragging (target 95%)"
    report.heading("Every learner in the wine lab", *columns)
    waits: dict[str, float] = {}
    with chromium() as browser, serve() as server, new_page(browser) as page:
        for name in LEARNERS:
            stopwatch.visit(page, f"{server.url}/?learner={name}&seed=500")
            press = partial(stopwatch.press, page, page.get_by_role("button", name="New split"))
            waits[name] = median(
                stopwatch.to_picture(page, stopwatch.BOARD, press) for _ in range(5)
            )
            pictures, display = stopwatch.drag_rate(page)
            against = f"{waits[name] / waits['knn']:.1f}×"
            report.row(name, report.duration(waits[name]), against, f"{pictures / display:.0%}")


def run() -> None:
    warnings.filterwarnings(
        "ignore", module="sklearn"
    )  # the loop's fits stop where the slider does
    with threadpool_limits(1):  # as in the app
        paths()
    large()
    in_the_lab()
