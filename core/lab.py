"""One K-nn experiment: split the data, fit every K, and score each on both parts."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from .arrays import Array, Bools, Floats, Ints
from .data import Dataset, Sample
from .distributions import Curve, Distribution, Mixture
from .errors import InputError
from .grid import Grid
from .losses import ClassLoss, Loss
from .maps import knn_map
from .neighbors import compact_path
from .progress import each
from .risk import confusion_path, first_minimum, loss_path, risk_path, standard_error
from .splits import Scaling, split, split_by_id

ALL_K_UP_TO = 300  # learning sets up to this size offer every K, so that K = N can be seen
K_CAP = 100  # larger ones stop here
PLOTTED = 1000  # examples drawn from each part
MAP_CELLS, SURFACE_CELLS, CURVE_CELLS = 300, 100, 1000
REPEATS, MAX_REPEATED_ROWS = 200, 5000
MAX_SEARCH = 10**11  # rows² · variables, where no tree can shorten the search

Verdict = Literal["overfitting", "about right", "underfitting"]


@dataclass(frozen=True)
class Experiment:
    """Everything that decides a K-nn result but K. No `target` means classification."""

    data: Dataset
    variables: tuple[str, ...]
    loss: Loss
    target: str | None = None
    share: float = 0.5
    seed: int = 0
    standardise: bool = True
    stratify: bool = False
    metric: str = "euclidean"

    @cached_property
    def sample(self) -> Sample:
        sample = self.data.sample(self.variables, self.target)
        self.loss.outputs(sample.y)
        require_searchable(*sample.X.shape)
        return sample

    @cached_property
    def parts(self) -> tuple[Sample, Sample]:
        """The learning set and the validation set."""
        return self.divide(np.random.default_rng(self.seed))

    def divide(self, rng: np.random.Generator) -> tuple[Sample, Sample]:
        sample = self.sample
        if self.data.ids is not None:
            learning, validation = split_by_id(self.data.ids[sample.rows], self.share, rng)
        else:
            classes = sample.y if self.stratify and self.target is None else None
            learning, validation = split(len(sample), self.share, rng, classes)
        return sample.take(learning), sample.take(validation)

    @property
    def k_max(self) -> int:
        size = len(self.parts[0])
        return size if size <= ALL_K_UP_TO else K_CAP

    @cached_property
    def truth(self) -> Distribution | None:
        """The distribution of these variables and this target, where it is known."""
        truth, columns = self.data.truth, self.data.columns
        if (
            isinstance(truth, Mixture)
            and self.target is None
            and set(self.variables) == set(columns)
        ):
            return truth if self.variables == columns else truth.with_axes_swapped()
        return (
            truth
            if isinstance(truth, Curve) and (*self.variables, self.target) == columns
            else None
        )

    @cached_property
    def grid(self) -> Grid:
        """Over the first two variables. It ignores the split, so that the axes hold still."""
        shown, truth = self.sample.X[:, :2], self.truth
        if isinstance(truth, Curve):
            return Grid(((0, 1),), CURVE_CELLS)
        if isinstance(truth, Mixture):
            return Grid.around(np.vstack([shown, truth.corners()]), MAP_CELLS, margin=0.01)
        ranges = tuple(map(self.data.span, self.variables[:2], shown.T))
        if self.target is None:
            return Grid(ranges, MAP_CELLS)
        return Grid(ranges, CURVE_CELLS if len(ranges) == 1 else SURFACE_CELLS)

    def predict(self, queries: Floats, learning: Sample | None = None) -> Array:
        """Shape (k_max, n_queries), for queries in the original units."""
        learning = self.parts[0] if learning is None else learning
        scale = Scaling.fit(learning.X, self.standardise)
        inputs = scale(learning.X)
        return compact_path(inputs, learning.y, scale(queries), self.k_max, self.loss, self.metric)

    def predict_grid(self) -> Array:
        """Shape (k_max, cells) for one variable, or (k_max, cells, cells) for two."""
        X, y = self.parts[0].X, self.parts[0].y
        scale = Scaling.fit(X, self.standardise)
        return knn_map(X, y, self.grid, self.k_max, self.loss, self.metric, scale)


def require_searchable(n_rows: int, n_variables: int) -> None:
    if n_variables > 3 and n_rows**2 * n_variables > MAX_SEARCH:
        raise InputError(
            f"On {n_variables} variables every row must be compared with every other, which is "
            f"limited to {int((MAX_SEARCH / n_variables) ** 0.5):,} rows; this data has "
            f"{n_rows:,}. Use two variables, or fewer rows."
        )


@dataclass(frozen=True, eq=False)
class Scores:
    """How every K does on one part. Row k-1 of each array belongs to K = k."""

    size: int
    risk: Floats  # (k_max,), on all rows
    confusion: Ints | None  # (k_max, C, C), on all rows
    shown: Sample  # at most PLOTTED examples; the split has shuffled them
    predictions: Array  # (k_max, len(shown))


@dataclass(frozen=True, eq=False)
class Evaluation:
    training: Scores
    validation: Scores
    best_k: int  # the smallest K of least validation risk
    verdicts: tuple[Verdict, ...]
    conflicts: int  # learning examples whose input has already appeared with another output


def evaluate(experiment: Experiment) -> Evaluation:
    learning, held_out = experiment.parts
    loss = experiment.loss
    paths = each(lambda part: experiment.predict(part.X), experiment.parts)
    training = _score(experiment, learning, paths[0])
    validation = _score(experiment, held_out, paths[1])
    best = first_minimum(validation.risk)
    errors = np.concatenate(
        [standard_error(each) for each in loss_path(loss, paths[1], held_out.y)]
    )
    # With tied classes a large K can be 1-nn in disguise: then it is no smoother than any other.
    smoother = (np.arange(len(errors)) > best) & (paths[1] != paths[1][0]).any(axis=1)
    verdicts = _verdicts(training.risk, validation.risk, best, errors, smoother)
    conflicts = int(np.count_nonzero(paths[0][0] != learning.y))
    return Evaluation(training, validation, best + 1, tuple(verdicts), conflicts)


def _score(experiment: Experiment, part: Sample, path: Array) -> Scores:
    confusion = None
    if isinstance(experiment.loss, ClassLoss):
        confusion = confusion_path(path, part.y, len(experiment.data.classes))
    risk = risk_path(experiment.loss, path, part.y)
    return Scores(len(part), risk, confusion, part.take(slice(PLOTTED)), path[:, :PLOTTED].copy())


def _verdicts(
    training: Floats, validation: Floats, best: int, errors: Floats, smoother: Bools
) -> list[Verdict]:
    """Compare each row with the best one; `errors` are the validation risks' standard errors."""
    worse = validation - validation[best] > np.maximum(2 * errors, 0.1 * validation[best])
    under = worse & smoother & (training > training[best])
    fits_closely = training <= max(training[best] / 2, training[0])
    over = worse | (fits_closely & (validation - training > np.maximum(errors, validation / 2)))
    return [
        "underfitting" if is_under else "overfitting" if is_over else "about right"
        for is_under, is_over in zip(under, over, strict=True)
    ]


def repeat(experiment: Experiment, times: int = REPEATS) -> Floats:
    """Shape (times, 2, k_max): training and validation risk, under other splits of the same data."""
    if len(experiment.sample) > MAX_REPEATED_ROWS:
        raise InputError(
            f"Repeating the split is limited to {MAX_REPEATED_ROWS:,} rows. On more, one split "
            "already measures the risk closely."
        )
    rng = np.random.default_rng(times)
    # Ordinary splits, also of drawn points: all must have the same size.
    size = len(experiment.parts[0]) / len(experiment.sample)
    experiment = replace(experiment, data=replace(experiment.data, ids=None), share=size)

    def once(_: int) -> Floats:
        learning, held_out = experiment.divide(rng)
        path = experiment.predict(np.vstack([learning.X, held_out.X]), learning)
        on_learning, on_held_out = np.split(path, [len(learning)], axis=1)
        return np.stack(
            [
                risk_path(experiment.loss, on_learning, learning.y),
                risk_path(experiment.loss, on_held_out, held_out.y),
            ]
        )

    return np.stack(each(once, range(times)))


def without_seed(experiment: Experiment) -> Experiment:
    """`repeat` depends only on the size of the split, so most seeds can share its result."""
    return replace(experiment, seed=0) if experiment.data.ids is None else experiment
