"""A neural network and its training, in plain NumPy.

Each example is a column, so a layer computes `activation(W @ inputs + b)`. The last layer has no
activation. Training repeats three steps on one batch of examples after another: `forward` computes
every layer's values, `backward` finds how the loss changes with every weight, and `Adam` moves the
weights downhill.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from learnlab.core.arrays import Floats, Ints

Layer = tuple[Floats, Floats]  # weights W (units, inputs) and biases b (units, 1)
# From the network's outputs for a batch, and the numbers of that batch's examples: the mean loss,
# and its derivative with respect to each output.
Objective = Callable[[Floats, Ints], tuple[float, Floats]]
_SIGNS = np.array([[-1.0], [1.0]])


@dataclass(frozen=True)
class Activation:
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]  # the derivative, written in terms of the value


ACTIVATIONS = {
    "tanh": Activation(np.tanh, lambda a: 1 - a * a),
    "relu": Activation(lambda z: np.maximum(z, 0), np.sign),  # slope 1 if on, 0 if off
    # This equals 1 / (1 + exp(−z)), and cannot overflow.
    "logistic": Activation(lambda z: 0.5 + 0.5 * np.tanh(0.5 * z), lambda a: a * (1 - a)),
    "identity": Activation(lambda z: z, np.ones_like),
}


def starting_parameters(
    sizes: Sequence[int], activation: str, rng: np.random.RandomState
) -> Floats:
    """All weights and biases in one vector, for layers of these `sizes`, inputs first. They are
    random, so that units differ, and small (Glorot's rule), so that no unit starts out flat."""
    drawn = []
    for inputs, units in pairwise(sizes):
        bound = np.sqrt((2 if activation == "logistic" else 6) / (inputs + units))
        drawn.append(rng.uniform(-bound, bound, (inputs + 1) * units))
    return np.concatenate(drawn)


def as_layers(parameters: Floats, sizes: Sequence[int]) -> list[Layer]:
    """Views of the vector: changing it changes the layers."""
    layers, start = [], 0
    for inputs, units in pairwise(sizes):
        end = start + (inputs + 1) * units
        table = parameters[start:end].reshape(inputs + 1, units).T
        layers.append((table[:, :-1], table[:, -1:]))
        start = end
    return layers


def forward(layers: Sequence[Layer], activation: str, inputs: Floats) -> list[Floats]:
    """The values of every layer: the inputs, each hidden layer, and the outputs."""
    values = [inputs]
    for depth, (W, b) in enumerate(layers, start=1):
        total = W.dot(values[-1])
        total += b
        values.append(total if depth == len(layers) else ACTIVATIONS[activation].value(total))
    return values


def backward(
    layers: Sequence[Layer], activation: str, values: list[Floats], delta: Floats, penalty: float
) -> Floats:
    """The gradient of the loss plus ½ penalty Σ W², in the order of the parameters.

    `delta` is the loss's derivative with respect to a layer's totals, starting from the outputs.
    The chain rule carries it back through the layer's weights, and then through the activation.
    """
    gradient: list[Floats] = []
    for depth in reversed(range(len(layers))):
        W, inputs = layers[depth][0], values[depth]
        of_weights = inputs.dot(delta.T)
        if penalty:
            of_weights += penalty * W.T
        gradient = [of_weights.ravel(), delta.sum(axis=1), *gradient]
        if depth > 0:
            delta = W.T.dot(delta) * ACTIVATIONS[activation].slope(inputs)
    return np.concatenate(gradient)


class Adam:
    """Gradient descent with two running means. That of the gradient smooths the direction; that of
    its square gives each parameter a step of about `learning_rate`, whatever its scale."""

    def __init__(self, learning_rate: float, size: int) -> None:
        self.learning_rate, self.steps = learning_rate, 0
        self.mean, self.mean_square = np.zeros(size), np.zeros(size)

    def step(self, gradient: Floats) -> Floats:
        """What to subtract from the parameters."""
        self.steps += 1
        self.mean = 0.9 * self.mean + 0.1 * gradient
        self.mean_square = 0.999 * self.mean_square + 0.001 * gradient**2
        correction = (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)  # both began at 0
        step: Floats = self.learning_rate * correction * self.mean
        return step / (np.sqrt(self.mean_square) + 1e-8)


def train(
    sizes: Sequence[int],
    activation: str,
    inputs: Floats,
    objective: Objective,
    learning_rate: float,
    penalty: float,
    batch_size: int,
) -> Iterator[tuple[Floats, float]]:
    """The parameters and their penalised loss after 0, 1, 2, ... epochs. An epoch uses every
    example once, and takes one step for each batch."""
    rng = np.random.RandomState(0)  # scikit-learn draws the same numbers with `random_state=0`
    parameters = starting_parameters(sizes, activation, rng)
    layers, adam = as_layers(parameters, sizes), Adam(learning_rate, len(parameters))
    examples = shuffled = np.arange(inputs.shape[1])
    while True:
        values = forward(layers, activation, inputs)
        loss, delta = objective(values[-1], examples)
        if penalty:
            loss += penalty / 2 * sum(float(np.vdot(W, W)) for W, _ in layers)
        yield parameters.copy(), loss

        if batch_size >= len(examples):  # the only batch has just been sent forward
            parameters -= adam.step(backward(layers, activation, values, delta, penalty))
            continue
        shuffled = rng.permutation(shuffled)
        for start in range(0, len(shuffled), batch_size):
            batch = shuffled[start : start + batch_size]
            values = forward(layers, activation, inputs.take(batch, axis=1))
            _, delta = objective(values[-1], batch)
            parameters -= adam.step(backward(layers, activation, values, delta, penalty))


def log_probabilities(outputs: Floats, classes: int) -> Floats:
    """The logarithm of the softmax. Two classes need only one output, the second class's score:
    the first one's is 0, which makes the softmax a sigmoid."""
    if classes == 2:
        scores = np.minimum(_SIGNS * outputs, 0)  # 0 and the output, less the larger of the two
        odds = np.exp(scores)
        return np.asarray(scores - np.log(odds[0] + odds[1]))
    scores = outputs - outputs.max(axis=0)  # changes no probability, and keeps exp in range
    return np.asarray(scores - np.log(np.exp(scores).sum(axis=0)))


def cross_entropy(is_class: Floats) -> Objective:
    """The mean of −log(probability of the true class). `is_class` is 0 or 1, (classes, n)."""

    def objective(outputs: Floats, batch: Ints) -> tuple[float, Floats]:
        truth, logs = is_class.take(batch, axis=1), log_probabilities(outputs, len(is_class))
        delta = (np.exp(logs) - truth) / len(batch)
        return -float(np.vdot(truth, logs)) / len(batch), delta[-len(outputs) :]

    return objective


def weighted_error(targets: Floats, power: int, over: Floats, under: Floats) -> Objective:
    """The mean of weight × |error|^power / power, where `power` is 1 or 2. An example's weight is
    `over` if it is overestimated, and `under` otherwise."""

    def objective(outputs: Floats, batch: Ints) -> tuple[float, Floats]:
        error = outputs - targets[batch]
        slope = error if power == 2 else np.sign(error)
        delta = np.where(error > 0, over[batch], under[batch]) * slope / len(batch)
        return float(np.vdot(delta, error)) / power, delta

    return objective
