import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from learnlab.core import catalogue
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.losses import Absolute, CostMatrix, Squared, ZeroOne
from learnlab.core.neighbors import knn_path
from learnlab.core.neighbors.maps import knn_map
from learnlab.core.neighbors.search import METRICS, NeighbourSearch, uses_tree
from learnlab.core.splits import Scaling
from tests import oracles

COSTS = CostMatrix([[0, 0.1, 0.7], [0.3, 0, 0.2], [0.1, 0.1, 0]])
WHOLE_COSTS = CostMatrix([[0, 2, 1], [1, 0, 3], [1, 1, 0]])


@pytest.mark.parametrize(
    ("X", "y", "query", "k", "expected"),
    [
        ([[1, 0], [0, 1]], [0, 1], [0, 0], 1, 0),
        ([[1, 0], [0, 1]], [1, 0], [0, 0], 1, 1),
        ([[0.1], [0.3]], [0, 1], [0.2], 1, 0),
        ([[0.3], [0.1]], [0, 1], [0.2], 1, 0),
        ([[0], [10]], [1, 0], [1], 2, 1),
        ([[0], [10]], [0, 1], [1], 2, 0),
        ([[3e200], [1e200]], [0, 1], [0], 1, 1),
        ([[3e-200], [1e-200]], [0, 1], [0], 1, 1),
        ([[1 + 1e-8], [1]], [0, 1], [0], 1, 1),
    ],
)
def test_tie_rules(X, y, query, k, expected):
    assert knn_path(X, y, [query], k, ZeroOne())[-1, 0] == expected


def test_rounding_never_parts_equal_distances():
    centres = np.round(np.arange(1000, 3000, 0.7), 1)
    X = np.round(np.concatenate([centres - 0.1, centres + 0.1]), 1)
    first_is_lower = np.repeat([0, 1], len(centres))
    assert not knn_path(X, first_is_lower, centres, 1, ZeroOne()).any()
    assert knn_path(X[::-1], first_is_lower[::-1], centres, 1, ZeroOne()).all()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("n", "d"), [(60, 2), (3000, 2), (3000, 1), (700, 20)])
def test_matches_scikit_learn_without_ties(metric, n, d):
    rng = np.random.default_rng(n)
    X, queries = rng.normal(size=(n, d)), rng.normal(size=(80, d))
    classes, numbers = rng.integers(2, size=n), rng.normal(size=n)
    votes = knn_path(X, classes, queries, 25, ZeroOne(), metric)
    means = knn_path(X, numbers, queries, 25, Squared(), metric)
    for k in (1, 7, 25):
        model = KNeighborsClassifier(k, metric=metric).fit(X, classes)
        assert (votes[k - 1] == model.predict(queries)).all()
        model = KNeighborsRegressor(k, metric=metric).fit(X, numbers)
        np.testing.assert_allclose(means[k - 1], model.predict(queries))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(
    "loss", [ZeroOne(), COSTS, WHOLE_COSTS, *oracles.REGRESSION_LOSSES], ids=repr
)
def test_matches_brute_force_under_heavy_ties(metric, loss):
    rng = np.random.default_rng(5)
    X, queries = (rng.integers(5, size=(n, 2)) / 10 for n in (14, 8))
    y = rng.integers(3, size=14) + (loss in oracles.REGRESSION_LOSSES)
    expected = oracles.knn_path(X, y.tolist(), queries, 14, loss, metric)
    np.testing.assert_allclose(knn_path(X, y, queries, 14, loss, metric), expected)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(("levels", "k"), [(3, 10), (12, 1), (40, 9), (40, 60)])
def test_the_tree_keeps_the_tie_rule_among_duplicates(metric, levels, k):
    rng = np.random.default_rng(levels)
    X, queries = 2 * rng.integers(levels, size=(4000, 2)), rng.integers(2 * levels, size=(150, 2))
    assert uses_tree(4000, 2, k)
    whole = cdist(queries, X, METRICS[metric][1])  # whole numbers: no rounding
    found = NeighbourSearch(X / 10, k, metric).nearest(queries / 10)
    assert (found == np.argsort(whole, axis=1, kind="stable")[:, :k]).all()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("levels", [2, 1000])
def test_a_shortlist_of_many_rows_keeps_the_order_and_the_tie_rule(metric, levels):
    rng = np.random.default_rng(levels)
    X = rng.integers(levels, size=(2003, 17)).astype(float)
    queries = np.vstack([X[-20:], rng.integers(levels, size=(20, 17))])
    away = cdist(queries, X, METRICS[metric][1])
    expected = away.argsort(axis=1, kind="stable")[:, :9]
    assert (NeighbourSearch(X, 9, metric).nearest(queries) == expected).all()


def test_renaming_classes_renames_predictions():
    rng = np.random.default_rng(6)
    X, y, names = rng.integers(6, size=(300, 2)), rng.integers(10, size=300), rng.permutation(10)
    path = knn_path(X, y, X, 300, ZeroOne())
    assert (knn_path(X, names[y], X, 300, ZeroOne()) == names[path]).all()
    assert (path[0] == path[1]).all()


@pytest.mark.parametrize(("standardise", "right"), [(False, 137), (True, 170)])
def test_wine_leave_one_out(standardise, right):
    wine = catalogue.load("wine")
    X, y = Scaling.fit(wine.values, standardise)(wine.values), wine.codes
    others = [np.arange(178) != i for i in range(178)]
    guesses = [knn_path(X[rest], y[rest], X[~rest], 1, ZeroOne())[0, 0] for rest in others]
    assert (guesses == y).sum() == right


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("loss", [ZeroOne(), COSTS, Absolute()], ids=repr)
@pytest.mark.parametrize("spread", [(1, 1), (1e4, 0.01), (0, 1)])
def test_a_map_is_the_path_on_its_grid(metric, loss, spread):
    rng = np.random.default_rng(7)
    for n in (1, 40, 290):
        X, y = rng.integers(12, size=(n, 2)) / 10 * spread, rng.integers(3, size=n)
        grid, k = Grid.around(X, 33), min(n, 50)
        found = knn_map(X, y, grid, k, loss, metric, Scaling.fit(X, False))
        assert (found.reshape(k, -1) == knn_path(X, y, grid.points(), k, loss, metric)).all()


def test_memory_is_bounded_by_chunks():
    rng = np.random.default_rng(8)
    X = rng.normal(size=(6000, 20))
    tracemalloc.start()
    knn_path(X, rng.integers(3, size=6000), X, 20, ZeroOne())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000 * 6000 * 8 / 10


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"k_max": 3}, "between 1 and the 2 rows"),
        ({"k_max": 0}, "between 1"),
        ({"k_max": 1.5}, "whole number"),
        ({"metric": "cosine"}, "Unknown distance"),
        ({"y": [0]}, "2 inputs"),
        ({"y": [-1, 1]}, "class codes"),
        ({"X": [[0], [np.nan]]}, "NaN"),
        ({"X": [[0], [1, 2]]}, "equal length"),
        ({"queries": [[0, 0]]}, "variables"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    good = {"X": [[0], [1]], "y": [0, 1], "queries": [[0]], "k_max": 1, "loss": ZeroOne()}
    with pytest.raises(InputError, match=cause):
        knn_path(**good | change)


def test_no_queries_give_no_columns():
    assert knn_path([[0, 0], [1, 1]], [0, 1], [], 2, ZeroOne()).shape == (2, 0)
