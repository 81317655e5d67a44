"""Polynomials, against NumPy's Chebyshev fits and scikit-learn."""

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners import fit_path
from learnlab.core.learners.base import Training
from learnlab.core.learners.explanation import Column, Terms
from learnlab.core.learners.polynomial import PENALTIES, Polynomial
from learnlab.core.losses import Expectile, Quantile, Squared, ZeroOne
from learnlab.core.splits import Scaling

RNG = np.random.default_rng(0)
X, QUERIES = RNG.uniform(-1, 1, size=(2, 120, 2)) * [1, 300] + [12, 700]
Y = np.sin(3 * X[:, 0]) * X[:, 1] / 700 + RNG.normal(0, 0.6, 120)


def test_the_default_is_least_squares_at_every_degree_on_raw_inputs():
    x = 2000 + np.exp(RNG.normal(0, 0.5, 120))
    path = fit_path("polynomial", x, Y, Squared())
    assert path.values.tolist() == list(range(1, 13))
    for degree, ours in zip(path.values, path.predict(x), strict=True):
        np.testing.assert_allclose(ours, np.polynomial.Chebyshev.fit(x, Y, degree)(x), atol=1e-6)


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("rows", [120, 8])
def test_numbers_are_scikit_learns(penalty, rows):
    path = fit_path("polynomial", X[:rows], Y[:rows], Squared(), [5, 1, 3], penalty=penalty)
    for degree, ours in zip(path.values, path.predict(QUERIES), strict=True):
        model = Polynomial(penalty).scikit_learn(degree, Squared(), rows, 2).fit(X[:rows], Y[:rows])
        np.testing.assert_allclose(ours, model.predict(QUERIES), atol=1e-6)


@pytest.mark.parametrize("penalty", [0, 0.1])
def test_probabilities_are_scikit_learns(penalty):
    y = np.digitize(Y, [-0.4, 0.4])
    path = fit_path("polynomial", X, y, ZeroOne(), [3, 2], penalty=penalty)
    for degree, ours in zip(path.values, path.scores(QUERIES), strict=True):
        model = Polynomial(penalty).scikit_learn(degree, ZeroOne(), *X.shape).fit(X, y)
        np.testing.assert_allclose(ours, model.predict_proba(QUERIES), atol=1e-4)


def test_a_quantile_fit_has_scikit_learns_least_loss():
    loss = Quantile(0.8)
    ours = fit_path("polynomial", X, Y, loss, [3]).predict(X)[0]
    theirs = Polynomial().scikit_learn(3, loss, *X.shape).fit(X, Y).predict(X)
    assert loss(ours, Y).mean() == pytest.approx(loss(theirs, Y).mean())


@pytest.mark.parametrize("loss", [Squared(), Quantile(0.1), Expectile(0.9)], ids=repr)
def test_training_risk_falls_with_the_degree(loss):
    risks = loss(fit_path("polynomial", X, Y, loss, range(1, 9)).predict(X), Y).mean(axis=1)
    assert (np.diff(risks) < 0).all()


def test_many_inputs_shorten_the_slider_and_too_many_terms_are_refused():
    wine, wide = catalogue.load("wine"), RNG.normal(size=(5, 60))
    assert Experiment(wine, wine.columns, ZeroOne(), learner=Polynomial()).stops == [1, 2, 3]
    assert fit_path("polynomial", wide, Y[:5], Squared()).values.tolist() == [1]
    with pytest.raises(InputError, match="39,710 terms"):
        fit_path("polynomial", wide, Y[:5], Squared(), [3])


@pytest.mark.parametrize(("degree", "penalty"), [(1.5, 0), (0, 0), (21, 0), (2, -1), (2, "1")])
def test_senseless_settings_are_refused(degree, penalty):
    with pytest.raises(InputError, match="penalty" if penalty else "degree"):
        fit_path("polynomial", X, Y, Squared(), [degree], penalty=penalty)


def test_a_far_query_has_a_finite_loss():
    far = fit_path("polynomial", X[:, 0], 1e9 * Y, Squared(), [20]).predict([1e200])
    assert np.isfinite(far**2).all()


def test_the_probe_names_the_terms_and_recovers_their_weights():
    Z = Scaling.fit(X)(X)
    y = 5 + Z[:, 0] + 2 * Z[:, 1] + 3 * Z[:, 0] ** 2 + 4 * Z[:, 0] * Z[:, 1] - Z[:, 1] ** 2
    terms = Terms([Column("a"), Column("b c")], Scaling.fit(X), [])
    path = Polynomial().fit(Training(Z, y, Squared()), [2, 4])
    exact, longer = path.explain(np.array([1.0, 2.0]), terms)
    assert exact.rows == [
        ["a", "1", "1", "1"],
        ["b c", "2", "2", "4"],
        ["a²", "1", "3", "3"],
        ["a × (b c)", "2", "4", "8"],
        ["(b c)²", "4", "−1", "−4"],
        ["intercept", "", "", "5"],
    ]
    assert longer.rows[-2][0] == "10 other terms"
