import numpy as np
import pytest
from scipy import stats
from scipy.optimize import minimize
from sklearn.neighbors import KNeighborsRegressor

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons import elicitation
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    Expectile,
    Quantile,
    Squared,
)

ENGEL = catalogue.load("engel").sample(["income"], "food expenditure")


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


def test_rivals_have_nearly_equal_risks():
    experiment = Experiment(catalogue.generate("sine"), ("x",), Squared(), "y")
    found, (learning, held_out) = elicitation.rivals(experiment), experiment.parts
    assert found.losses[0].mean() == pytest.approx(found.losses[1].mean(), rel=0.05)
    for k, losses in zip(found.ks, found.losses, strict=True):
        predicted = KNeighborsRegressor(k).fit(learning.X, learning.y).predict(held_out.X)
        np.testing.assert_allclose(losses, (predicted - held_out.y) ** 2)
