import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, QuantileRegressor

from learnlab.core import catalogue
from learnlab.core.errors import InputError
from learnlab.core.linear import fit_linear
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    Expectile,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.core.risk import empirical_risk
from tests.oracles import REGRESSION_LOSSES

ENGEL = catalogue.load("engel").sample(["income"], "food expenditure")


def test_koenkers_engel_coefficients():
    median = fit_linear(ENGEL.X, ENGEL.y, Absolute())
    assert (f"{median.intercept:.7f}", f"{median.coef[0]:.7f}") == ("81.4822474", "0.5601806")
    slopes = [fit_linear(ENGEL.X, ENGEL.y, Quantile(tau)).coef[0] for tau in (0.25, 0.75)]
    assert np.round(slopes, 3).tolist() == [0.474, 0.644]


@pytest.mark.parametrize("loss", REGRESSION_LOSSES, ids=repr)
def test_a_perfect_line_is_not_shrunk(loss):
    model = fit_linear([[1], [2], [3]], [1, 2, 3], loss)
    np.testing.assert_allclose([model.intercept, *model.coef], [0, 1], atol=1e-12)
    assert fit_linear([0, 1, 2], [0, 1, 2], Quantile(0.5)).coef == pytest.approx([1])
    assert fit_linear([0, 1, 2], [4, 4, 4], loss).predict([9]) == pytest.approx([4])


@pytest.mark.parametrize("n", [60, 1500])
@pytest.mark.parametrize("ties", [False, True])
def test_fits_match_scikit_learn(n, ties):
    rng = np.random.default_rng(n)
    X = rng.lognormal(size=(n, 3))
    y = 30 + X @ [1, -2, 0.5] + X[:, 0] * rng.standard_t(3, n)
    if ties:
        X, y = X.round(), y.round() + 0.5
    np.testing.assert_allclose(fit_linear(X, y, Squared()).coef, LinearRegression().fit(X, y).coef_)
    for loss, weights in [
        (Quantile(0.05), None),
        (Absolute(), None),
        (AbsolutePercentage(), 1 / abs(y)),
    ]:
        reference = QuantileRegressor(quantile=loss.level, alpha=0).fit(X, y, weights)
        ours = empirical_risk(loss, fit_linear(X, y, loss).predict(X), y)
        assert ours == pytest.approx(empirical_risk(loss, reference.predict(X), y), rel=1e-9)


@pytest.mark.parametrize("gap", [1e-1, 1e-3, 1e-7])
def test_nearly_equal_variables_keep_their_own_slopes(gap):
    a, b = np.random.default_rng(2).normal(size=(2, 300))
    X = np.column_stack([a, a + gap * b])
    model = fit_linear(X, 4 + X @ [3, -2], Squared())
    np.testing.assert_allclose([model.intercept, *model.coef], [4, 3, -2], atol=1e-13 / gap)


@pytest.mark.parametrize("loss", [*REGRESSION_LOSSES, Expectile(0.999)], ids=repr)
def test_no_nearby_constant_or_line_does_better(loss):
    rng = np.random.default_rng(1)
    for scale in (1e-6, 1, 1e6):
        for n in (4, 9, 80):
            x = rng.normal(size=n)
            y = scale * (x + rng.standard_cauchy(n))
            line, constant = fit_linear(1e3 + x, y, loss).predict(1e3 + x), loss.best_constant(y)
            nudges = scale * rng.normal(size=(100, 2)) * 10.0 ** rng.integers(-5, 1, (100, 1))
            a, b = nudges.T[..., None]
            assert loss(line + a + b * x, y).mean(axis=1).min() >= loss(line, y).mean() * (1 - 1e-9)
            assert loss(constant + a, y).mean(axis=1).min() >= loss(constant, y).mean() * (1 - 1e-9)


@pytest.mark.parametrize(
    ("X", "y", "loss", "cause"),
    [
        ([3, 3, 3], [1, 2, 3], Squared(), "constant"),
        ([[1, 3], [2, 3], [4, 3]], [1, 2, 3], Absolute(), "Variable 2 is constant"),
        ([[1, 2], [2, 4], [4, 8]], [1, 2, 3], Absolute(), "combination"),
        ([1, 2, 3], [1, 0, 3], AbsolutePercentage(), "zero"),
        ([1, 2, 3], [1, 0, 1], ZeroOne(), "for classes"),
    ],
)
def test_impossible_fits_name_their_cause(X, y, loss, cause):
    with pytest.raises(InputError, match=cause):
        fit_linear(X, y, loss)
