"""Detecting one class: a learner's scores, a threshold on them, and what a rare class changes."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from learnlab.core.arrays import Floats, Ints
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.distributions import Mixture
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.evaluation.comparison import picture_grid
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.model import Model
from learnlab.core.evaluation.scores import Roc, roc
from learnlab.core.learners.base import Values
from learnlab.core.loops import chunks, each

PATIENTS = "Patients (synthetic)"
# Most patients are kept for validation, so that a rare class still gives smooth curves.
PATIENTS_TRAINING_SHARE = 0.2
STEPS = 100  # between the lowest threshold and the highest
_QUERIES_AT_A_TIME = 5000
_FEW_FOUND, _HIGH_ACCURACY = 0.2, 0.8


@lru_cache(maxsize=8)
def patients(seed: int) -> Dataset:
    """Two Gaussian clouds whose means are 1.2 standard deviations apart. Half are ill."""
    truth = Mixture((((0, 0),), ((0.85, 0.85),)), 1)
    X, y = truth.draw(5000, np.random.default_rng([seed, 1]))
    units = {"blood pressure": "mmHg", "blood sugar": "mg/dl"}
    values = np.array([120, 95]) + 12 * X
    return Dataset(PATIENTS, tuple(units), values, "health", ("healthy", "ill"), y, units=units)


@dataclass(frozen=True)
class Detection:
    """One class, which gets the code 1, against all the others, which get 0."""

    original: Experiment  # with the data's own classes
    positive: int
    share: float | None = None  # positives are left out until they are this share of each part

    @cached_property
    def experiment(self) -> Experiment:
        data, name = self.original.data, self.original.data.classes[self.positive]
        assert data.codes is not None
        rest = data.classes[1 - self.positive] if len(data.classes) == 2 else f"not {name}"
        codes = np.where(data.codes < 0, -1, data.codes == self.positive)
        two_classes = replace(data, classes=(rest, name), codes=codes)
        return replace(self.original, data=two_classes, stratify=True)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.experiment.data.classes

    @cached_property
    def parts(self) -> tuple[Sample, Sample]:
        """The training set and the validation set. Each has both classes."""
        training, validation = self.experiment.parts
        for name, part in (("training", training), ("validation", validation)):
            if (counts := np.bincount(part.y, minlength=2)).min() == 0:
                raise InputError(
                    f"The {name} set has no example of “{self.classes[counts.argmin()]}”, and "
                    "this lesson needs both classes. Choose another positive class, or use data "
                    "with more examples of it."
                )
        return self._thinned(training), self._thinned(validation)

    def _thinned(self, part: Sample) -> Sample:
        if self.share is None:
            return part
        positives, keep = np.flatnonzero(part.y), part.y == 0
        wanted = max(1, round(keep.sum() * self.share / (1 - self.share)))
        # The part is shuffled. Even spacing leaves its first rows a random sample of it.
        keep[positives[np.arange(wanted) * len(positives) // wanted]] = True
        return part.take(keep)

    @property
    def stops(self) -> Values:
        """Of the learner's setting."""
        rows = len(self.parts[0])
        return self.original.learner.stops(rows, self.experiment.job(rows).width)

    def fit(self, values: Values) -> Model:
        return self.experiment.fit(self.parts[0], values)


def class_scores(model: Model, queries: Floats) -> Floats:
    """Shape (steps, n, 2), for queries in the original units."""

    def of_block(block: slice) -> Floats:
        scores = model.path.scores(model.encode(queries[block]))
        assert scores is not None
        return scores

    return np.concatenate(each(of_block, chunks(len(queries), _QUERIES_AT_A_TIME)), axis=1)


@dataclass(frozen=True, eq=False)
class Scored:
    """One model on the validation set, at every threshold of the slider."""

    thresholds: Floats
    curve: Roc
    unthinned: Roc | None  # the same model, with the positives that were left out put back
    grid: Grid
    on_grid: Floats | None  # the scores, if the model has two inputs
    warning: str

    @cached_property
    def confusion(self) -> Ints:
        return self.curve.confusion(self.thresholds)

    def costs(self, miss: float) -> Floats:
        """The mean cost, where a false positive costs 1 and a false negative costs `miss`."""
        total = self.confusion[:, 1, 0] + miss * self.confusion[:, 0, 1]
        return np.asarray(total / self.confusion[0].sum())

    def best_step(self, miss: float) -> int:
        """The middle one of the thresholds with the least cost."""
        costs = self.costs(miss)
        least = np.flatnonzero(np.isclose(costs, costs.min(), atol=0, rtol=1e-10))
        return int(least[len(least) // 2])


def score(detection: Detection, value: float) -> Scored:
    model, experiment = detection.fit([value]), detection.experiment

    def scores_at(queries: Floats) -> Floats:
        return class_scores(model, queries)[0, :, 1]

    whole = experiment.parts[1]
    scores, kept = scores_at(whole.X), np.isin(whole.rows, detection.parts[1].rows)
    thresholds = np.arange(STEPS + 1) / STEPS
    if not experiment.learner.has_probabilities:
        thresholds = np.round((2 * thresholds - 1) * _round_above(np.abs(scores).max()), 10)
    grid = picture_grid(experiment)
    return Scored(
        thresholds,
        roc(scores[kept], whole.y[kept]),
        None if kept.all() else roc(scores, whole.y),
        grid,
        scores_at(grid.points()) if len(experiment.variables) == 2 else None,
        model.path.warnings()[0],
    )


def _round_above(size: float) -> float:
    """1, 2, 3, 5 or 10 times a power of ten, and at least 1."""
    unit = 10 ** np.floor(np.log10(max(size, 1)))
    return float(next(n * unit for n in (1, 2, 3, 5, 10) if n * unit >= size))


def cheapest_threshold(miss: float) -> float:
    """For calibrated probabilities. Predicting positive costs 1 − p, and negative costs p·miss."""
    return 1 / (1 + miss)


def is_useless(confusion: Ints, miss: float) -> bool:
    """Whether a high accuracy hides that few positives are found, at a cost that is not clearly
    below that of always predicting the negative class."""
    (tn, fn), (fp, tp) = confusion.tolist()
    # The two differ only where it predicts positive: a TP saves `miss`, and an FP costs 1.
    saving, its_spread = miss * tp - fp, np.sqrt(miss**2 * tp + fp)
    return bool(
        tn + tp >= _HIGH_ACCURACY * confusion.sum()
        and tp < _FEW_FOUND * (tp + fn)
        and saving <= 2 * its_spread
    )
