"""`core` as a notebook calls it, against scikit-learn, SciPy and pandas."""

import io
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from scipy.optimize import linprog
from sklearn.linear_model import QuantileRegressor
from sklearn.neighbors import KNeighborsClassifier

from core import catalogue, lab, selection
from core.arrays import Array
from core.elicitation import LEVELS
from core.gallery import gallery
from core.linear import fit_linear
from core.losses import Quantile, ZeroOne
from core.neighbors import knn_path
from core.shattering import count_labelings
from core.tables import read_table

from .own_data import table
from .report import compare, heading, timed


def _refit_per_k(X: Array, y: Array, queries: Array, ks: range) -> None:
    for k in ks:
        KNeighborsClassifier(k).fit(X, y).predict(queries)


def _classification(rng: np.random.Generator) -> None:
    def case(name: str, X: Array, y: Array, k_max: int, target: str = "", every: int = 1) -> None:
        half = len(X) // 2
        data = X[:half], y[:half], X[half:]
        ours = timed(partial(knn_path, *data, k_max, ZeroOne()))
        ks = range((every + 1) // 2, k_max + 1, every)
        theirs = timed(partial(_refit_per_k, *data, ks)) * k_max / len(ks)
        compare(f"`knn_path`: {name}{'†' if every > 1 else ''}", ours, theirs, target)

    wine = catalogue.load("wine")
    shuffled = wine.sample(wine.pair).take(rng.permutation(len(wine)))
    case("wine, K ≤ 89", shuffled.X, shuffled.y, 89, "100×")
    for variables, every in ((2, 1), (13, 25), (50, 25)):
        X, y = rng.normal(size=(20_000, variables)), rng.integers(3, size=20_000)
        case(f"10,000 + 10,000 rows, {variables} variables", X, y, 100, "50×", every)


def _sweeps() -> None:
    wine = catalogue.load("wine")
    experiment = lab.Experiment(wine, wine.pair, ZeroOne())
    learning = experiment.parts[0]
    one_split = partial(_refit_per_k, learning.X, learning.y, experiment.sample.X, range(1, 90))
    ours = timed(partial(lab.repeat, experiment))
    compare("`lab.repeat`: 200 splits of wine†", ours, 200 * timed(one_split), "20×")
    X, y = catalogue.PURE_NOISE.draw(110, np.random.default_rng(0))
    one_metric = partial(_refit_per_k, X[:60], y[:60], X[60:], range(1, 40, 2))
    ours = timed(partial(selection.winners_curse, catalogue.PURE_NOISE, 25, 500, 0))
    compare("`selection.winners_curse`: 500 runs†", ours, 1500 * timed(one_metric), "20×")


def _lines(rng: np.random.Generator) -> None:
    X = rng.lognormal(size=(5000, 1))
    y = 2 + X[:, 0] * (1 + rng.standard_t(3, 5000))
    ours = timed(lambda: [fit_linear(X, y, Quantile(tau)) for tau in LEVELS])
    theirs = timed(lambda: [QuantileRegressor(quantile=tau, alpha=0).fit(X, y) for tau in LEVELS])
    compare("`fit_linear`: 19 quantiles, 5,000 rows", ours, theirs, "10×")


def _one_program_per_labeling(X: Array) -> None:
    inputs = np.column_stack([X, np.ones(len(X))])
    for signs in product((-1, 1), repeat=len(X)):
        linprog(
            np.zeros(3), np.array(signs)[:, None] * inputs, -np.ones(len(X)), bounds=(None, None)
        )


def _shattering(rng: np.random.Generator) -> None:
    X = rng.uniform(-1, 1, (10, 2)).round(2)
    theirs = timed(partial(_one_program_per_labeling, X))
    compare(
        "`gallery`: 10 points, against one linear program each",
        timed(partial(gallery, X, "halfplanes")),
        theirs,
        "10×",
    )
    compare("`count_labelings`: the same", timed(partial(count_labelings, X, "halfplanes")), theirs)


def _tables(rng: np.random.Generator) -> None:
    for rows, columns in ((100_000, 10), (2000, 999), (200, 5)):
        content = table(rows, columns, rng)
        ours = timed(partial(read_table, content, "table.csv"))
        theirs = timed(lambda content=content: pd.read_csv(io.BytesIO(content)))  # type: ignore[misc]
        target = "0.33×" if rows == 100_000 else ""
        compare(f"`read_table`: {rows:,} × {columns + 1}, against `read_csv`", ours, theirs, target)


def run() -> None:
    rng = np.random.default_rng(2027)
    heading("The library", "Call", "LearnLab", "Usual way", "Ratio", "Target")
    _classification(rng)
    _sweeps()
    _lines(rng)
    _shattering(rng)
    _tables(rng)
    print("\n† The usual way is timed on evenly spaced cases and scaled up to all of them.")
