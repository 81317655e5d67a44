"""What the tree, the forest and boosting share: exact maps, any units, and checked settings."""

import numpy as np
import pytest

from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.learners import LEARNERS, fit_path
from learnlab.core.learners.base import Training
from learnlab.core.learners.nodes import _before_rounding
from learnlab.core.losses import Absolute, CostMatrix, Expectile, Squared, ZeroOne
from learnlab.core.splits import Scaling

NAMES = ["tree", "forest", "boosting"]
RNG = np.random.default_rng(1)
X, QUERIES = RNG.normal(size=(2, 60, 2))
Y = X[:, 0] * X[:, 1] + RNG.normal(size=60)
COSTS = CostMatrix([[0, 3, 1], [1, 0, 1], [1, 2, 0]])


def test_a_threshold_needs_no_rounding_of_the_queries():
    low = RNG.normal(size=500).astype(np.float32).astype(float)
    thresholds = np.concatenate([low, low / 2 + low[::-1] / 2])
    last = _before_rounding(thresholds)
    assert (last.astype(np.float32) <= thresholds).all()
    assert (np.nextafter(last, np.inf).astype(np.float32) > thresholds).all()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize("loss", [ZeroOne(), COSTS, Absolute()], ids=lambda loss: loss.name)
def test_a_map_is_exact_even_where_cells_lie_on_thresholds(name, width, loss):
    rng = np.random.default_rng(width)
    inputs, y = rng.integers(0, 12, (70, width)) / 10, rng.integers(0, 3, 70)
    grid = Grid(((0.175, 0.975),) * width, 16)  # centres 0.2, 0.25, ...; some leaves lie outside
    scaling = Scaling.fit(inputs)
    training = Training(scaling(inputs), y, loss, classes=0 if loss == Absolute() else 3)
    path = LEARNERS[name]().fit(training, [6.0, 2.0, 25.0, 2.0])
    pointwise = path.predict(scaling(grid.points())).reshape(4, *grid.shape)
    np.testing.assert_array_equal(path.map(grid, scaling), pointwise)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "loss", [Squared(), Absolute(), Expectile(0.8)], ids=lambda loss: loss.name
)
def test_units_do_not_matter(name, loss):
    def predict(x_unit=1, x_origin=0, y_unit=1, y_origin=0):
        inputs = x_origin + x_unit * X[:, 0]
        path = fit_path(name, inputs, y_origin + y_unit * Y, loss, [3])
        return (path.predict(x_origin + x_unit * QUERIES[:, 0]) - y_origin) / y_unit

    plain = predict()
    for units in [(1e-60, 0, 2.0**-40, 0), (1e60, 0, 2.0**30, 0), (1, 1e9, 1, 1e9)]:
        np.testing.assert_allclose(predict(*units), plain, atol=1e-5, err_msg=str(units))


def test_one_huge_input_does_not_hide_the_others():
    inputs, y = [0, 1e-3, 2e-3, 1e15], [0, 1, 0, 1]
    path = fit_path("tree", inputs, y, ZeroOne(), [5])
    assert path.predict([*inputs, -1e308, 1e308]).tolist() == [[*y, 0, 1]]


@pytest.mark.parametrize("name", NAMES)
def test_no_queries_give_no_predictions(name):
    path = fit_path(name, X, Y > 0, ZeroOne(), [1, 2])
    assert path.predict(QUERIES[:0]).shape == (2, 0)


@pytest.mark.parametrize(
    ("name", "value", "settings", "cause"),
    [
        ("tree", 1.5, {}, "depth"),
        ("tree", 1, {"min_leaf": 0}, "min_leaf"),
        ("forest", 0, {}, "number of trees"),
        ("forest", 1, {"depth": "deep"}, "depth"),
        ("forest", 1, {"inputs_per_split": 2}, "inputs_per_split"),
        ("boosting", 1e9, {}, "number of rounds"),
        ("boosting", 1, {"depth": None}, "depth"),
        ("boosting", 1, {"learning_rate": 0}, "learning rate"),
        ("boosting", 1, {"learning_rate": "fast"}, "learning rate"),
    ],
)
def test_a_senseless_setting_is_named(name, value, settings, cause):
    with pytest.raises(InputError, match=cause):
        fit_path(name, X, Y, Squared(), [value], **settings)
