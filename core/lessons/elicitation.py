"""What each regression loss makes you predict: a constant, a line, and what its mean hides."""

from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import ROUNDING, Floats
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.grid import padded_range
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Evaluation, Experiment, evaluate
from learnlab.core.linear import LinearModel, fit_linear
from learnlab.core.loops import each
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Loss, Quantile, Squared
from learnlab.core.risk import empirical_risk

SAMPLES = ("skewed", "symmetric", "outlier")
SAMPLE_RANGE = (0.0, 20.0)
LEVELS = tuple(round(0.05 * i, 2) for i in range(1, 20))
_RESOLUTION = 1e-12  # relative to their size, values closer than this cannot share an axis


def draw_sample(shape: str, rng: np.random.Generator, n: int = 21) -> Floats:
    """Positive values within `SAMPLE_RANGE`, with room on the right to drag one away."""
    if shape == "skewed":
        return np.asarray(np.minimum(0.5 + rng.exponential(3.5, n), 16).round(2), dtype=float)
    half = np.round(np.minimum(np.abs(rng.normal(0, 2, n // 2)), 5), 2)
    values: Floats = 6 + np.concatenate([half, [0], -half])
    if shape == "outlier":
        values[0] = 19
    return values


def column_sample(data: Dataset, column: str) -> tuple[Floats, tuple[float, float]]:
    """A column's values in a random order, and an axis with room on the right to drag one away."""
    y = data.sample([column], column).shuffled().y
    if np.ptp(y) <= _RESOLUTION * np.abs(y).max():  # they differ only by rounding
        y = np.full(len(y), np.median(y))
    low, high = padded_range(y)
    return y, (low, high + 0.5 * (high - low))


@dataclass(frozen=True, eq=False)
class Constants:
    predictions: Floats  # round values across the axis, and the best one
    risks: Floats
    best: float
    mean: float
    median: float


def constants(y: Floats, loss: Loss, span: tuple[float, float]) -> Constants:
    best = loss.best_constant(y)
    power = 10 ** np.floor(np.log10((span[1] - span[0]) / 100))
    unit = next(power * n for n in (1, 2, 5, 10) if span[1] - span[0] <= 250 * power * n)
    grid = unit * np.arange(np.ceil(span[0] / unit), np.floor(span[1] / unit) + 1)
    predictions = np.sort(np.append(grid[np.abs(grid - best) > unit / 4], best))
    risks = np.array(each(lambda p: empirical_risk(loss, p, y), predictions.tolist()))
    return Constants(
        predictions, risks, best, Squared().best_constant(y), Absolute().best_constant(y)
    )


def noise_density(loss: Loss, y: Floats, centres: Floats, t: Floats) -> tuple[str, Floats] | None:
    """The noise under which minimising `loss` is maximum likelihood: its name, and its density
    at `t` around each centre. It is exp(-loss/scale), normalised, at the most likely scale.

    There is none for equal values, and none for APE: that loss tends to 1 as the truth grows, so
    exp(-loss/scale) has infinite area.
    """
    risk = empirical_risk(loss, loss.best_constant(y), y)
    if risk == 0:
        return None
    match loss:
        case Squared():
            name, scale, area = "Gaussian", 2 * risk, np.sqrt(2 * np.pi * risk)
        case Absolute():
            name, scale, area = "Laplace", risk, 2 * risk
        case Quantile(tau=tau):
            name, scale, area = "Asymmetric Laplace", risk, risk / (tau * (1 - tau))
        case Expectile(tau=tau):
            name, scale = "Asymmetric Gaussian", 2 * risk
            area = np.sqrt(np.pi * scale) / 2 * (tau**-0.5 + (1 - tau) ** -0.5)
        case _:
            return None
    return name, np.exp(-loss(centres[:, None], t) / scale) / area


@dataclass(frozen=True, eq=False)
class Lines:
    """For each level τ in `LEVELS`, the best line under each loss."""

    losses: list[list[Loss]]  # [level][loss]
    fits: list[list[LinearModel]]
    scores: Floats  # [level][fit][loss]
    below: Floats  # [level][fit]: the share of the points strictly below the line


def lines(sample: Sample) -> Lines:
    """APE is left out if a target is zero."""
    fixed: list[Loss] = [Squared(), Absolute(), *[AbsolutePercentage()] * bool(sample.y.all())]
    losses = [[*fixed, Quantile(tau), Expectile(tau)] for tau in LEVELS]
    distinct = list(dict.fromkeys(loss for level in losses for loss in level))
    fitted = dict(
        zip(
            distinct, each(lambda loss: fit_linear(sample.X, sample.y, loss), distinct), strict=True
        )
    )
    fits = [[fitted[loss] for loss in level] for level in losses]
    rounding = ROUNDING * np.ptp(sample.y) + _RESOLUTION / 100 * np.abs(sample.y).max()
    scores, below = [], []
    for level, models in zip(losses, fits, strict=True):
        predicted = [model.predict(sample.X) for model in models]
        # A line through all the points has no risk, whatever rounding leaves in its residuals.
        predicted = [sample.y if np.abs(p - sample.y).max() <= rounding else p for p in predicted]
        scores.append([[empirical_risk(loss, p, sample.y) for loss in level] for p in predicted])
        below.append([np.mean(p - sample.y > rounding) for p in predicted])
    return Lines(losses, fits, np.array(scores), np.array(below))


@dataclass(frozen=True, eq=False)
class Rivals:
    """1-nn, and the smooth K-nn whose validation risk is nearest to it."""

    ks: tuple[int, int]
    result: Evaluation
    losses: Floats  # (2, n_validation)


def rivals(experiment: Experiment) -> Rivals:
    result = evaluate(experiment)
    risks, first = result.validation.risk, max(result.verdict.best + 1, 2)
    if len(risks) <= first:
        raise InputError(
            "This view compares 1-nn with a K above the best one, but here the largest K is the "
            "best. Try another input, split or data set."
        )
    smooth = first + int(np.abs(risks[first:] - risks[0]).argmin())
    held_out = experiment.parts[1]
    predictions = experiment.predict(held_out.X)[[0, smooth]]
    return Rivals((1, smooth + 1), result, experiment.loss(predictions, held_out.y))
