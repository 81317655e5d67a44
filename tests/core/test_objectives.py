import numpy as np
import pytest
from scipy import stats
from scipy.optimize import minimize
from sklearn.linear_model import LinearRegression, QuantileRegressor
from sklearn.neighbors import KNeighborsRegressor

from learnlab.core import catalogue
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons import elicitation
from learnlab.core.lessons import spam as costs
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
from learnlab.core.neighbors import knn_path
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


def test_each_line_wins_its_own_column():
    found = elicitation.lines(ENGEL)
    for scores in found.scores:
        assert (scores.diagonal() <= scores.min(axis=0) * (1 + 1e-9)).all()
    missing = np.array(elicitation.LEVELS) - found.below[:, 3]
    assert ((missing > -1e-9) & (missing <= 3 / 235)).all()


def test_noise_densities_are_the_maximum_likelihood_ones():
    y, t = elicitation.draw_sample("skewed", np.random.default_rng(0)), np.linspace(-5, 20, 40)

    def density(loss):
        return elicitation.noise_density(loss, y, np.array([loss.best_constant(y)]), t)[1][0]

    np.testing.assert_allclose(density(Squared()), stats.norm(*stats.norm.fit(y)).pdf(t))
    np.testing.assert_allclose(density(Absolute()), stats.laplace(*stats.laplace.fit(y)).pdf(t))
    centre = np.quantile(y, 0.8, method="inverted_cdf")
    scale = Quantile(0.8)(centre, y).mean() / np.sqrt(0.8 * 0.2)
    np.testing.assert_allclose(
        density(Quantile(0.8)), stats.laplace_asymmetric(2, centre, scale).pdf(t)
    )
    assert elicitation.noise_density(AbsolutePercentage(), y, y, t) is None


def test_the_expectiles_noise_is_the_most_likely_two_piece_gaussian():
    y, loss = elicitation.draw_sample("skewed", np.random.default_rng(0)), Expectile(0.8)

    def density(t, centre, spread):  # the upper half is narrower by the root of (1 - τ) / τ
        return stats.norm.pdf((t - centre) / np.where(t > centre, spread / 2, spread)) / (
            0.75 * spread
        )

    fitted = minimize(lambda v: -np.log(density(y, *v)).sum(), [5, 5], method="Nelder-Mead").x
    t, best = np.linspace(-5, 20, 40), np.array([loss.best_constant(y)])
    found = elicitation.noise_density(loss, y, best, t)[1][0]
    np.testing.assert_allclose(found, density(t, *fitted), atol=1e-5)


@pytest.mark.parametrize("k", [1, 2, 6, 15, 20])
def test_the_spam_filter_is_knn_under_a_cost_matrix_and_equals_weighted_votes(k):
    found = costs.filters(k, seed=1)
    assert (found.regions == found.weighted_regions).all()
    learning, held_out = costs.mail(seed=1)
    for i in (0, 7, 12, 15, 19):
        fp, fn = costs.PRICES[i]
        loss = CostMatrix([[0, fn], [fp, 0]])
        expected = knn_path(learning.X, learning.y, held_out.X, k, loss)[-1]
        assert (found.predictions[i] == expected).all()
        assert found.totals[i, i] == pytest.approx(loss(expected, held_out.y).sum())
        decided = found.votes / k != costs.threshold(fp, fn)
        assert (expected == (found.votes / k > costs.threshold(fp, fn)))[decided].all()


def test_rivals_have_nearly_equal_risks():
    experiment = Experiment(catalogue.generate("sine"), ("x",), Squared(), "y")
    found, (learning, held_out) = elicitation.rivals(experiment), experiment.parts
    assert found.losses[0].mean() == pytest.approx(found.losses[1].mean(), rel=0.05)
    for k, losses in zip(found.ks, found.losses, strict=True):
        predicted = KNeighborsRegressor(k).fit(learning.X, learning.y).predict(held_out.X)
        np.testing.assert_allclose(losses, (predicted - held_out.y) ** 2)
