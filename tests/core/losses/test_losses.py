import numpy as np
import pytest
from scipy.stats import expectile
from sklearn import metrics

from learnlab.core.errors import InputError
from learnlab.core.losses import (
    Absolute,
    AbsolutePercentage,
    CostMatrix,
    Expectile,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.core.risk import confusion_matrix, confusion_path, empirical_risk
from tests import oracles


@pytest.mark.parametrize(
    ("loss", "y", "best"),
    [
        (Squared(), range(1, 102), 51),
        (Absolute(), range(1, 102), 51),
        (AbsolutePercentage(), range(1, 102), 8),
        (Quantile(0.9), range(1, 102), 91),
        (Expectile(0.2), [1, 4, 2, -1], 3 / 7),
        (Expectile(0.8), [1, 4, 2, -1], 18 / 7),
        (Absolute(), [1, 2, 4, 9], 3),
        (Quantile(0.3), range(1, 11), 3.5),
        (ZeroOne(), [2, 0, 0, 2, 1], 2),
        (CostMatrix([[0, 5], [1, 0]]), [0, 0, 0, 1], 1),
        (CostMatrix([[0, 9, 9, 9], [9, 0, 9, 9], [1, 1, 0, 9], [1, 1, 9, 0]]), [1, 0], 2),
    ],
)
def test_known_best_constants(loss, y, best):
    assert loss.best_constant(list(y)) == pytest.approx(best)


@pytest.mark.parametrize("loss", oracles.REGRESSION_LOSSES, ids=repr)
def test_best_constants_of_every_prefix_match_brute_force(loss):
    rng = np.random.default_rng(0)
    y = rng.choice([-3, -0.5, 0.1, 0.2, 0.3, 1, 2, 2, 7], size=(12, 25))
    expected = [[oracles.best_constant(loss, column[:k]) for column in y.T] for k in range(1, 13)]
    np.testing.assert_allclose(loss.running_best(y), expected, atol=1e-12)
    np.testing.assert_allclose([loss.best_constant(c) for c in y.T], expected[-1], atol=1e-12)


@pytest.mark.parametrize("tau", [0.01, 0.3, 0.5, 0.95])
def test_expectiles_match_scipy(tau):
    y = np.random.default_rng(1).lognormal(size=5000)
    assert Expectile(tau).best_constant(y) == pytest.approx(expectile(y, tau))


@pytest.mark.parametrize("loss", oracles.REGRESSION_LOSSES, ids=repr)
def test_equal_outputs_are_predicted_exactly(loss):
    assert loss.best_constant([0.1] * 7) == 0.1
    assert (loss.running_best(np.full((9, 1), 0.7)) == 0.7).all()


@pytest.mark.parametrize("loss", oracles.REGRESSION_LOSSES, ids=repr)
def test_losses_follow_their_formulas(loss):
    p, t = np.random.default_rng(2).normal(size=(2, 30))
    expected = [float(oracles.one_loss(loss, a, b)) for a, b in zip(p, t, strict=True)]
    np.testing.assert_allclose(loss(p.tolist(), t.tolist()), expected)
    assert not loss(t, t).any()


def test_risks_match_scikit_learn():
    p, t = np.random.default_rng(3).normal(size=(2, 50))
    for loss, expected in [
        (Squared(), metrics.mean_squared_error(t, p)),
        (Absolute(), metrics.mean_absolute_error(t, p)),
        (AbsolutePercentage(), metrics.mean_absolute_percentage_error(t, p)),
        (Quantile(0.8), metrics.mean_pinball_loss(t, p, alpha=0.8)),
    ]:
        assert empirical_risk(loss, p, t) == pytest.approx(expected)
    assert empirical_risk(ZeroOne(), p > 0, t > 0) == pytest.approx(
        metrics.zero_one_loss(t > 0, p > 0)
    )


def test_costs_are_indexed_prediction_first():
    assert CostMatrix([[0, 5], [1, 0]])([0, 1], [1, 0]).tolist() == [5, 1]


@pytest.mark.parametrize("n_rows", [1, 20_000, 70_000])
def test_each_model_of_a_path_has_its_own_confusion_matrix(n_rows):
    truth, *path = np.random.default_rng(n_rows).integers(20, size=(8, n_rows), dtype=np.uint8)
    expected = [metrics.confusion_matrix(truth, row, labels=range(20)).T for row in path]
    assert np.array_equal(confusion_path(np.array(path), truth, 20), expected)


def test_confusion_rows_are_predictions():
    assert confusion_matrix([0, 1, 1, 1], [0, 0, 0, 1], 2).tolist() == [[1, 0], [2, 1]]
    p, t = np.random.default_rng(4).integers(19, size=(2, 900), dtype=np.uint8)
    expected = metrics.confusion_matrix(t, p, labels=range(20)).T
    assert (confusion_matrix(p, t, 20) == expected).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: AbsolutePercentage()([1, 1], [0, 2]), "zero in 1 of 2"),
        (lambda: AbsolutePercentage().best_constant([0, 2]), "zero"),
        (lambda: Quantile(1), "strictly between"),
        (lambda: Expectile(float("nan")), "strictly between"),
        (lambda: CostMatrix([[0, 1]]), "square"),
        (lambda: CostMatrix([[0, -1], [1, 0]]), "negative"),
        (lambda: CostMatrix([[1, 1], [1, 0]]), "diagonal"),
        (lambda: CostMatrix([[0, 1], [1, 0]])([0], [2]), "class 2"),
        (lambda: Squared().best_constant([]), "at least one"),
        (lambda: Squared().best_constant([1, float("nan")]), "NaN"),
        (lambda: ZeroOne().best_constant(["a"]), "class codes"),
        (lambda: empirical_risk(Squared(), [1, 2], [1, 2, 3]), "shape"),
        (lambda: empirical_risk(Squared(), [[1], [2]], [1, 2]), "one prediction"),
        (lambda: empirical_risk(Squared(), [], []), "at least one"),
        (lambda: confusion_matrix([0, 3], [0, 1], 2), "class 3"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
