"""The linear SVM, the four losses and the lift, against closed forms and scikit-learn."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import hinge_loss
from sklearn.svm import SVC

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.lessons import lifting, margin_losses, margins
from learnlab.core.lessons.margins import COSTS, fit_lines
from learnlab.core.lessons.perceptron import extended
from learnlab.core.losses import CostMatrix, ZeroOne


def signed(data):
    return data.values, 2 * data.codes - 1


OVERLAPPING = signed(catalogue.generate("gaussians", 50))


def test_two_points_have_the_textbook_margin():
    lines = fit_lines(np.array([[0.0, 0], [2, 2]]), np.array([-1, 1]), ZeroOne(), [100])
    assert lines.weights[0] == pytest.approx([-1, 0.5, 0.5])
    assert lines.widths[0] == pytest.approx(2 * np.sqrt(2))


@pytest.mark.parametrize(
    ("loss", "weights"), [(ZeroOne(), None), (CostMatrix([[0, 3], [1, 0]]), {-1: 0.5, 1: 1.5})]
)
def test_lines_are_scikit_learns(loss, weights):
    X, y = OVERLAPPING
    lines = fit_lines(X, y, loss, [0.1, 10])
    for step, C in enumerate([0.1, 10]):
        theirs = SVC(kernel="linear", C=C, class_weight=weights, tol=1e-6).fit(X, y)
        assert lines.weights[step] == pytest.approx(
            [*theirs.intercept_, *theirs.coef_[0]], abs=1e-3
        )
        assert set(np.flatnonzero(lines.is_support[step])) == set(theirs.support_)
        mean = hinge_loss(y, theirs.decision_function(X))
        assert margins.hinge(lines.margins[step]).mean() == pytest.approx(mean, abs=1e-3)


def test_c_trades_width_against_hinge_loss_and_every_violation_is_a_support_vector():
    lines = fit_lines(*OVERLAPPING, ZeroOne(), COSTS)
    assert (np.diff(lines.widths) < 1e-3).all()
    assert (np.diff(margins.hinge(lines.margins).sum(axis=1)) < 1e-3).all()
    assert lines.is_support[lines.violates].all()
    assert (lines.margins[lines.is_support] < 1 + margins.UNSEEN).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_support_vectors_alone_give_the_same_line(seed):
    X, y = signed(margins.two_groups(seed))
    whole = fit_lines(X, y, ZeroOne(), [100])
    kept = whole.is_support[0]
    assert not whole.violates.any() and kept.sum() <= 3
    alone = fit_lines(X[kept], y[kept], ZeroOne(), [100])
    assert alone.weights == pytest.approx(whole.weights, abs=1e-4)


def test_the_logistic_line_is_scikit_learns():
    theirs = LogisticRegression(C=0.3, tol=1e-10).fit(*OVERLAPPING)
    ours = margin_losses.LOSSES["logistic"].fit(*OVERLAPPING, 0.3)
    assert ours == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-5)


def fewest_by_brute_force(X, y):
    """The fewest labels to flip, after which a linear program separates the classes."""
    for flips in sorted(product([0, 1], repeat=len(y)), key=sum):
        rows = -(y * (1 - 2 * np.array(flips)))[:, None] * extended(X)
        if linprog(np.zeros(3), rows, -np.ones(len(y)), bounds=(None, None)).success:
            return sum(flips)
    raise AssertionError


@pytest.mark.parametrize("seed", range(10))
def test_no_line_makes_fewer_mistakes(seed):
    rng = np.random.default_rng(seed)
    # Whole numbers give copies, and points on one line.
    X = rng.integers(3, size=(8, 2)).astype(float) if seed % 2 else rng.normal(size=(8, 2))
    y = np.append([-1, 1], rng.choice([-1, 1], 6))
    scores = extended(X) @ margin_losses.fewest_mistakes(X, y)
    assert (y * scores <= 0).sum() == fewest_by_brute_force(X, y)


def test_no_line_passes_between_two_copies_of_a_point():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 0], [2, 0], [2, 1]]), np.repeat([-1, 1], 3)
    assert (y * (extended(X) @ margin_losses.fewest_mistakes(X, y)) <= 0).sum() == 1


@pytest.mark.parametrize(("name", "feature"), [("rings", "radius"), ("xor", "product")])
def test_the_right_feature_separates_and_the_wrong_one_does_not(name, feature):
    X, y = signed(catalogue.generate(name, 100, 0.3))
    for each in lifting.FEATURES:
        lifted = fit_lines(lifting.Lift.of(X, each)(X), y, ZeroOne(), [10], precise=False)
        assert lifted.is_wrong.any() == (each != feature)


def test_the_view_tilts_from_the_map_to_the_height():
    seen = lifting.seen_from(np.array([[1.0, 2, 3]]), np.array([0.0, 1]))
    assert seen[:, 0] == pytest.approx([2, 3])


def test_a_sample_keeps_a_rare_class():
    codes = (np.arange(5000) == 77).astype(int)
    data = Dataset("t", ("x", "y"), np.arange(10_000.0).reshape(-1, 2), "c", ("a", "b"), codes)
    few = margins.at_most(data, data.columns, 20, 0)
    assert len(few) == 20 and few.values[few.codes == 1].tolist() == [[154, 155]]
