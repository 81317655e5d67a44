"""Fits to many fresh samples of a known curve, and their expected squared loss in three parts.

At one input, E(prediction - y)² = noise + (mean prediction - truth)² + variance of the prediction.
"""

from dataclasses import dataclass, replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Sample
from learnlab.core.data.distributions import Curve
from learnlab.core.evaluation import budget
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.refits import refit, refit_seconds
from learnlab.core.learners.base import Values

SAMPLES = (15, 100)  # the fewest and the most
X = np.linspace(0, 1, 201)  # where every fit is evaluated
WEIGHTS = np.array([1, *[4, 2] * 99, 4, 1]) / 600  # Simpson's rule: they average over x
_MOST_STEPS = 40


@dataclass(frozen=True)
class Resampled(Experiment):
    """An experiment whose training sets are drawn afresh from the distribution of its data, and
    are as large as its data."""

    evenly_spaced: bool = False  # every sample has the same inputs, and only the noise is new

    @property
    def curve(self) -> Curve:
        assert isinstance(self.truth, Curve)
        return self.truth

    @property
    def stops(self) -> Values:
        """Beyond half of the examples, K-nn is only flat. A long slider is thinned at its far end."""
        every = self.learner.stops(len(self.data), 1)
        if not self.learner.slider.up_to_n:
            return every
        places = np.geomspace(1, min(len(every), len(self.data) // 2), _MOST_STEPS).round()
        return [every[place - 1] for place in sorted({*range(1, 11), *places.astype(int)})]

    def draw(self, run: int) -> Sample:
        sample, n = draw(self.curve, len(self.data), self.seed, run), len(self.data)
        return moved(self.curve, sample, (np.arange(n) + 0.5) / n) if self.evenly_spaced else sample


def draw(truth: Curve, n: int, seed: int, run: int) -> Sample:
    return Sample(*truth.draw(n, np.random.default_rng([seed, 4, run])), np.arange(n))


def moved(truth: Curve, sample: Sample, x: Floats) -> Sample:
    """The same draws of the noise, at the inputs `x`."""
    noise = (sample.y - truth.mean(sample.X[:, 0])) / truth.spread(sample.X[:, 0])
    return replace(sample, X=x[:, None], y=truth.mean(x) + truth.spread(x) * noise)


def without_noise(truth: Curve) -> Sample:
    """The true curve, as a validation set."""
    return Sample(X[:, None], truth.mean(X), np.arange(len(X)))


def affordable_samples(experiment: Resampled) -> int:
    job = replace(experiment.job(len(experiment.data)), queries=len(X))
    return budget.affordable_runs(
        refit_seconds(experiment.learner, job, experiment.stops), *SAMPLES
    )


@dataclass(frozen=True, eq=False)
class Parts:
    """Of an expected risk."""

    noise: float
    bias_squared: Floats  # for each step
    variance: Floats

    @property
    def total(self) -> Floats:
        return self.noise + self.bias_squared + self.variance


@dataclass(frozen=True, eq=False)
class Fits:
    truth: Curve
    predictions: Floats  # (samples, steps, len(X))
    warnings: tuple[str, ...]  # for each step

    def parts(self, weights: Floats = WEIGHTS) -> Parts:
        """Averaged over `X` with these weights.

        The mean of S fits is itself uncertain, which adds variance / S to its squared distance from
        the truth. That amount is counted as variance. So is the whole distance if it is within two
        standard errors, or else a few wild fits would pass for a bias.
        """
        distance = (self.predictions.mean(axis=0) - self.truth.mean(X)) ** 2 @ weights
        scatter = self.predictions.var(axis=0) @ weights
        squared_error = scatter / (len(self.predictions) - 1)
        by_chance = np.where(distance > 4 * squared_error, squared_error, distance)
        noise = float(self.truth.spread(X) ** 2 @ weights)
        return Parts(noise, distance - by_chance, scatter + by_chance)

    def parts_at(self, place: int) -> Parts:
        """At the one input `X[place]`."""
        return self.parts((np.arange(len(X)) == place).astype(float))


def fits(experiment: Resampled, samples: int) -> Fits:
    fit, target = experiment.recipe(experiment.stops).fit, without_noise(experiment.curve)

    def divide(run: int) -> tuple[Sample, Sample]:
        return experiment.draw(run), target

    runs = refit(fit, experiment.loss, divide, range(samples), keep_predictions=True)
    return Fits(experiment.curve, np.array(runs.predictions), runs.warnings)
