"""Gradient descent, its landscapes and the penalty picture, against calculus and scikit-learn."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn import linear_model as sk
from sklearn.metrics import log_loss

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons import penalties
from learnlab.core.lessons.descent import Risk, descend, random_batches, rate_limit
from learnlab.core.lessons.landscape import Landscape, Method, Problem, run
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Quantile, Squared, ZeroOne

LOSSES = [Squared(), Absolute(), AbsolutePercentage(), Quantile(0.8), Expectile(0.2), ZeroOne()]
every_loss = pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: loss.name)


def random_risk(loss, seed, width=3):
    rng = np.random.default_rng(seed)
    inputs = np.column_stack([np.ones(40), rng.normal(1, rng.uniform(0.5, 2), (40, width - 1))])
    y = rng.integers(2, size=40) if loss == ZeroOne() else inputs.sum(axis=1) + rng.normal(size=40)
    return Risk(inputs, y, loss), rng.normal(size=width)


def landscape(loss, standardise=False):
    if loss == ZeroOne():
        problem = Problem(catalogue.generate("gaussians", 80), "x1", None, loss, standardise)
    else:
        problem = Problem(catalogue.load("wine"), "flavanoids", "total phenols", loss, standardise)
    return Landscape.of(problem)


def differences(function, at, h=1e-6):
    return np.array([(function(at + e) - function(at - e)) / (2 * h) for e in h * np.eye(len(at))])


@every_loss
def test_the_gradient_and_the_hessian_agree_with_finite_differences(loss):
    for seed in range(5):
        risk, w = random_risk(loss, seed)
        assert risk.gradient(w) == pytest.approx(differences(risk, w), abs=1e-6)
        assert risk.hessian(w) == pytest.approx(differences(risk.gradient, w), abs=1e-6)
        some = Risk(risk.inputs[[3, 7]], risk.y[[3, 7]], loss)
        assert risk.gradient(w, np.array([3, 7])) == pytest.approx(differences(some, w), abs=1e-6)


def test_the_risk_for_classes_is_the_log_loss():
    risk, w = random_risk(ZeroOne(), 0)
    assert risk(w) == pytest.approx(log_loss(risk.y, 1 / (1 + np.exp(-risk.inputs @ w))))
    assert np.isfinite(risk(1e6 * w))


@pytest.mark.parametrize("momentum", [0, 0.5])
@pytest.mark.parametrize("seed", range(4))
def test_descent_converges_just_below_the_limit_and_diverges_just_above(seed, momentum):
    risk, start = random_risk(Squared(), seed)
    best = sk.LinearRegression(fit_intercept=False).fit(risk.inputs, risk.y).coef_
    rates = (1 + momentum) * rate_limit(risk.hessian(start)) * np.array([[0.995], [1.005]])
    below, above = descend(risk, np.tile(start, (2, 1)), [rates] * 2500, momentum=momentum)[-1]
    assert below == pytest.approx(best, abs=1e-6)
    assert np.abs(above - best).max() > 1e6


@pytest.mark.parametrize("loss", [ZeroOne(), Expectile(0.8)], ids=["log", "expectile"])
def test_other_smooth_losses_settle_at_the_minimum_only_below_the_limit(loss):
    land = landscape(loss)
    rates = land.limit * np.array([[0.98], [1.02]])
    below, above = np.abs(run(land, land.best + 1e-5, rates, Method(), 300).weights[-1] - land.best)
    assert below.max() < 1e-6 < 1e-4 < above.max()


def test_logistic_descent_ends_at_scikit_learns_fit():
    land = landscape(ZeroOne())
    theirs = sk.LogisticRegression(C=1e12, tol=1e-10).fit(land.sample.X, land.sample.y)
    ours = run(land, np.zeros(2), 0.3 * land.limit, Method(), 300).weights[-1]
    for found in (ours, land.best):
        assert found == pytest.approx([theirs.intercept_[0], theirs.coef_[0, 0]], abs=1e-5)


def test_stochastic_steps_are_scikit_learns():
    land = landscape(Squared())
    found = run(land, np.zeros(2), 0.01, Method(batch=1))
    rows = np.concatenate(found.batches[:-1])
    # Its loss is half the squared error.
    theirs = sk.SGDRegressor(penalty=None, learning_rate="constant", eta0=0.02, shuffle=False)
    theirs.partial_fit(land.sample.X[rows], land.sample.y[rows])
    assert found.weights[-1] == pytest.approx([theirs.intercept_[0], theirs.coef_[0]])


def test_an_epoch_uses_every_row_once():
    batches = list(islice(random_batches(10, 4, np.random.default_rng(0)), 6))
    first, second = np.concatenate(batches).reshape(2, 10).tolist()
    assert first != second and sorted(first) == sorted(second) == list(range(10))


def test_a_run_that_explodes_is_stopped_where_it_was():
    found = run(landscape(Squared()), np.zeros(2), 1e6, Method())
    assert found.stopped[5:].all() and not found.stopped[0]
    assert np.isfinite(found.risks).all() and found.steps_needed is None


@every_loss
def test_each_contour_has_one_risk_and_the_centre_has_the_least(loss):
    land = landscape(loss)
    above = land.risk(land.contours()) - land.least
    assert above.min() > 0
    spread = np.ptp(above, axis=1) / above.mean(axis=1)
    assert spread.max() < (1e-8 if land.is_quadratic else 0.06)


def test_standardising_rounds_the_contours_and_keeps_the_line():
    original, scaled = landscape(Squared()), landscape(Squared(), standardise=True)
    assert (scaled.elongation, scaled.limit) == pytest.approx((1, 1))
    assert original.elongation == pytest.approx(np.linalg.cond(original.risk.inputs))
    assert original.risk.inputs @ original.best == pytest.approx(scaled.risk.inputs @ scaled.best)


def two_inputs(loss, kind):
    if loss == ZeroOne():
        experiment = Experiment(catalogue.generate("moons", 100), ("x1", "x2"), loss)
    else:
        pair = "body mass index", "blood pressure"
        experiment = Experiment(catalogue.load("diabetes"), pair, loss, "progression", share=0.2)
    return penalties.with_penalties(experiment, kind)


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@pytest.mark.parametrize("loss", [Squared(), ZeroOne()], ids=["squared", "log"])
def test_the_penalised_weights_are_scikit_learns(loss, kind):
    experiment = two_inputs(loss, kind)
    weights, training = penalties.weights_of(experiment), experiment.parts[0]
    X = experiment.model.encode(training.X)
    for step in (5, 20):
        theirs = experiment.learner.scikit_learn(experiment.values[step], loss, *X.shape)
        assert weights[step] == pytest.approx(theirs.fit(X, training.y).coef_.ravel(), abs=1e-4)
    assert weights[0].any() == (kind == "ridge") and weights[-1].all()


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@every_loss
def test_the_shape_touches_the_contour_at_the_fit(loss, kind):
    experiment = two_inputs(loss, kind)
    experiment = replace(experiment, learner=penalties.FineLinear(kind, experiment.values[8::6]))
    plane, order = penalties.plane(experiment), 1 if kind == "lasso" else 2
    size = np.linalg.norm(plane.weights, order, axis=1)
    assert np.linalg.norm(plane.shapes, order, axis=2) == pytest.approx(
        np.broadcast_to(size[:, None], plane.shapes.shape[:2])
    )
    # The contour comes as near to the origin as the shape reaches, and no nearer.
    nearest = np.linalg.norm(plane.touched, order, axis=2).min(axis=1)
    assert nearest == pytest.approx(size, abs=0.04 * size.max())


@every_loss
def test_the_best_intercept_is_found(loss):
    risk, w = random_risk(loss, 1)
    found = penalties.best_intercepts(risk, (risk.inputs[:, 1:] @ w[1:])[None])[0]
    least = minimize_scalar(lambda b: risk(np.append(b, w[1:]))).fun
    assert risk(np.append(found, w[1:])) == pytest.approx(least, rel=1e-3)
