"""`learnlab.explore` against a loop over scikit-learn's three displays.

The displays need `pip install matplotlib`. Run it with `python -m benchmarks.explore`.
"""

import time
import warnings
from functools import partial
from io import BytesIO
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.datasets import make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import ValidationCurveDisplay
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

import learnlab
from learnlab.core.exploring import processes
from learnlab.ui.hosts.notebook import Exploration

from . import report

X, Y = make_moons(1000, noise=0.3, random_state=0)
FOREST, NETWORK = RandomForestClassifier(random_state=0), MLPClassifier(random_state=0)
SWEEPS: list[tuple[str, Any, str, Any]] = [
    ("SVM", SVC(), "gamma", np.logspace(-2, 3, 12)),
    ("Forest", FOREST, "n_estimators", [1, 2, 3, 5, 8, 12, 20, 30, 50, 70, 100, 150]),
    ("Forest", FOREST, "max_depth", range(1, 13)),
    ("Network", NETWORK, "max_iter", [1, 2, 3, 5, 8, 12, 20, 30, 50, 70, 100, 200]),
    ("Network", NETWORK, "alpha", np.logspace(-4, 1, 12)),
]


def _ours(estimator: Any, param: str, values: Any) -> Exploration:
    found = learnlab.explore(estimator, X, Y, param, values)
    found._repr_html_()
    return found


def _displays(estimator: Any, param: str, found: Exploration) -> None:
    """On the same split and grid. Each figure becomes a PNG, as in a notebook."""
    from matplotlib.figure import Figure

    assert found.grid is not None
    (training, validation), cells = found.parts, found.grid.cells
    ValidationCurveDisplay.from_estimator(
        *(estimator, X, Y),
        param_name=param,
        param_range=found.values,
        cv=[found.parts],
        ax=(figure := Figure()).subplots(),
    )
    figure.savefig(BytesIO())
    for value in found.values:
        model = clone(estimator).set_params(**{param: value}).fit(X[training], Y[training])
        left, right = (figure := Figure()).subplots(1, 2)
        DecisionBoundaryDisplay.from_estimator(
            model, X, grid_resolution=cells, eps=0.2, response_method="predict", ax=left
        )
        left.scatter(*X.T, c=Y)
        ConfusionMatrixDisplay.from_estimator(model, X[validation], Y[validation], ax=right)
        figure.savefig(BytesIO())


def _least_agreement(estimator: Any, param: str, found: Exploration) -> float:
    assert found.grid is not None and found.maps is not None
    training, cells = found.parts[0], found.grid.points()
    models = (clone(estimator).set_params(**{param: value}) for value in found.values)
    return min(
        float((model.fit(X[training], Y[training]).predict(cells) == drawn.ravel()).mean())
        for model, drawn in zip(models, found.maps, strict=True)
    )


def run() -> None:
    warnings.filterwarnings("ignore", module="sklearn")
    columns = "12 values, 1,000 rows", "The displays", "explore (target 5×)", "Its first call"
    report.heading("learnlab.explore", *columns, "Worst map (target 99.5%)")
    _displays(SVC(), "C", _ours(SVC(), "C", [1, 2]))  # warms both up
    for name, estimator, param, values in SWEEPS:
        processes._pool.cache_clear()  # the first slow call of a kernel also starts the processes
        start = time.perf_counter()
        found = _ours(estimator, param, values)
        first = time.perf_counter() - start
        ours = report.timed(partial(_ours, estimator, param, values), budget=3)
        theirs = report.timed(partial(_displays, estimator, param, found))
        report.row(
            f"{name}, `{param}`",
            report.duration(theirs),
            *(f"{report.duration(each)}: {theirs / each:.1f}×" for each in (ours, first)),
            f"{_least_agreement(estimator, param, found):.2%}",
        )


if __name__ == "__main__":
    run()
