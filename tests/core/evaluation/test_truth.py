from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import Ridge

from learnlab.core import catalogue
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners.base import Training
from learnlab.core.lessons import consistency, polynomials
from learnlab.core.lessons.majority import Majority
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    CostMatrix,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.core.neighbors import knn_path
from tests.oracles import REGRESSION_LOSSES

GAUSSIANS = catalogue.mixture("gaussians", 1)
COSTS = CostMatrix([[0, 5], [1, 0]])


def curve(name, noise=1):
    return catalogue.GENERATORS[name].distribution(noise)


def agrees(losses, exact):
    """Within four standard errors of a large independent sample."""
    return abs(losses.mean() - exact) <= 4 * losses.std() / np.sqrt(len(losses))


def test_the_syllabus_values():
    bayes = truth.bayes_risk(GAUSSIANS, ZeroOne())
    assert bayes == pytest.approx(0.158655, abs=1e-5)
    assert truth.one_nn_limit(GAUSSIANS) == pytest.approx(0.224800, abs=5e-5)
    assert truth.cover_hart_bound(bayes, 2) == pytest.approx(0.266968, abs=1e-5)
    assert truth.bayes_risk(curve("sine"), Squared()) == pytest.approx(0.3**2)
    assert truth.bayes_risk(curve("sine"), Absolute()) == pytest.approx(0.3 * np.sqrt(2 / np.pi))
    assert truth.bayes_risk(curve("sine"), Quantile(0.9)) == pytest.approx(
        0.3 * stats.norm.pdf(stats.norm.ppf(0.9))
    )
    assert truth.bayes_risk(curve("skewed"), Absolute()) == pytest.approx(0.8 * np.log(2))


def test_costs_move_the_bayes_boundary_to_its_closed_form():
    cut = -np.log(5) / 2
    boundary = truth.bayes_boundary(GAUSSIANS, COSTS, Grid(((-4, 4), (-3, 3)), 300))
    np.testing.assert_allclose(boundary[..., 0], cut)
    expected = (stats.norm.sf(cut + 1) + 5 * stats.norm.cdf(cut - 1)) / 2
    assert truth.bayes_risk(GAUSSIANS, COSTS) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", ["gaussians", "moons", "rings", "xor"])
def test_class_risks_match_a_large_sample(name):
    data = catalogue.generate(name, 120, 1.2, 5)
    X, y = data.truth.draw(200_000, np.random.default_rng(0))
    for loss, order in [(ZeroOne(), slice(None)), (COSTS, slice(None, None, -1))]:
        experiment = Experiment(data, data.pair[order], loss)
        known, path = (
            truth.known(experiment, experiment.predict_grid()),
            experiment.predict(X[:, order]),
        )
        assert all(agrees(loss(path[k], y), known.risks[k]) for k in (0, 8, 40))
        assert known.bayes < known.risks.min()
    X, y = X[:40_000], y[:40_000]
    density = [
        sum(stats.multivariate_normal(c, data.truth.sigma**2).pdf(X) for c in each)
        for each in data.truth.centres
    ]
    assert agrees(ZeroOne()(np.argmax(density, axis=0), y), truth.bayes_risk(data.truth, ZeroOne()))


@pytest.mark.parametrize("size", [200, 600])
def test_a_finer_map_does_not_change_the_digits_shown(size):
    experiment = Experiment(catalogue.generate("moons", size), ("x1", "x2"), ZeroOne())
    known, (learning, _) = truth.known(experiment, experiment.predict_grid()), experiment.parts
    fine, scale = Grid(experiment.grid.ranges, 800), learning.X.std(axis=0)
    maps = knn_path(learning.X / scale, learning.y, fine.points() / scale, 3, ZeroOne())
    exact = truth.map_risks(experiment.truth, ZeroOne(), fine, maps)
    np.testing.assert_allclose(known.risks[:3], exact, atol=0.5 * 10**-known.digits)


@pytest.mark.parametrize("name", ["sine", "growing", "skewed"])
@pytest.mark.parametrize("loss", REGRESSION_LOSSES, ids=repr)
def test_regression_risks_match_a_large_sample(name, loss):
    experiment = Experiment(catalogue.generate(name, 24), ("x",), loss, "y")
    known = truth.known(experiment, experiment.predict_grid())
    if loss == AbsolutePercentage() and name != "skewed":
        assert known.risks is None
        return
    X, y = experiment.truth.draw(60_000, np.random.default_rng(1))
    path = experiment.predict(X)
    assert all(agrees(loss(path[k], y), known.risks[k]) for k in (0, 4, 11))
    assert known.bayes < known.risks.min()


def test_real_data_and_other_targets_have_no_truth():
    wine = catalogue.load("wine")
    assert Experiment(wine, wine.pair, ZeroOne()).truth is None
    assert Experiment(catalogue.generate("sine"), ("y",), Squared(), "x").truth is None


def test_running_risks_close_in_unless_the_data_shifts():
    found = consistency.large_numbers(catalogue.mixture("moons", 1), 0.8, seed=0)
    assert found.running[:, -1].mean() == pytest.approx(found.risk, abs=0.005)
    assert found.running[:, -1].std() < found.running[:, 10].std() / 5
    assert not found.own.any()
    assert found.new_risk > found.risk + 0.1


@pytest.mark.parametrize("n", [10, 100, 1000])
def test_the_four_rules_are_knn(n):
    (X, y), queries = (
        GAUSSIANS.draw(n, np.random.default_rng(n)),
        np.random.default_rng(0).normal(size=(200, 2)),
    )
    ks = np.array(consistency.KnnByRule().values(n))
    assert (
        consistency.KnnByRule().fit(Training(X, y, ZeroOne()), ks).predict(queries)
        == knn_path(X, y, queries, ks.max(), ZeroOne())[ks - 1]
    ).all()


@pytest.mark.parametrize(("n", "cells"), [(21, 9), (301, 1), (301, 30), (1001, 27)])
def test_a_map_of_majorities_is_knn_in_every_cell(n, cells):
    """Also with a rare or absent class, and far out, where single precision cannot count."""
    X, y = catalogue.mixture("xor", 1).draw(n, np.random.default_rng(n))
    ks = np.array([1, 9, n // 2 | 1, n])
    for offset, classes in [(0, y), (1000, y), (0, y * (np.arange(n) < 9)), (0, np.ones_like(y))]:
        grid = Grid.around(offset + X * [1, 2], cells)
        expected = knn_path(offset + X, classes, grid.points(), n, ZeroOne())[ks - 1]
        for k, wanted in zip(ks, expected, strict=True):
            found = Majority(offset + X, classes, k).map(grid.centres(0), grid.centres(1))
            assert (found.ravel() == wanted).all()


def test_only_root_n_is_consistent_on_rings():
    rings = catalogue.mixture("rings", 1)
    one, five, root, half = consistency.grow(
        rings, consistency.FOUR_RULES, [10_000], 3, 72, 0
    ).risks.mean(axis=0)[0]
    bayes = truth.bayes_risk(rings, ZeroOne())
    assert one == pytest.approx(truth.one_nn_limit(rings), abs=0.005)
    assert bayes < root < bayes + 0.005 < five < one < truth.cover_hart_bound(bayes, 2) < half


def test_ldas_integrated_risk_matches_the_closed_form():
    found = consistency.grow(GAUSSIANS, consistency.LDA_AND_KNN, [20, 500], 1, 64, 0)
    for n, risk in zip(found.sizes, found.risks[0, :, 0], strict=True):
        model = LinearDiscriminantAnalysis().fit(found.X[:n], found.y[:n])
        depth = model.decision_function([[-1, 0], [1, 0]]) / np.linalg.norm(model.coef_)
        assert risk == pytest.approx(stats.norm.cdf(depth * [1, -1]).mean(), abs=0.002)


@pytest.mark.parametrize("name", ["sine", "growing", "skewed"])
@pytest.mark.parametrize("ridge", [0, 0.01])
def test_polynomial_fits_and_their_risks(name, ridge):
    found = polynomials.study(curve(name), 60, ridge, seed=0)
    X, y = curve(name).draw(100_000, np.random.default_rng(9))
    design, new = polynomials.basis(found.x), polynomials.basis(X[:, 0])
    for degree in (1, 4, 20):
        if ridge:
            columns = design[:, 1 : degree + 1]
            expected = Ridge(ridge * 60).fit(columns, found.y).predict(columns)
        else:
            expected = np.polynomial.Chebyshev.fit(found.x, found.y, degree)(found.x)
        np.testing.assert_allclose(design @ found.fits[0, degree], expected, atol=1e-8)
        assert agrees((new @ found.fits[0, degree] - y) ** 2, found.true[degree])
        oracle = np.polynomial.Chebyshev.fit(X[:, 0], y, degree)(X[:, 0])
        assert agrees((oracle - y) ** 2, found.oracle[degree])
    assert (found.true >= found.oracle).all()
    assert (np.diff(found.oracle) <= 1e-12).all()


def test_degree_20_is_stable_on_the_smallest_sample():
    for seed in range(20):
        assert (
            np.diff(polynomials.study(curve("sine"), 25, 0, seed, others=0).training) < 1e-7
        ).all()


def test_one_step_of_knn_has_the_true_risk_that_it_has_on_the_path():
    whole = Experiment(catalogue.generate("sine", 40), ("x",), Squared(), "y")
    path, step = (truth.known(e, e.predict_grid()).risks for e in (whole, replace(whole, only=7)))
    assert step == pytest.approx([path[6]])
