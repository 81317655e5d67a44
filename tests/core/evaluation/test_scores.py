import numpy as np
import pytest
from sklearn import metrics

from learnlab.core.errors import InputError
from learnlab.core.evaluation import roc
from learnlab.core.evaluation.scores import brier_score, log_loss


def examples(seed):
    """With many ties, or with none."""
    rng = np.random.default_rng(seed)
    truth = np.append([0, 1], rng.random(rng.integers(60)) < rng.random())
    return (truth + rng.normal(size=len(truth))).round(rng.choice([0, 1, 9])), truth


def test_known_areas():
    assert roc([0.1, 0.4, 0.35, 0.8], [0, 0, 1, 1]).auc == 0.75
    assert roc([7, 7, 7], [True, False, False]).auc == 0.5


@pytest.mark.parametrize("seed", range(20))
def test_the_curves_are_scikit_learns_and_the_area_counts_pairs(seed):
    scores, truth = examples(seed)
    found = roc(scores.tolist(), truth.tolist())
    expected = metrics.roc_curve(truth, scores, drop_intermediate=False)
    np.testing.assert_allclose([found.fpr, found.tpr, found.thresholds], expected)
    precision = metrics.precision_recall_curve(truth, scores)[0]
    np.testing.assert_allclose(found.precision, [np.nan, *precision[-2::-1]])
    assert found.average_precision == pytest.approx(metrics.average_precision_score(truth, scores))
    wins = np.sign(scores[truth == 1, None] - scores[truth == 0])
    assert found.auc == pytest.approx((wins.mean() + 1) / 2)


@pytest.mark.parametrize("seed", range(5))
def test_a_score_that_equals_the_threshold_is_positive(seed):
    scores, truth = examples(seed)
    thresholds = [-99, *scores[:4], 0.25, 99]
    for threshold, matrix in zip(thresholds, roc(scores, truth).confusion(thresholds), strict=True):
        assert (metrics.confusion_matrix(truth, scores >= threshold) == matrix.T).all()


@pytest.mark.parametrize(
    ("scores", "truth", "message"),
    [
        ([], [], "at least one positive"),
        ([1, 2], [1, 1], "at least one positive"),
        ([1, 2], [0, 2], "class 2"),
        ([1, 2], ["no", "yes"], "class codes"),
        ([1, np.nan], [0, 1], "blanks"),
        ([1, 2, 3], [0, 1], "equal length"),
        ([[0.2, 0.8], [0.6, 0.4]], [0, 1], "positive class's scores"),
    ],
)
def test_bad_input_is_named(scores, truth, message):
    with pytest.raises(InputError, match=message):
        roc(scores, truth)


def test_the_losses_of_probabilities():
    rng = np.random.default_rng(0)
    given, truth = rng.dirichlet([1, 1], 50), rng.random(50) < 0.3
    assert log_loss(given, truth) == pytest.approx(metrics.log_loss(truth, given))
    assert brier_score(given, truth) == pytest.approx(metrics.brier_score_loss(truth, given[:, 1]))
    assert log_loss(np.array([[1.0, 0], [0.5, 0.5]]), np.array([True, True])) == np.inf
