"""The neural network, against scikit-learn's MLP and numerical gradients."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from learnlab.core import catalogue
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.learners import backpropagation as net
from learnlab.core.learners import fit_path
from learnlab.core.learners.base import Training
from learnlab.core.learners.explanation import Column, Terms
from learnlab.core.learners.network import Network
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Quantile, Squared, ZeroOne
from learnlab.core.splits import Scaling

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(5)
X, QUERIES = RNG.normal(size=(40, 2)), RNG.normal(size=(30, 2))
NUMBERS = np.exp(X[:, 0] + 0.3 * RNG.normal(size=40))
TWO, THREE = np.digitize(NUMBERS, [1]), np.digitize(NUMBERS, [0.7, 1.5])
TERMS = Terms([Column("u"), Column("v")], Scaling(np.zeros(2), np.ones(2)), list("ABC"))
OFFERED = [
    Network(**{option.field: choice})
    for option in Network().options(ZeroOne())
    for choice in option.choices
    if choice != getattr(Network(), option.field)
]
# scikit-learn penalises a short last batch more, so the one with a penalty divides the rows.
IN_BATCHES = [Network(batch_size=7), Network((4, 2), "relu", penalty=0.01, batch_size=10)]


def reference(learner, epochs, loss, y):
    with pytest.warns(match="Maximum iterations"):
        return learner.scikit_learn(epochs, loss, *X.shape).fit(X, y)


@pytest.mark.parametrize("learner", [Network(), *OFFERED, *IN_BATCHES], ids=repr)
def test_training_is_scikit_learns_from_the_same_start(learner):
    for y in (TWO, THREE):
        path = learner.fit(Training(X, y, ZeroOne(), None, y.max() + 1), [15])
        model = reference(learner, 15, ZeroOne(), y)
        np.testing.assert_allclose(path.scores(QUERIES)[0], model.predict_proba(QUERIES), atol=1e-6)
        np.testing.assert_array_equal(path.predict(QUERIES)[0], model.predict(QUERIES))
    ours = learner.fit(Training(X, NUMBERS, Squared()), [15]).predict(QUERIES)[0]
    theirs = reference(learner, 15, Squared(), NUMBERS).predict(QUERIES)
    np.testing.assert_allclose(ours, theirs, atol=1e-6)


@pytest.mark.parametrize("activation", net.ACTIVATIONS)
@pytest.mark.parametrize(
    ("outputs", "objective"),
    [
        (1, net.cross_entropy(np.eye(2)[:, TWO])),
        (3, net.cross_entropy(np.eye(3)[:, THREE])),
        (1, net.weighted_error(NUMBERS, 1, 1 / NUMBERS, 3 / NUMBERS)),
        (1, net.weighted_error(NUMBERS, 2, np.full(40, 0.4), np.full(40, 1.6))),
    ],
)
def test_backpropagation_gives_the_numerical_gradient(activation, outputs, objective):
    sizes, batch = (2, 4, 3, outputs), np.arange(39, 5, -3)

    def penalised(parameters):
        layers = net.as_layers(parameters, sizes)
        loss, _ = objective(net.forward(layers, activation, X[batch].T)[-1], batch)
        return loss + 0.1 / 2 * sum((W**2).sum() for W, _ in layers)

    start = net.starting_parameters(sizes, activation, np.random.RandomState(0))
    layers = net.as_layers(start, sizes)
    values = net.forward(layers, activation, X[batch].T)
    gradient = net.backward(layers, activation, values, objective(values[-1], batch)[1], 0.1)
    np.testing.assert_allclose(gradient, approx_fprime(start, penalised), atol=1e-5)


@pytest.mark.parametrize(
    "loss", [Squared(), Absolute(), AbsolutePercentage(), Quantile(0.83), Expectile(0.2)], ids=repr
)
@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_without_information_it_learns_the_losss_best_constant(loss, unit):
    y = unit * NUMBERS[:39]
    path = fit_path("network", np.zeros(39), y, loss, [600], layers=(), learning_rate=0.01)
    assert path.predict([0])[0, 0] == pytest.approx(loss.best_constant(y), rel=0.02)


def default_step(name, learner):
    data = catalogue.load(name) if name == "wine" else catalogue.generate(name, 400)
    task = (("x",), Squared(), "y") if name == "sine" else (data.pair, ZeroOne())
    result = evaluate(Experiment(data, *task, learner=learner, only=learner.slider.default))
    assert result.warnings == [""]
    return result.validation.risk[0]


# The sine's noise alone has risk 0.09, and the best line 0.29.
@pytest.mark.parametrize(
    ("name", "most"),
    [("wine", 0.15), ("moons", 0.13), ("rings", 0.2), ("xor", 0.17), ("sine", 0.13)],
)
def test_the_defaults_learn(name, most):
    assert default_step(name, Network()) < most


@pytest.mark.parametrize("learner", [Network(layers=()), Network(activation="identity")], ids=repr)
def test_a_linear_network_fails_on_xor(learner):
    assert default_step("xor", learner) > 0.3
    assert "linear model" in learner.remark(200, TWO, ZeroOne(), 0.5)


def test_divergence_is_reported_and_stays_finite():
    settings = {"layers": (16,) * 5, "activation": "relu", "learning_rate": 100}
    path = fit_path("network", X, NUMBERS, Squared(), [1, 30], **settings)
    assert all("Lower the learning rate" in said for said in path.warnings)
    assert np.isfinite(path.predict([[1e300, -1e300]])).all()
    huge = fit_path("network", 1e100 * X, NUMBERS, Squared(), [30], **settings)
    assert np.isfinite(huge.predict(X)).all()


def test_snapshots_come_in_the_order_asked_for():
    whole = fit_path("network", X, NUMBERS, Squared(), [1, 5, 9]).predict(QUERIES)
    some = fit_path("network", X, NUMBERS, Squared(), [5, 1, 5]).predict(QUERIES)
    np.testing.assert_array_equal(some, whole[[1, 0, 1]])


def test_the_probe_gives_the_hidden_units_values():
    learner, query = Network(layers=(4,)), QUERIES[0]
    (reason,) = learner.fit(Training(X, TWO, ZeroOne(), None, 2), [20]).explain(query, TERMS)
    model = reference(learner, 20, ZeroOne(), TWO)
    hidden, weights = np.tanh(query @ model.coefs_[0] + model.intercepts_[0]), model.coefs_[1][:, 0]
    shown = [[float(cell.replace("−", "-")) for cell in row] for row in reason.rows]
    np.testing.assert_allclose(
        np.transpose(shown), [[1, 2, 3, 4], hidden, weights, hidden * weights], 6e-3
    )
    score = f"{hidden @ weights + model.intercepts_[1][0]:.3g}".replace("-", "−")
    assert reason.text.startswith(f"The score for B against A is {score}:")


def test_the_probes_parts_add_up_to_a_predicted_number():
    path = Network(layers=()).fit(Training(X, 5 + NUMBERS, Squared()), [50])
    (reason,) = path.explain(QUERIES[0], TERMS)
    parts = [reason.text.split(", ")[1], *(row[3] for row in reason.rows)]
    total = sum(float(part.replace("−", "-")) for part in parts)
    assert total == pytest.approx(path.predict(QUERIES[:1])[0, 0], abs=0.02)
    assert [row[0] for row in reason.rows] == ["u", "v"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"layers": 8}, "layers"),
        ({"layers": (0,)}, "layers"),
        ({"layers": (2.5,)}, "layers"),
        ({"activation": "step"}, "activation"),
        ({"learning_rate": 0}, "learning rate"),
        ({"penalty": -1}, "penalty"),
        ({"batch_size": 0}, "batch size"),
        ({"batch_size": 2.5}, "batch size"),
        ({"values": [2.5]}, "Epochs"),
        ({"values": [1e9]}, "Epochs"),
    ],
)
def test_senseless_settings_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        fit_path("network", X, TWO, ZeroOne(), **settings)


@pytest.mark.parametrize("y", [TWO, THREE], ids=["two", "three"])
def test_a_map_is_exact_where_single_precision_cannot_place_the_boundary(y):
    path, low, high = Network().fit(Training(X, y, ZeroOne()), [50]), -3.0, 3.0
    for _ in range(30):
        first, middle = path.predict(np.array([[low, 0], [(low + high) / 2, 0]]))[0]
        low, high = ((low + high) / 2, high) if first == middle else (low, (low + high) / 2)
    grid = Grid(((low - 1e-7, high + 1e-7), (-1e-7, 1e-7)), 20)
    expected = path.predict(grid.points())
    assert np.ptp(expected) > 0
    assert (path.map(grid, TERMS.scaling).ravel() == expected).all()
