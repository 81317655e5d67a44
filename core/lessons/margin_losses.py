"""Four losses of an example's y·score, and the line that each of them learns. Outputs are ±1."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.learners.penalised import fit_weights
from learnlab.core.lessons import perceptron
from learnlab.core.lessons.descent import log_loss
from learnlab.core.lessons.margins import fit_lines, hinge
from learnlab.core.loops import each
from learnlab.core.losses import ZeroOne

POSITIONS = 17
UPDATES = 100  # after which the perceptron is stopped


@dataclass(frozen=True)
class MarginLoss:
    value: Callable[[Floats], Floats]
    fit: Callable[[Floats, Array, float], Floats]  # from X, y and C to the weights (b, w₁, w₂)


def _svm(X: Floats, y: Array, C: float) -> Floats:
    return np.asarray(fit_lines(X, y, ZeroOne(), [C]).weights[0])


def _logistic(X: Floats, y: Array, C: float) -> Floats:
    fit = fit_weights(X, (y > 0).astype(int), ZeroOne(), [1 / C], lasso=False)
    w = fit.slopes[1, 0] - fit.slopes[0, 0]
    return np.append(fit.intercepts[1, 0] - fit.intercepts[0, 0] - w @ fit.centre, w)


def _perceptron(X: Floats, y: Array, C: float) -> Floats:
    """Its scores have no natural size, so they are made distances from the line."""
    weights = perceptron.train(X, y, max_updates=UPDATES).weights[-1]
    return np.asarray(weights / (np.linalg.norm(weights[1:]) or 1))


def fewest_mistakes(X: Floats, y: Array, C: float = 0) -> Floats:
    """The 0-1 loss has no slope, so this tries every line that matters. Among the best that it
    tries, it takes the one in the widest gap. Scores are distances from the line.

    As w turns, two examples change places along it only where w is perpendicular to their
    difference. One direction between each two such angles therefore covers all orders.
    """
    dx, dy = (X[y > 0, None] - X[y < 0]).reshape(-1, 2).T
    critical = np.unique(np.round(np.arctan2(dx, -dy) % np.pi, 9))
    angles = critical + np.diff(critical, append=critical[0] + np.pi) / 2
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    along = directions @ X.T
    order = along.argsort(axis=1)
    # Cut k has k examples below it. The first and the last cut lie outside all of them.
    along = np.take_along_axis(along, order, axis=1)
    along = np.hstack([along[:, :1] - 1e-3, along, along[:, -1:] + 1e-3])
    gaps = np.diff(along)
    rising = (y < 0).sum() + np.pad(y[order].cumsum(axis=1), [(0, 0), (1, 0)])
    mistakes = np.where(gaps > 1e-12, np.minimum(rising, len(y) - rising), len(y))
    row, cut = np.unravel_index(np.where(mistakes == mistakes.min(), gaps, 0).argmax(), gaps.shape)
    sign = 1 if 2 * rising[row, cut] <= len(y) else -1
    return np.asarray(sign * np.append(-along[row, cut : cut + 2].mean(), directions[row]))


LOSSES = {
    "0-1": MarginLoss(lambda margins: (margins <= 0).astype(float), fewest_mistakes),
    "perceptron": MarginLoss(lambda margins: np.maximum(0, -margins), _perceptron),
    "logistic": MarginLoss(log_loss, _logistic),
    "hinge": MarginLoss(hinge, _svm),
}


@dataclass(frozen=True, eq=False)
class Journey:
    """One more example of class +1 walks from behind its own class to behind the other one."""

    places: Floats  # (positions, 2)
    weights: dict[str, Floats]  # (positions, 3): each loss's line, fitted with the example there

    def margins(self, name: str) -> Floats:
        """The example's own y·score."""
        return np.asarray((self.weights[name] * perceptron.extended(self.places)).sum(axis=1))


def journey(X: Floats, y: Array, C: float) -> Journey:
    own, other = X[y > 0].mean(axis=0), X[y < 0].mean(axis=0)
    angle = np.arctan2(*(own - other)[::-1])
    ahead, aside = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    # It passes beside the middle, so that it can turn a line as well as push it.
    middle = (own + other) / 2 + (X @ aside).std() * 1.5 * aside
    reach = 1.5 * (X @ ahead).std() or 1.0
    places = middle + np.linspace(reach, -reach, POSITIONS)[:, None] * ahead

    def lines(place: Floats) -> list[Floats]:
        return [loss.fit(np.vstack([X, place]), np.append(y, 1), C) for loss in LOSSES.values()]

    found = np.array(each(lines, list(places)))
    return Journey(places, dict(zip(LOSSES, found.swapaxes(0, 1), strict=True)))
