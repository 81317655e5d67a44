"""Least squares on p random features, for p far below and far above the N examples.

A feature is a random curve: a sum of cosines with Gaussian amplitudes, which are smaller for faster
cosines. The fit is the mean output plus a weighted sum of the first p features. From p = N on, many
vectors of weights fit the examples exactly, and the shortest of them is taken.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Sample
from learnlab.core.data.distributions import Curve
from learnlab.core.evaluation.refits import refit
from learnlab.core.evaluation.truth import bayes_risk
from learnlab.core.lessons.bias_variance import draw, moved
from learnlab.core.losses import Squared

SAMPLES = 31
PENALTIES = (0.0, 0.001, 0.01, 0.1, 0.3, 1.0, 10.0)
X = (np.arange(200) + 0.5) / 200  # where every fit is evaluated
_MOST_FEATURES = 500
_HALF_TURNS = np.arange(80)  # of each cosine between x = 0 and 1; more than there are examples
_AMPLITUDES = (1 + (_HALF_TURNS / 3) ** 2) ** -0.7
_NEAR_N = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1, 1.05, 1.1, 1.2, 1.35, 1.5, 1.75, 2)  # p / N


def feature_counts(n: int) -> list[int]:
    """Evenly spaced on a logarithmic axis, and closer together around N."""
    near = np.multiply(n, _NEAR_N)
    far = np.geomspace(1, _MOST_FEATURES, 19)
    every = np.append(near, far[(far < near[0]) | (far > near[-1])])
    return sorted(set(every.round().astype(int).tolist()))


def random_features(rng: np.random.Generator) -> Floats:
    """Shape (cosines, features). A feature has a mean square of about 1."""
    sizes = _AMPLITUDES * np.sqrt(2) / np.linalg.norm(_AMPLITUDES)
    return np.asarray(sizes[:, None] * rng.standard_normal((len(sizes), _MOST_FEATURES)))


def cosines(inputs: Floats) -> Floats:
    """Shape (n, cosines), for inputs of shape (n, 1)."""
    return np.asarray(np.cos(np.pi * inputs * _HALF_TURNS))


@dataclass(frozen=True, eq=False)
class FeatureFits:
    """A step for each number of features without a penalty, and then one for each with it."""

    features: Floats
    offset: float
    weights: Floats  # (steps, features), which are 0 beyond the features in use

    @classmethod
    def fit(cls, features: Floats, penalty: float, training: Sample) -> "FeatureFits":
        """It minimises Σ error² + penalty · p · ‖w‖². Weights shrink like 1/p as features are
        added, so the factor p keeps the penalty equally strong."""
        counts, offset = feature_counts(len(training)), float(training.y.mean())
        design, weights = cosines(training.X) @ features, np.zeros((2, len(counts), _MOST_FEATURES))
        for step, p in enumerate(counts):
            u, s, vt = np.linalg.svd(design[:, :p], full_matrices=False)
            gains = s / (s**2 + np.array([[0], [penalty * p]]))
            weights[:, step, :p] = (gains * ((training.y - offset) @ u)) @ vt
        return cls(features, offset, weights.reshape(-1, _MOST_FEATURES))

    def predict(self, queries: Floats) -> Floats:
        return self.offset + self.weights @ self.features.T @ cosines(queries).T

    def warnings(self) -> Sequence[str]:
        return [""] * len(self.weights)


@dataclass(frozen=True, eq=False)
class Descent:
    """Arrays have shape (2, counts, ...): without the penalty, and with it. Risks are medians over
    the samples, because near p = N a few huge risks would decide the mean."""

    counts: list[int]
    sample: Sample  # the one whose risks are nearest to the medians
    fits: Floats  # to that sample, at `X`
    training: Floats
    true: Floats
    noise: float


def descent(truth: Curve, n: int, penalty: float, seed: int) -> Descent:
    rng, target = (
        np.random.default_rng([seed, 5]),
        Sample(X[:, None], truth.mean(X), np.arange(len(X))),
    )

    def fit(training: Sample) -> FeatureFits:
        return FeatureFits.fit(random_features(rng), penalty, training)  # new for each sample

    def divide(run: int) -> tuple[Sample, Sample]:
        # One input in each of n equal stretches. Two almost equal inputs would keep an exact fit
        # wild long after the peak.
        sample = draw(truth, n, seed, run)
        return moved(truth, sample, (np.arange(n) + sample.X[:, 0]) / n), target

    runs = refit(fit, Squared(), divide, range(SAMPLES), score_training=True, keep_predictions=True)
    training, excess = (
        np.median(r, axis=0).reshape(2, -1) for r in (runs.training, runs.validation)
    )
    counts, noise = feature_counts(n), bayes_risk(truth, Squared())
    typical = int(
        (np.log(runs.validation / excess.ravel())[:, : len(counts)] ** 2).sum(axis=1).argmin()
    )
    fits = runs.predictions[typical].reshape(2, -1, len(X))
    return Descent(counts, divide(typical)[0], fits, training, noise + excess, noise)
