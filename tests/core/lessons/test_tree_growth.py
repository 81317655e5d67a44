"""A tree's growth and its candidate cuts, against scikit-learn and brute force."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from learnlab.core.learners.base import Training
from learnlab.core.lessons.tree_growth import Growing, every_cut
from learnlab.core.losses import Absolute, Squared, ZeroOne


def gini(y):
    return 1 - sum((y == code).mean() ** 2 for code in set(y))


@pytest.mark.parametrize("min_leaf", [1, 4])
def test_every_cut_has_the_weighted_impurity_of_its_sides(min_leaf):
    rng = np.random.default_rng(min_leaf)
    x, y, numbers = rng.integers(15, size=40) / 2, rng.integers(3, size=40), rng.normal(1e6, 1, 40)
    halfway = np.convolve(np.unique(x), [0.5, 0.5], "valid")
    allowed = [t for t in halfway if min((x <= t).sum(), (x > t).sum()) >= min_leaf]
    for values, outputs, impurity in ((y, np.eye(3)[y], gini), (numbers, numbers[:, None], np.var)):
        thresholds, after = every_cut(x, outputs, min_leaf)
        sides = [(values[x <= t], values[x > t]) for t in allowed]
        assert thresholds.tolist() == allowed
        np.testing.assert_allclose(
            after, [sum(len(s) * impurity(s) for s in two) / 40 for two in sides]
        )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("classes", [0, 3])
def test_it_grows_as_scikit_learn_does_with_max_leaf_nodes(seed, classes):
    rng = np.random.default_rng(seed)
    X, queries = rng.normal(size=(2, 400, 2))
    y, kind = X[:, 0] + np.sin(3 * X[:, 1]) + rng.normal(0, 0.5, 400), DecisionTreeRegressor
    if classes:
        y, kind = np.digitize(y, [-1, 1]), DecisionTreeClassifier
    training = Training(X, y, ZeroOne() if classes else Squared(), None, classes)
    growth = Growing(min_leaf=3).fit(training, range(11))
    for splits in (1, 2, 5, 10):
        model = kind(max_leaf_nodes=splits + 1, min_samples_leaf=3).fit(X, y)
        np.testing.assert_allclose(growth.predict(queries)[splits], model.predict(queries))
    assert growth.splits[0].before == pytest.approx(model.tree_.impurity[0])
    for split in growth.splits:
        every = np.concatenate([growth.candidates(split, column, 3)[1] for column in (0, 1)])
        assert split.after == pytest.approx(every.min())


def test_the_leaves_boxes_hold_their_rows_and_predict_the_losss_best_constant():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 2)), rng.exponential(size=60)
    for leaves in Growing().fit(Training(X, y, Absolute()), [0, 4, 30]).leaves():
        assert sum(len(leaf.rows) for leaf in leaves) == 60
        for leaf in leaves:
            inside = ((leaf.box[:, 0] < X) & (leaf.box[:, 1] >= X)).all(axis=1)
            assert np.flatnonzero(inside).tolist() == leaf.rows.tolist()
            least = np.abs(y[inside] - np.median(y[inside])).sum()
            assert np.abs(y[inside] - leaf.prediction).sum() == pytest.approx(least)
