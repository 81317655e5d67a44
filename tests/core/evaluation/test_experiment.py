from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import PLOTTED, Experiment, evaluate, repeat
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import CostMatrix, Squared, ZeroOne
from learnlab.core.neighbors.probe import probe
from learnlab.core.neighbors.search import METRICS

WINE = catalogue.load("wine")
DEFAULT = Experiment(WINE, WINE.pair, ZeroOne())


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("standardise", [True, False])
def test_scores_and_map_match_a_scikit_learn_pipeline(metric, standardise):
    data = catalogue.generate("moons")
    experiment = Experiment(
        data, data.pair, ZeroOne(), None, 0.6, 1, standardise, True, Knn(metric)
    )
    learning, held_out = experiment.parts
    result = evaluate(experiment)
    for k in (1, 9, 45):
        steps = [StandardScaler()] * standardise + [KNeighborsClassifier(k, metric=metric)]
        model = make_pipeline(*steps).fit(learning.X, learning.y)
        for part, scores in ((learning, result.training), (held_out, result.validation)):
            assert scores.risk[k - 1] == pytest.approx(1 - model.score(part.X, part.y))
            expected = metrics.confusion_matrix(part.y, model.predict(part.X)).T
            assert (scores.confusion[k - 1] == expected).all()
    cells = slice(None, None, 7)  # some in every row and every column of the map
    expected = model.predict(experiment.grid.points()[cells])
    assert (experiment.predict_grid()[k - 1].ravel()[cells] == expected).all()


def test_regression_on_a_large_set_scores_every_row():
    experiment = Experiment(catalogue.generate("sine", 5000), ("x",), Squared(), "y")
    (learning, held_out), result = experiment.parts, evaluate(experiment)
    predicted = KNeighborsRegressor(100).fit(learning.X, learning.y).predict(held_out.X)
    assert result.validation.risk[-1] == pytest.approx(
        metrics.mean_squared_error(held_out.y, predicted)
    )
    assert len(result.validation.shown) == PLOTTED


def test_the_first_screen_shows_a_gap_and_ends_in_underfitting():
    result = evaluate(DEFAULT)
    assert result.training.risk[0] == 0 < result.validation.risk[0]
    assert result.verdict.gap[0]
    assert result.verdict.words[0] == result.verdict.words[8] == "too close to call"
    assert result.verdict.words[-1] == "underfitting"
    assert DEFAULT.predict_grid().shape == (89, 300, 300)


def test_identical_inputs_spoil_one_nn_in_29_wine_pairs():
    def spoiled(pair):
        sample = WINE.sample(pair)
        model = replace(DEFAULT, variables=pair).fit(sample, [1])
        return (model.predict(sample.X)[0] != sample.y).any()

    assert sum(map(spoiled, combinations(WINE.columns, 2))) == 29


def test_tied_classes_at_k_equal_n_are_not_underfitting():
    iris = catalogue.load("iris")
    for seed in range(10):
        result = evaluate(Experiment(iris, iris.pair, ZeroOne(), seed=seed, stratify=True))
        assert result.validation.risk[-1] == result.validation.risk[0]
        assert result.verdict.words[-1] != "underfitting"
        assert (result.verdict.simplest or 0) + 1 < 50


def test_repeated_splits_show_the_luck_of_one():
    runs = repeat(DEFAULT)
    assert runs.shape == (200, 2, 89)
    assert runs[:, 1, 4].min() < 0.04 < 0.14 < runs[:, 1, 4].max()
    rng = np.random.default_rng(9)
    errors = []
    for _ in range(200):
        learning, held_out = DEFAULT.divide(rng)
        model = make_pipeline(StandardScaler(), KNeighborsClassifier(5)).fit(learning.X, learning.y)
        errors.append(1 - model.score(held_out.X, held_out.y))
    assert runs[:, 1, 4].mean() == pytest.approx(np.mean(errors), abs=0.008)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("loss", [ZeroOne(), CostMatrix([[0, 5, 1], [1, 0, 1], [1, 5, 0]])])
def test_the_probe_explains_the_prediction(metric, loss):
    experiment = replace(DEFAULT, learner=Knn(metric), loss=loss)
    at, learning = (12.8137, 2.2291), experiment.parts[0]
    found = probe(experiment, at)
    assert (found.winner == experiment.predict(np.array([at]))[:, 0]).all()
    scaler = StandardScaler().fit(learning.X)
    model = KNeighborsClassifier(89, metric=metric).fit(scaler.transform(learning.X), learning.y)
    np.testing.assert_allclose(found.distances, model.kneighbors(scaler.transform([at]))[0][0])
    assert (found.votes[-1] == np.bincount(learning.y)).all()
    assert found.totals[9].tolist() == [loss(c, found.neighbours.y[:10]).sum() for c in range(3)]


def test_blanks_drop_rows_only_where_they_are_used():
    data = Dataset(
        "t",
        ("a", "b"),
        np.array([[1, np.nan], [2, 1], [3, 2], [4, 3]]),
        "c",
        ("u", "v"),
        np.array([0, 1, 0, -1]),
    )
    assert data.sample(["a"]).rows.tolist() == [0, 1, 2]
    assert data.sample(["a", "b"]).rows.tolist() == [1, 2]
    assert data.sample(["a"], "b").rows.tolist() == [1, 2, 3]


def wide(rows, width, **settings):
    names, rng = tuple(map(str, range(width))), np.random.default_rng(0)
    data = Dataset("t", names, rng.random((rows, width)), "c", ("u", "v"), np.arange(rows) % 2)
    return Experiment(data, names, ZeroOne(), **settings)


def test_the_limit_counts_every_split_and_refuses_before_searching(monkeypatch):
    monkeypatch.setattr(
        "learnlab.core.learners.knn.compact_path", lambda *_: pytest.fail("searched")
    )
    experiment = wide(5000, 784, learner=Knn("manhattan"))
    assert len(experiment.parts[0]) == 2500
    with pytest.raises(InputError, match=r"minutes.*repeated splits, use two inputs.*Euclidean"):
        repeat(experiment)
    with pytest.raises(InputError, match="limit is one minute"):
        evaluate(wide(100_000, 20, learner=Knn("manhattan")))


def test_large_jobs_that_are_quick_are_accepted():
    copies = wide(100_000, 10, share=0.9, learner=Knn("manhattan"))
    copies.data.values[:] = copies.data.values[np.arange(100_000) % 20]
    for experiment in (wide(44_721, 50), wide(100_000, 10), wide(100_000, 3, share=0.9), copies):
        assert len(experiment.values) == 100


def test_repeats_have_a_row_limit():
    with pytest.raises(InputError, match="limited to 5,000 rows"):
        repeat(Experiment(catalogue.generate("xor", 10_000), ("x1", "x2"), ZeroOne()))
