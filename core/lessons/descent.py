"""Gradient descent for a linear model.

The model gives an example x the score b + w·x. With a 1 in front of every x, that is one dot product
with the weights (b, w). The risk is the mean loss of the scores. Its gradient points uphill, so each
step goes the other way.

Weights may have leading axes, such as (rates, 2). Many models then descend at once.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from scipy.special import expit

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.losses import ClassLoss, Expectile, Loss, Quantile, Squared, WeightedQuantileLoss

Rows = Ints | slice
ALL_ROWS = slice(None)


@dataclass(frozen=True, eq=False)
class Risk:
    """The training risk, as a function of the weights.

    A loss for classes is flat almost everywhere, so it has no slope to follow. Logistic regression
    descends the log loss in its place: −log of the probability that the model gives the true class.
    """

    inputs: Floats  # (n, 1 + d), with a first column of ones
    y: Array  # numbers, or the classes 0 and 1
    loss: Loss

    def __call__(self, weights: Floats) -> Floats:
        scores = weights @ self.inputs.T
        if isinstance(self.loss, ClassLoss):
            return np.asarray(log_loss((2 * self.y - 1) * scores).mean(axis=-1))
        return np.asarray(self.loss(scores, self.y).mean(axis=-1))

    def gradient(self, weights: Floats, rows: Rows = ALL_ROWS) -> Floats:
        """Of the mean loss on some rows. A score changes with a weight at the rate of that weight's
        input, so by the chain rule each example adds its slope times its inputs."""
        inputs, y = self.inputs[rows], self.y[rows]
        return slope(self.loss, weights @ inputs.T, y) @ inputs / len(y)

    def hessian(self, weights: Floats) -> Floats:
        """The second derivatives, for one model. They say how sharply the risk bends."""
        bends = bend(self.loss, self.inputs @ weights, self.y)
        return (self.inputs.T * bends) @ self.inputs / len(self.y)


def log_loss(margins: Floats) -> Floats:
    """log(1 + e⁻ᵐ), written so that it cannot overflow. The margin m is the score, with its sign
    turned round for the first class."""
    return np.asarray(np.maximum(-margins, 0) + np.log1p(np.exp(-np.abs(margins))))


def slope(loss: Loss, scores: Floats, y: Array) -> Floats:
    """The derivative of each example's loss with respect to its score."""
    errors = scores - y
    match loss:
        case ClassLoss():
            return np.asarray(expit(scores) - y)  # the probability of class 1, less the truth
        case Squared() | Expectile():
            return np.asarray(bend(loss, scores, y) * errors)
        case Quantile():
            return np.where(errors < 0, -loss.tau, 1 - loss.tau)
    assert isinstance(loss, WeightedQuantileLoss)  # absolute loss, or APE with its weights 1/|y|
    return np.asarray(np.sign(errors) * loss.terms(y)[0])


def bend(loss: Loss, scores: Floats, y: Array) -> Floats | float:
    """The derivative of `slope`."""
    match loss:
        case ClassLoss():
            return np.asarray(expit(scores) * expit(-scores))
        case Squared():
            return 2
        case Expectile():
            return np.where(scores < y, 2 * loss.tau, 2 * (1 - loss.tau))
    return 0  # the other losses are straight on both sides of a corner


def descend(
    risk: Risk,
    start: Floats,
    rates: Iterable[float | Floats],
    batches: Iterable[Rows] | None = None,
    momentum: float = 0,
) -> Floats:
    """The weights at the start, and after one step for each of the learning `rates`.

    Stochastic descent takes each gradient on one of the `batches` only. With `momentum`, each step
    also repeats that share of the step before it, as a heavy ball would.
    """
    path, step = [start], np.zeros_like(start)
    for rate, rows in zip(rates, repeat(ALL_ROWS) if batches is None else batches, strict=False):
        step = momentum * step - rate * risk.gradient(path[-1], rows)
        path.append(path[-1] + step)
    return np.array(path)


def random_batches(n: int, size: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Shuffles the n rows and deals them out, again and again. One such round is an epoch."""
    while True:
        order = rng.permutation(n)
        for first in range(0, n, size):
            yield order[first : first + size]


def rate_limit(hessian: Floats) -> float:
    """2/L, where L is the Hessian's largest eigenvalue.

    On a quadratic risk, take an eigenvector with eigenvalue λ. A step with the learning rate η
    multiplies the distance to the minimum in that direction by 1 − ηλ. Above η = 1/λ this factor is
    negative, and the path zigzags. Above η = 2/λ it is below −1, and the distance grows.
    """
    return 2 / float(np.linalg.eigvalsh(hessian)[-1])
