"""A neural network as a learner: snapshots of one training run. `backpropagation.py` trains it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from numbers import Integral, Real
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.learners import backpropagation as net
from learnlab.core.learners.base import (
    Job,
    Learner,
    Option,
    Path,
    Setting,
    Training,
    Values,
    cheapest_class,
    highest_class,
)
from learnlab.core.learners.explanation import Reason, Terms
from learnlab.core.loops import chunks, each, report
from learnlab.core.losses import (
    AbsolutePercentage,
    ClassLoss,
    Expectile,
    Loss,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.core.splits import Scaling
from learnlab.core.wording import number

EPOCHS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000)
MAX_EPOCHS, MAX_LAYERS, MAX_UNITS = 100_000, 5, 1000
_LAYERS = {
    (): "None",
    (2,): "One, of 2 units",
    (4,): "One, of 4 units",
    (8,): "One, of 8 units",
    (32,): "One, of 32 units",
    (8, 8): "Two, of 8 units each",
    (16, 16, 16): "Three, of 16 units each",
}
_ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "logistic": "Sigmoid", "identity": "Linear"}
_RISE = 0.25  # of the starting loss; Adam's ordinary wobbles are smaller
_LISTED = 8  # units, by the probe
_UNITS_AT_A_TIME = 64_000  # values of one layer; they stay in the processor's cache


@dataclass(frozen=True)
class Network(Learner):
    layers: tuple[int, ...] = (8,)  # the units of each hidden layer
    activation: str = "tanh"
    learning_rate: float = 0.03
    penalty: float = 0
    batch_size: int | None = None  # examples for each step; None is all of them

    titles = ("Neural network", "Neural network")
    slider = Setting(
        "epochs", "epochs", default=200, flexible="last", log=True, unit="epoch", is_time=True
    )

    def __post_init__(self) -> None:
        if not (
            isinstance(self.layers, tuple)
            and len(self.layers) <= MAX_LAYERS
            and all(isinstance(n, Integral) and 1 <= n <= MAX_UNITS for n in self.layers)
        ):
            raise InputError(
                f"The layers must be at most {MAX_LAYERS} whole numbers from 1 to {MAX_UNITS:,}, "
                f"such as (8, 8), or () for none; they are {self.layers!r}."
            )
        if self.activation not in list(_ACTIVATIONS):
            raise InputError(
                f"There is no activation {self.activation!r}: choose {', '.join(_ACTIVATIONS)}."
            )
        if not (isinstance(rate := self.learning_rate, Real) and 0 < rate <= 100):
            raise InputError(f"The learning rate must be above 0 and at most 100, not {rate!r}.")
        if not (isinstance(self.penalty, Real) and 0 <= self.penalty <= 1e6):
            raise InputError(f"The penalty must be from 0 to 1,000,000, not {self.penalty!r}.")
        if not ((size := self.batch_size) is None or (isinstance(size, Integral) and size >= 1)):
            raise InputError(
                f"The batch size must be a whole number above 0, or None for all, not {size!r}."
            )

    def values(self, n_training: int) -> Values:
        return EPOCHS

    def options(self, loss: Loss) -> Sequence[Option]:
        rates = {rate: f"{rate:g}" for rate in (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)}
        penalties = {size: f"{size:g}" for size in (0, 0.0001, 0.001, 0.01, 0.1)}
        return [
            Option("layers", "Hidden layers", _LAYERS),
            *([Option("activation", "Activation", _ACTIVATIONS)] if self.layers else []),
            Option("learning_rate", "Learning rate", rates),
            Option("penalty", "Penalty", penalties),
        ]

    def fit(self, training: Training, values: Values) -> Path:
        for value in values:
            if not 1 <= value <= MAX_EPOCHS or value % 1:
                raise InputError(
                    f"Epochs must be a whole number from 1 to {MAX_EPOCHS:,}, not {value:g}."
                )
        y, present, outputs = training.y, None, 1
        target = Scaling.fit(y[:, None].astype(float))
        if training.classify:
            present = np.unique(y).astype(np.min_scalar_type(y.max()))
            objective = net.cross_entropy((present[:, None] == y).astype(float))
            outputs = len(present) if len(present) > 2 else 1
        else:
            objective = _regression_objective(training.loss, y, target(y))
            if y.min() == y.max():  # no output of the network may move a constant target
                target = Scaling(y[:1], np.zeros(1))
        sizes = (training.X.shape[1], *self.layers, outputs)
        inputs, batch = _as_columns(training.X), self._batch(len(y))
        run = net.train(
            sizes, self.activation, inputs, objective, self.learning_rate, self.penalty, batch
        )
        last, wanted, snapshots, losses = int(max(values)), set(values), {}, []
        for epoch, (parameters, loss) in enumerate(islice(run, last + 1)):
            losses.append(loss)
            if epoch in wanted:
                snapshots[epoch] = parameters
            if epoch % 20 == 0 or batch < len(y):
                report(epoch / last)
        kept = np.array([snapshots[int(value)] for value in values])
        return NetworkPath(
            values,
            kept,
            np.array(losses),
            sizes,
            self.activation,
            training.loss,
            target,
            present,
            training.classes,
        )

    def _batch(self, rows: int) -> int:
        return min(self.batch_size or rows, rows)

    @property
    def _nanoseconds_per_step(self) -> float:
        """However small its batch is."""
        return 40_000 * (len(self.layers) + 1)

    def _nanoseconds(self, job: Job) -> float:
        """To send one example forward."""
        sizes = (job.width, *self.layers, max(1, job.classes))
        return 0.15 * sum(a * b for a, b in pairwise(sizes)) + 4 * sum(sizes[1:])

    def seconds(self, job: Job, values: Values) -> float:
        steps = job.rows / self._batch(job.rows)
        epoch = steps * self._nanoseconds_per_step + 3 * job.rows * self._nanoseconds(job)
        return 1e-9 * (max(values) * epoch + len(values) * job.queries * self._nanoseconds(job))

    def max_rows(self, job: Job) -> int:
        """As many as train in about five seconds."""
        of_a_step = self._nanoseconds_per_step / self.batch_size if self.batch_size else 0
        affordable = 5e9 / (EPOCHS[-1] * (3 * self._nanoseconds(job) + of_a_step))
        return min(job.rows, max(1000, int(round(affordable, -3))))

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn.compose import TransformedTargetRegressor
        from sklearn.neural_network import MLPClassifier, MLPRegressor
        from sklearn.preprocessing import StandardScaler

        settings = {
            "hidden_layer_sizes": self.layers,
            "activation": self.activation,
            "learning_rate_init": self.learning_rate,
            "alpha": self.penalty * self._batch(rows),  # scikit-learn divides it by the batch
            "batch_size": self._batch(rows),
            "shuffle": self._batch(rows) < rows,
            "max_iter": int(value),
            "n_iter_no_change": int(value),  # never stop early
            "random_state": 0,
        }
        if isinstance(loss, ClassLoss):
            return MLPClassifier(**settings)
        return TransformedTargetRegressor(MLPRegressor(**settings), transformer=StandardScaler())

    def differences(self, loss: Loss) -> str:
        if isinstance(loss, ClassLoss | Squared):
            return "A long run or a large learning rate can magnify differences in rounding."
        return "scikit-learn trains this network under squared loss, and LearnLab under yours."

    def remark(self, value: float, y: Array, loss: Loss, training_risk: float) -> str:
        if not self.layers:
            return "Without a hidden layer, the network is a linear model."
        if self.activation == "identity":
            return "With a linear activation, the whole network is still a linear model."
        return ""

    def remedies(self, width: int) -> list[str]:
        ways = {
            "use fewer hidden units": sum(self.layers) > 8,
            "use larger batches": self.batch_size,
        }
        return [way for way, helps in ways.items() if helps]


def _regression_objective(loss: Loss, y: Floats, standardised: Floats) -> net.Objective:
    """`loss` on the standardised target, times a constant that makes the weights average 1."""
    weights = np.ones(len(y))
    if isinstance(loss, AbsolutePercentage):
        weights = np.abs(y).min() / np.abs(y)
        weights /= weights.mean()
    tau = loss.tau if isinstance(loss, Quantile | Expectile) else 0.5
    power = 2 if isinstance(loss, Squared | Expectile) else 1
    return net.weighted_error(standardised, power, 2 * (1 - tau) * weights, 2 * tau * weights)


def _as_columns(X: Floats) -> Floats:
    """Adam's steps are bounded, so with bounded inputs no value in the network can overflow."""
    return np.ascontiguousarray(np.clip(X.T, -1e18, 1e18))


def _rounding(layers: Sequence[net.Layer], largest: Floats) -> float:
    """A bound on an output's error in single precision, for inputs up to `largest`. No activation
    is steeper than 1, so a layer magnifies values and errors by at most the sizes of its weights."""
    operations = 0
    for W, b in layers:
        largest, operations = np.abs(W) @ largest + np.abs(b) + 1, operations + W.shape[1] + 8
    return operations * 2.0**-24 * float(largest.max())


@dataclass(frozen=True, eq=False)
class NetworkPath(Path):
    parameters: Floats  # (steps, weights and biases)
    losses: Floats  # that training minimises, after 0, 1, 2, ... epochs
    sizes: tuple[int, ...]
    activation: str
    loss: Loss
    target: Scaling  # of numbers
    present: Ints | None  # the classes that it has seen; None in regression
    classes: int

    @property
    def networks(self) -> list[list[net.Layer]]:
        """The layers at each step."""
        return [net.as_layers(parameters, self.sizes) for parameters in self.parameters]

    def units(self, queries: Floats) -> list[Floats]:
        """For each layer, from the inputs to the outputs: its values, as (steps, units, n)."""
        inputs = _as_columns(queries)
        by_step = [net.forward(layers, self.activation, inputs) for layers in self.networks]
        return [np.array(layer) for layer in zip(*by_step, strict=True)]

    def _in_blocks(self, answer: Callable[[Floats], Array], queries: Floats) -> Array:
        """`answer` of the outputs at each step."""
        networks = self.networks

        def block(part: slice) -> Array:
            inputs = _as_columns(queries[part])
            return np.array([answer(net.forward(n, self.activation, inputs)[-1]) for n in networks])

        blocks = chunks(len(queries), _UNITS_AT_A_TIME // max(self.sizes[1:])) or [slice(0)]
        return np.concatenate(each(block, blocks), axis=1)

    def _probabilities(self, outputs: Floats) -> Floats:
        assert self.present is not None
        every = np.zeros((max(self.classes, int(self.present[-1]) + 1), outputs.shape[1]))
        every[self.present] = np.exp(net.log_probabilities(outputs, len(self.present)))
        return every.T

    def _decide(self, outputs: Floats) -> Array:
        if self.present is None:
            return np.asarray(self.target.centre + self.target.spread * outputs[0])
        if isinstance(self.loss, ZeroOne):  # the highest score wins, so the softmax can be spared
            return self._highest(outputs)
        return cheapest_class(self._probabilities(outputs), self.loss)

    def _highest(self, outputs: Floats, lead: float = 0) -> Array:
        assert self.present is not None
        if len(self.present) == 2:
            outputs = np.vstack([np.zeros_like(outputs), outputs])
        return highest_class(outputs, self.present, lead)

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        """Single precision is several times as fast. Where its rounding could decide the class,
        double precision does."""
        if not isinstance(self.loss, ZeroOne) or len(grid.shape) == 1:
            return super().map(grid, scaling)
        axes = _as_columns(scaling(np.column_stack([grid.centres(0), grid.centres(1)])))
        inputs = np.reshape(np.meshgrid(*axes), (2, -1))
        rough_inputs, largest = inputs.astype(np.float32), np.abs(axes).max(axis=1, keepdims=True)

        def outputs(layers: list[net.Layer], asked: Array) -> Array:
            blocks = chunks(asked.shape[1], _UNITS_AT_A_TIME // max(self.sizes[1:]))
            return np.hstack(
                [net.forward(layers, self.activation, asked[:, b])[-1] for b in blocks]
            )

        def at(layers: list[net.Layer]) -> Array:
            if (rounding := _rounding(layers, largest)) > 1:
                return self._highest(outputs(layers, inputs))
            rough = outputs([(W.astype("f"), b.astype("f")) for W, b in layers], rough_inputs)
            classes = self._highest(rough, 2 * rounding)
            if (doubtful := np.flatnonzero(classes != self._highest(rough, -2 * rounding))).size:
                classes[doubtful] = self._highest(outputs(layers, inputs[:, doubtful]))
            return classes

        return np.reshape(each(at, self.networks), (-1, *grid.shape))

    def predict(self, queries: Floats) -> Array:
        return self._in_blocks(self._decide, queries)

    def scores(self, queries: Floats) -> Floats | None:
        return None if self.present is None else self._in_blocks(self._probabilities, queries)

    def with_confidence(self, queries: Floats) -> tuple[Array, Floats]:
        """The predicted classes and their probabilities, from one pass through each network."""

        def both(outputs: Floats) -> Floats:
            predicted = self._decide(outputs)
            own = self._probabilities(outputs)[np.arange(len(predicted)), predicted]
            return np.stack([predicted, own], axis=-1, dtype=np.float32)

        found = self._in_blocks(both, queries)
        return found[..., 0].astype(np.uint8), found[..., 1]

    def warnings(self) -> Sequence[str]:
        lowest = np.minimum.accumulate(self.losses)
        return [
            f"Training is diverging: the loss that it minimises has risen from "
            f"{number(lowest[epoch])} to {number(self.losses[epoch])}. Lower the learning rate."
            if self.losses[epoch] - lowest[epoch] > _RISE * self.losses[0]
            else ""
            for epoch in map(int, self.values)
        ]

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        return [self._reason(parameters, query, terms) for parameters in self.parameters]

    def _reason(self, parameters: Floats, query: Floats, terms: Terms) -> Reason:
        """The values that enter the last layer, and what each one adds to the output."""
        layers = net.as_layers(parameters, self.sizes)
        *_, values, outputs = net.forward(layers, self.activation, _as_columns(query[None]))
        (W, b), values = layers[-1], values[:, 0]
        if self.present is None:
            said = "That is"
            weights, bias = self.target.spread * W[0], self._decide(b)[0]
        else:
            output = int(outputs.argmax())
            names = [terms.classes[code] for code in self.present]
            rivalry = f"{names[1]} against {names[0]}" if len(names) == 2 else names[output]
            said = f"The score for {rivalry} is {number(outputs[output, 0])}:"
            weights, bias = W[output], b[output, 0]
        parts = weights * values
        listed = np.sort(np.argsort(-np.abs(parts), kind="stable")[:_LISTED])
        if len(layers) == 1:
            kind, source, labels = "Input", "input", [column.name for column in terms.columns]
        else:
            kind, labels = "Unit", [str(unit + 1) for unit in range(len(values))]
            source = "hidden unit" if len(layers) == 2 else "unit of the last hidden layer"
        text = f"{said} a constant, {number(bias)}, plus value × weight for each {source}."
        if len(listed) < len(values):
            text += f" These {len(listed)} of the {len(values)} matter most here."
        rows = [(labels[i], *map(number, (values[i], weights[i], parts[i]))) for i in listed]
        return Reason(text, (kind, "Value", "Weight", "Adds"), rows)
