import numpy as np
import pytest

from learnlab.core.learners import fit_path
from learnlab.core.learners.base import Training
from learnlab.core.learners.explanation import Column, Terms
from learnlab.core.learners.tree import Tree
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Quantile, Squared, ZeroOne
from learnlab.core.splits import Scaling

RNG = np.random.default_rng(2)
X, QUERIES = RNG.normal(size=(2, 300, 2))
Y = 9 + X[:, 0] * X[:, 1] + RNG.normal(size=300)
CLASSES = np.digitize(Y, [8.5, 9.5])


@pytest.mark.parametrize("min_leaf", Tree().options(Squared())[0].choices)
def test_a_cut_tree_equals_a_refit(min_leaf):
    """On one input with continuous outputs, no two splits tie."""
    depths = [7, 1, 3, 30]
    path = fit_path("tree", X[:, :1], Y, Squared(), depths, min_leaf=min_leaf)
    for depth, predicted in zip(depths, path.predict(QUERIES[:, :1]), strict=True):
        model = Tree(min_leaf).scikit_learn(depth, Squared(), 300, 1).fit(X[:, :1], Y)
        np.testing.assert_allclose(predicted, model.predict(QUERIES[:, :1]))


@pytest.mark.parametrize("depth", [1, 2, 3, 20])
def test_probabilities_are_scikit_learns_with_a_column_for_an_absent_class(depth):
    inputs, queries = X.round(1), QUERIES.round(2)  # many queries lie on a threshold
    model = Tree().scikit_learn(depth, ZeroOne(), 300, 2).fit(inputs, CLASSES + 1)
    path = fit_path("tree", inputs, CLASSES + 1, ZeroOne(), [depth])
    np.testing.assert_allclose(path.scores(queries)[0, :, 1:], model.predict_proba(queries))
    np.testing.assert_array_equal(path.predict(queries)[0], model.predict(queries))


@pytest.mark.parametrize("loss", [Absolute(), AbsolutePercentage(), Quantile(0.9), Expectile(0.2)])
def test_no_constant_beats_a_leafs_prediction(loss):
    leaves = Tree().scikit_learn(3, loss, 300, 2).fit(X, Y).apply(X)
    predicted = fit_path("tree", X, Y, loss, [3]).predict(X)[0]
    for leaf in set(leaves):
        own = Y[leaves == leaf]
        rivals = np.append(own, np.linspace(own.min(), own.max(), 200))
        least = loss(rivals[:, None], own).sum(axis=1).min()
        assert loss(predicted[leaves == leaf], own).sum() <= least + 1e-9


def test_the_probe_gives_the_answers_and_the_box_of_the_leaf():
    inputs = np.array([[0, 0], [0, 4], [0, 4], [2, 0], [2, 0], [2, 0], [2, 4.0]])
    scaling = Scaling.fit(inputs)
    training = Training(scaling(inputs), np.array([0, 0, 0, 1, 1, 1, 0]), ZeroOne(), classes=2)
    terms = Terms([Column("a"), Column("b")], scaling, ["no", "yes"])
    one, two, nine = Tree().fit(training, [1, 2, 9]).explain(scaling(np.array([3, 1])), terms)
    assert len(one.rows) == 1
    assert [answer for answer, _ in sorted(two.rows)] == ["a > 1", "b ≤ 2"]
    assert two.rows == nine.rows
    assert "of the 3 training examples" in two.text
    corners = scaling.centre + scaling.spread * two.outlines[0].points
    np.testing.assert_allclose(corners[[0, 2]], [[1, -np.inf], [np.inf, 2]], 1e-6)


def test_a_threshold_of_zero_is_written_as_zero():
    inputs = np.array([[-1.0], [1.0]])
    path = Tree().fit(Training(inputs, np.array([0, 1]), ZeroOne(), classes=2), [1])
    (reason,) = path.explain(inputs[1], Terms([Column("a")], Scaling.fit(inputs), "ny"))
    assert reason.rows == [("a > 0", "1")]
