"""Ridge, the lasso and logistic regression, against scikit-learn and the conditions for a minimum."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import QuantileRegressor

from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.learners import fit_path, newton
from learnlab.core.learners.base import Job, Training
from learnlab.core.learners.explanation import Column, Terms
from learnlab.core.learners.linear import KINDS, Linear
from learnlab.core.linear import fit_linear
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    CostMatrix,
    Expectile,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.core.splits import Scaling

RNG = np.random.default_rng(0)
X, QUERIES = RNG.normal(size=(2, 60, 4)) * [1, 2, 0.5, 1] + 0.3
Y = 9 + X @ [1, -0.5, 0, 0.1] + RNG.normal(size=60)
both_kinds = pytest.mark.parametrize("kind", KINDS)


def classes(count):
    return Y.argsort().argsort() * count // len(Y)


def weights(path, width=4):
    """Each step's intercept and slopes, read from its predictions."""
    found = path.predict(np.vstack([np.zeros(width), np.eye(width)]))
    return found[:, 0], found[:, 1:] - found[:, :1]


@both_kinds
@pytest.mark.parametrize("rows", [60, 3])
def test_least_squares_is_scikit_learns(kind, rows):
    penalties = [0.01, 100, 0.3] + [0] * (rows > 4 or kind == "ridge")
    path = fit_path("linear", X[:rows], Y[:rows], Squared(), penalties, kind=kind)
    for penalty, ours in zip(penalties, path.predict(QUERIES), strict=True):
        model = Linear(kind).scikit_learn(penalty, Squared(), rows, 4).fit(X[:rows], Y[:rows])
        np.testing.assert_allclose(ours, model.predict(QUERIES), 1e-5)


@both_kinds
@pytest.mark.parametrize("count", [2, 3, 4])
def test_probabilities_are_scikit_learns(kind, count):
    y, penalties = classes(count), [3, 0.2, 0]
    path = fit_path("linear", X, y, ZeroOne(), penalties, kind=kind)
    assert not any(path.warnings)
    for penalty, ours in zip(penalties, path.scores(QUERIES), strict=True):
        model = Linear(kind).scikit_learn(penalty, ZeroOne(), *X.shape).fit(X, y)
        np.testing.assert_allclose(ours, model.predict_proba(QUERIES), atol=1e-4)


def test_the_lasso_finds_the_few_useful_inputs_among_many():
    wide = np.column_stack([RNG.normal(size=(60, 200)), X])
    path = fit_path("linear", wide, Y, Squared(), [0.02], kind="lasso")
    model = Linear("lasso").scikit_learn(0.02, Squared(), *wide.shape).fit(wide, Y)
    np.testing.assert_allclose(weights(path, 204)[1][0], model.coef_, atol=1e-5)


def test_ridge_is_exact_on_inputs_in_wildly_different_units():
    inputs = X[:, :3] * [1e-3, 1, 1e18]
    rows = np.vectorize(Fraction)(np.column_stack([np.ones(60), inputs, Y]))
    system = rows[:, :4].T @ rows + np.diag([0, 1, 1, 1, 0])[:4]
    for i in range(4):  # Gauss-Jordan on the normal equations, in exact arithmetic
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    ours = fit_path("linear", inputs, Y, Squared(), [1]).predict(inputs)[0]
    np.testing.assert_allclose(ours, (rows[:, :4] @ system[:, 4]).astype(float), 1e-10)


@both_kinds
def test_an_expectile_fit_balances_its_penalty(kind):
    path = fit_path("linear", X, Y, Expectile(0.9), [0.2], kind=kind)
    errors, (w,) = Y - path.predict(X)[0], weights(path)[1]
    pull = np.where(errors > 0, 1.8, 0.2) * errors
    assert pull.sum() == pytest.approx(0, abs=1e-8)
    if kind == "ridge":
        np.testing.assert_allclose(pull @ X, 0.2 * w, atol=1e-8)
    else:
        assert 0 < np.count_nonzero(w) < 4
        np.testing.assert_allclose((pull @ X / 60)[w != 0], 0.2 * np.sign(w[w != 0]))
        assert (np.abs(pull @ X / 60)[w == 0] <= 0.2).all()


@pytest.mark.parametrize("loss", [Absolute(), Quantile(0.8), AbsolutePercentage()], ids=repr)
def test_the_lasso_reaches_the_least_quantile_loss(loss):
    share, penalties = loss.terms(Y)[0] / loss.terms(Y).sum(), [1e5, 0.1, 0.01]
    path = fit_path("linear", X, Y, loss, penalties, kind="lasso")

    def cost(penalty, intercept, w):
        return share @ Quantile(loss.level)(intercept + X @ w, Y) + penalty * np.abs(w).sum()

    for penalty, *ours in zip(penalties, *weights(path), strict=True):
        model = QuantileRegressor(quantile=loss.level, alpha=penalty).fit(X, Y, 60 * share)
        assert cost(penalty, *ours) == pytest.approx(cost(penalty, model.intercept_, model.coef_))


@both_kinds
@pytest.mark.parametrize("loss", [Quantile(0.7), Expectile(0.2), Squared()], ids=repr)
@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_no_penalty_gives_the_line_of_least_risk_in_any_units(kind, loss, unit):
    ours = fit_path("linear", X, unit * Y, loss, [0], kind=kind).predict(QUERIES)[0]
    np.testing.assert_allclose(ours / unit, fit_linear(X, Y, loss).predict(QUERIES), 1e-7)


@both_kinds
def test_a_step_is_the_same_alone_even_with_a_repeated_input(kind):
    inputs, y = X[:, [0, 1, 2, 0]], classes(3)
    whole = fit_path("linear", inputs, y, ZeroOne(), [10, 1, 0.001, 0], kind=kind).scores(QUERIES)
    for step, penalty in [(2, 0.001), (3, 0)]:
        alone = fit_path("linear", inputs, y, ZeroOne(), [penalty], kind=kind).scores(QUERIES)
        np.testing.assert_allclose(alone[0], whole[step], atol=1e-7)


def test_a_flat_lasso_leaves_equal_classes_exactly_tied():
    path = fit_path("linear", X, classes(3), ZeroOne(), [0.1, 1e5], kind="lasso")
    assert (path.scores(QUERIES)[1] == 1 / 3).all()
    assert not path.predict(QUERIES)[1].any()


@pytest.mark.parametrize("y", [[0, 0, 0, 1, 1, 1], [0, 0, 1, 2, 1, 2]])
def test_separable_classes_have_no_best_fit_without_a_penalty(y):
    path = fit_path("linear", range(6), y, ZeroOne(), [1, 1e-6, 0])
    assert path.warnings == ["", "", newton.UNBOUNDED]
    assert path.predict([0, 5])[2].tolist() == [0, y[-1]]


def test_a_fit_that_runs_out_of_steps_says_so(monkeypatch):
    monkeypatch.setattr(newton, "_MOST_STEPS", 1)
    assert fit_path("linear", X, classes(2), ZeroOne(), [1]).warnings == [newton.UNFINISHED]


@pytest.mark.parametrize("loss", [ZeroOne(), CostMatrix(np.tri(5, k=-1) * 4 + np.tri(5, k=-1).T)])
def test_a_map_with_absent_classes_equals_the_predictions(loss):
    path = Linear().fit(Training(X[:, :2], 2 * classes(3), loss, None, 5), [100, 1, 0])
    grid, scaling = Grid(((-3, 9), (0, 4)), 170), Scaling(np.array([3, 2]), np.array([2, 0.5]))
    expected = path.predict(scaling(grid.points()))
    assert len(np.unique(expected)) >= 3
    np.testing.assert_array_equal(path.map(grid, scaling).reshape(3, -1), expected)


def test_the_probe_shows_scikit_learns_terms_and_their_sigmoid():
    y, query = classes(2), QUERIES[0]
    terms = Terms([*map(Column, "abcd")], Scaling.fit(X, standardise=False), ["low", "high"])
    (reason,) = Linear().fit(Training(X, y, ZeroOne(), None, 2), [1]).explain(query, terms)
    model = Linear().scikit_learn(1, ZeroOne(), *X.shape).fit(X, y)
    adds = [float(row[3].replace("−", "-")) for row in reason.rows]
    np.testing.assert_allclose(adds, [*(model.coef_[0] * query), model.intercept_[0]], 5e-3)
    assert "for high against low" in reason.text
    assert f"{expit(model.decision_function([query])[0]):.1%}" in reason.text


def test_an_unknown_kind_is_named():
    with pytest.raises(InputError, match="not 'net'"):
        fit_path("linear", X, Y, Squared(), kind="net")


def test_a_heavy_lasso_on_wide_data_keeps_few_inputs_and_is_expected_to_be_quick():
    y, lasso = np.arange(140) % 10, Linear("lasso")
    wide = np.random.default_rng(0).normal(size=(140, 500))
    slopes = lasso.fit(Training(wide, y, ZeroOne(), classes=10), [10]).weights.slopes
    job = Job(140, 0, 500, 500, 140, 10, ZeroOne())
    assert np.count_nonzero(slopes) < 50
    assert lasso.seconds(job, [10]) < lasso.seconds(job, [0.001]) / 100
