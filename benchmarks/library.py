"""`core` as a notebook calls it, against scikit-learn, SciPy and pandas."""

import io
from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from scipy import stats
from scipy.optimize import linprog
from sklearn import metrics
from sklearn.linear_model import LinearRegression, QuantileRegressor
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from learnlab.core import catalogue, selection
from learnlab.core.arrays import Array
from learnlab.core.evaluation import experiment as lab
from learnlab.core.learners.refitted import Refitted
from learnlab.core.lessons import consistency as growth
from learnlab.core.lessons.elicitation import LEVELS
from learnlab.core.linear import fit_linear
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
from learnlab.core.neighbors import knn_path
from learnlab.core.pac import sample_size
from learnlab.core.risk import confusion_matrix, empirical_risk
from learnlab.core.shattering import count_labelings
from learnlab.core.shattering.gallery import gallery
from learnlab.core.tables import read_table

from .own_data import table
from .report import compare, duration, heading, row, timed


class _RefitPerRule(Refitted, growth.KnnByRule):
    """The same rules for K, each fitted by scikit-learn."""

    def estimator(self, value: float, classify: bool) -> KNeighborsClassifier:
        return KNeighborsClassifier(int(value))

    def nanoseconds(self, job: object) -> float:
        return 0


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
    X, y = rng.normal(size=(100_000, 2)), rng.integers(10, size=100_000)
    case("10,000 + 10,000 rows, 10 classes", X[:20_000], y[:20_000], 100, "50×", 10)
    case(
        "10,000 + 10,000 rows, heavy ties", (3 * X[:20_000]).round(), y[:20_000] % 3, 100, "50×", 10
    )
    case("50,000 + 50,000 rows", X, y % 3, 100, every=25)


def _every_loss(rng: np.random.Generator) -> None:
    """scikit-learn has no K-nn for most losses: the usual way applies NumPy or SciPy to its
    neighbours, for each K."""
    X, y, queries = rng.normal(size=(5000, 2)), rng.lognormal(size=5000), rng.normal(size=(5000, 2))
    usual: dict[Loss, Callable[[Array], object]] = {
        Squared(): lambda v: v.mean(axis=-1),
        Absolute(): lambda v: np.median(v, axis=-1),
        Quantile(0.9): lambda v: np.quantile(v, 0.9, axis=-1),
        AbsolutePercentage(): lambda v: np.quantile(
            v, 0.5, axis=-1, weights=1 / v, method="inverted_cdf"
        ),
        Expectile(0.9): lambda v: np.apply_along_axis(stats.expectile, -1, v, 0.9),
    }

    def refit(statistic: Callable[[Array], object], k: int) -> None:
        statistic(y[NearestNeighbors(n_neighbors=k).fit(X).kneighbors(queries)[1]])

    large = rng.lognormal(size=100_000)
    for loss, statistic in usual.items():
        theirs = 100 * timed(partial(refit, statistic, 50), budget=0.3)
        compare(
            f"`knn_path`: 5,000 + 5,000 rows, {loss.name} loss†",
            timed(partial(knn_path, X, y, queries, 100, loss)),
            theirs,
        )
        compare(
            f"`best_constant`: 100,000 values, {loss.name} loss",
            timed(partial(loss.best_constant, large)),
            timed(partial(statistic, large)),
        )
    costs, classes = 1 - np.eye(10), rng.integers(10, size=5000)
    costs *= rng.random((10, 10))
    model = KNeighborsClassifier(50)
    theirs = 100 * timed(
        lambda: (model.fit(X, classes).predict_proba(queries) @ costs.T).argmin(axis=1)
    )
    compare(
        "`knn_path`: 5,000 + 5,000 rows, costs on 10 classes†",
        timed(partial(knn_path, X, classes, queries, 100, CostMatrix(costs))),
        theirs,
    )


def _scores(rng: np.random.Generator) -> None:
    for n in (100, 100_000):
        p, t = rng.integers(10, size=(2, n))
        compare(
            f"`empirical_risk`: {n:,} rows",
            timed(partial(empirical_risk, Squared(), p, t)),
            timed(partial(metrics.mean_squared_error, t, p)),
        )
        compare(
            f"`confusion_matrix`: {n:,} rows",
            timed(partial(confusion_matrix, p, t, 10)),
            timed(partial(metrics.confusion_matrix, t, p)),
        )
    row("`sample_size`", duration(timed(partial(sample_size, 1000, 0.1, 0.05))), "–", "–", "")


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

    rings = catalogue.mixture("rings", 1.0)
    ours, theirs = (
        timed(partial(growth.grow, rings, learners, growth.SIZES, 2, 72, 0))
        for learners in (growth.FOUR_RULES, [_RefitPerRule()])
    )
    compare("`growth.grow`: consistency, 2 runs", ours, theirs, "20×")


def _lines(rng: np.random.Generator) -> None:
    X = rng.lognormal(size=(5000, 1))
    y = 2 + X[:, 0] * (1 + rng.standard_t(3, 5000))
    ours = timed(lambda: [fit_linear(X, y, Quantile(tau)) for tau in LEVELS])
    theirs = timed(lambda: [QuantileRegressor(quantile=tau, alpha=0).fit(X, y) for tau in LEVELS])
    compare("`fit_linear`: 19 quantiles, 5,000 rows", ours, theirs, "10×")
    X = rng.normal(size=(100_000, 50))
    y = 50 + X.sum(axis=1) + rng.standard_t(3, 100_000)
    theirs = timed(partial(LinearRegression().fit, X, y))
    compare(
        "`fit_linear`: squared, 100,000 × 50", timed(partial(fit_linear, X, y, Squared())), theirs
    )
    for loss in (Absolute(), AbsolutePercentage(), Expectile(0.9)):
        ours = timed(partial(fit_linear, X[:, :2], y, loss))
        row(f"`fit_linear`: {loss.name}, 100,000 × 2", duration(ours), "–", "–", "")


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
    _every_loss(rng)
    _scores(rng)
    _sweeps()
    _lines(rng)
    _shattering(rng)
    _tables(rng)
    print("\n† The usual way is timed on evenly spaced cases and scaled up to all of them.")
