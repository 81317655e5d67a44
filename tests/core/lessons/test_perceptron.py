import numpy as np
import pytest
from sklearn.linear_model import Perceptron
from sklearn.svm import LinearSVC

from learnlab.core.lessons import perceptron
from tests import oracles


def separable(gap, seed):
    data = perceptron.separable_set(gap, np.random.default_rng(seed))
    return data.values, 2 * data.codes - 1


@pytest.mark.parametrize("epochs", [1, 3, 12])
@pytest.mark.parametrize("rate", [0.1, 1])
def test_online_weights_match_scikit_learn(epochs, rate):
    rng = np.random.default_rng(epochs)
    y = np.resize([-1, 1], 40)
    X = rng.normal(size=(40, 2)) + 0.8 * y[:, None]
    reference = Perceptron(eta0=2 * rate, shuffle=False, tol=None, max_iter=epochs).fit(X, y)
    weights = perceptron.train(X, y, rate, max_epochs=epochs).weights[-1]
    np.testing.assert_allclose(weights, [*reference.intercept_, *reference.coef_[0]], atol=1e-12)


def test_batch_steps_follow_the_formula():
    X, y = separable(0.05, 0)
    beta = np.array([0.3, -1, 2])
    run = perceptron.train(X, y, 0.1, batch=True, start=beta)
    for weights, errors, risk in zip(run.weights, run.errors, run.risks, strict=True):
        scores = beta[0] + X @ beta[1:]
        mistake = y - np.where(scores >= 0, 1, -1)
        np.testing.assert_allclose(weights, beta, atol=1e-12)
        assert (errors, risk) == (
            np.count_nonzero(mistake),
            pytest.approx(np.maximum(0, -y * scores).mean()),
        )
        beta = beta + 0.1 * np.array([mistake.sum(), *mistake @ X])
    assert run.converged


def test_points_far_from_the_origin_are_separated():
    assert perceptron.train([10, 11, 12, 13], [-1, -1, 1, 1]).converged


def test_novikoffs_bound_holds_and_narrow_margins_are_slower():
    updates = {}
    for gap in (0.02, 0.3):
        for seed in range(25):
            X, y = separable(gap, seed)
            run, margin = perceptron.train(X, y), perceptron.best_margin(X, y)
            assert run.converged
            assert run.updates <= margin.bound
            assert (perceptron.train(X, y, rate=0.03).culprits == run.culprits).all()
            updates.setdefault(gap, []).append(run.updates)
    assert np.mean(updates[0.02]) > 5 * np.mean(updates[0.3])


def test_the_margin_is_that_of_a_hard_margin_machine():
    X, y = separable(0.1, 3)
    inputs = perceptron.extended(X)
    weights = LinearSVC(C=1e6, fit_intercept=False, tol=1e-12, dual=False).fit(inputs, y).coef_[0]
    margin = perceptron.best_margin(X, y)
    assert margin.width == pytest.approx(1 / np.linalg.norm(weights), rel=1e-3)
    assert margin.width == pytest.approx((y * (inputs @ margin.weights)).min())
    assert margin.radius == pytest.approx(np.linalg.norm(inputs, axis=1).max())


def test_separability_matches_a_linear_program_on_degenerate_points():
    rng, answers = np.random.default_rng(2), set()
    for _ in range(300):
        n = rng.integers(2, 7)
        X, y = rng.integers(4, size=(n, 2)), rng.permutation(np.resize([-1, 1], n))
        answers.add(answer := perceptron.best_margin(X / 10, y) is not None)
        assert answer == oracles.separable(X, y)
    assert answers == {True, False}


def test_slow_is_told_from_impossible():
    X, y = np.array([[0, 0], [2, 0], [1, 1e-9], [1, 1]]), np.array([-1, -1, 1, 1])
    assert perceptron.best_margin(X, y) is not None
    X[2, 1] = 0
    assert perceptron.best_margin(X, y) is None
    run = perceptron.train(X, y)
    assert run.updates == perceptron.MAX_UPDATES
    assert (run.errors[run.best_so_far] == np.minimum.accumulate(run.errors)).all()
