from itertools import product

import numpy as np
import pytest

from learnlab.core.learners import fit_path
from learnlab.core.learners.base import Training
from learnlab.core.learners.explanation import Terms
from learnlab.core.learners.forest import Forest
from learnlab.core.losses import Squared, ZeroOne
from learnlab.core.splits import Scaling
from learnlab.core.wording import number

RNG = np.random.default_rng(3)
X, QUERIES = RNG.normal(size=(2, 80, 5)).round(1)
Y = X[:, 0] * X[:, 1] + RNG.normal(size=80)
CLASSES = np.digitize(Y, [-0.5, 0.5])
OPTIONS = list(product(*(option.choices for option in Forest().options(Squared()))))


@pytest.mark.parametrize(("depth", "inputs"), OPTIONS)
def test_it_equals_scikit_learns_forest(depth, inputs):
    forest, settings = Forest(depth, inputs), {"depth": depth, "inputs_per_split": inputs}
    classes = fit_path("forest", X, CLASSES, ZeroOne(), [6, 2], **settings)
    numbers = fit_path("forest", X, Y, Squared(), [6, 2], **settings)
    for step, size in enumerate([6, 2]):
        model = forest.scikit_learn(size, ZeroOne(), *X.shape).fit(X, CLASSES)
        np.testing.assert_allclose(classes.scores(QUERIES)[step], model.predict_proba(QUERIES))
        np.testing.assert_array_equal(classes.predict(QUERIES)[step], model.predict(QUERIES))
        model = forest.scikit_learn(size, Squared(), *X.shape).fit(X, Y)
        np.testing.assert_allclose(numbers.predict(QUERIES)[step], model.predict(QUERIES))


def probe(y, loss, names):
    """The probe's table at 9 trees, and what each of scikit-learn's trees predicts there."""
    path = Forest().fit(Training(X, y, loss, classes=len(names)), [9, 20])
    trees = Forest().scikit_learn(9, loss, *X.shape).fit(X, y).estimators_
    reason = path.explain(QUERIES[0], Terms([], Scaling.fit(X, False), names))[0]
    return dict(reason.rows), [tree.predict(QUERIES[:1])[0] for tree in trees]


def test_the_probe_counts_the_trees_votes():
    table, votes = probe(CLASSES, ZeroOne(), "abc")
    assert table == {"abc"[int(code)]: f"{votes.count(code)} of 9" for code in votes}


def test_the_probe_gives_the_spread_of_the_trees_numbers():
    table, numbers = probe(Y, Squared(), "")
    assert list(table.values()) == [number(value, 4) for value in sorted(numbers)[::-2]]
