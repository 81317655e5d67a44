"""One K-nn experiment: split the data, fit every K, and score each on both parts."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import lcm

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.distributions import Curve, Distribution, Mixture
from learnlab.core.data.encoding import Encoding, encoded_width, filled_dimensions
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.evaluation.budget import MAX_SECONDS, require_quick, require_room, search_seconds
from learnlab.core.evaluation.verdict import Verdict, judge
from learnlab.core.loops import chunks, each
from learnlab.core.losses import ClassLoss, Loss, ZeroOne
from learnlab.core.neighbors import compact_path
from learnlab.core.neighbors.maps import knn_map
from learnlab.core.risk import confusion_path, risk_path
from learnlab.core.splits import split, split_by_id

ALL_K_UP_TO = 300  # learning sets up to this size offer every K, so that K = N can be seen
K_CAP = 100  # larger ones stop here
PLOTTED = 1000  # examples drawn from each part
MAP_CELLS, SURFACE_CELLS, CURVE_CELLS = 300, 100, 1000
REPEATS, MAX_REPEATED_ROWS = 200, 5000
_ENCODED_AT_A_TIME = 5_000_000  # cells; bounds the memory that one-hot queries take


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
        return sample

    @cached_property
    def parts(self) -> tuple[Sample, Sample]:
        """The learning set and the validation set."""
        parts = self.divide(np.random.default_rng(self.seed))
        _require_affordable(self, len(parts[0]))
        return parts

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
        return _largest_k(len(self.parts[0]))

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
        fit_cells = CURVE_CELLS if len(ranges) == 1 else SURFACE_CELLS
        cells = MAP_CELLS if self.target is None else fit_cells
        # Where they can, the bands of a text variable begin and end on the edges of cells.
        bands = lcm(*(len(self.data.levels.get(name, [0])) for name in self.variables[:2]))
        return Grid(ranges, bands * round(cells / bands) if bands <= cells else cells)

    def predict(self, queries: Floats, learning: Sample | None = None) -> Array:
        """Shape (k_max, n_queries), for queries in the original units."""
        learning = self.parts[0] if learning is None else learning
        encode = Encoding.fit(learning, self.standardise)
        inputs, dimensions = encode(learning.X), filled_dimensions(learning)

        def path(asked: Floats) -> Array:
            return compact_path(
                inputs, learning.y, encode(asked), self.k_max, self.loss, self.metric, dimensions
            )

        if not learning.text:
            return path(queries)
        # Text values repeat, so each distinct query is searched once.
        distinct, inverse = np.unique(queries, axis=0, return_inverse=True)
        blocks = chunks(len(distinct), _ENCODED_AT_A_TIME // inputs.shape[1])
        return np.hstack(each(path, [distinct[block] for block in blocks])).take(inverse.ravel(), 1)

    def predict_grid(self) -> Array:
        """Shape (k_max, cells) for one variable, or (k_max, cells, cells) for two."""
        learning, grid = self.parts[0], self.grid
        if not learning.text:
            scale = Encoding.fit(learning, self.standardise).scaling
            return knn_map(learning.X, learning.y, grid, self.k_max, self.loss, self.metric, scale)
        cells = grid.points()
        cells[:, learning.text] = np.floor(cells[:, learning.text] + 0.5)  # each cell's band
        return self.predict(cells).reshape(self.k_max, *grid.shape)


def _largest_k(n_learning: int) -> int:
    return n_learning if n_learning <= ALL_K_UP_TO else K_CAP


def _require_affordable(experiment: Experiment, n_learning: int, splits: int = 1) -> None:
    """Refuse unless both parts of all `splits`, and one map, fit in a minute and in memory."""
    sample, k, loss, metric = (
        experiment.sample,
        _largest_k(n_learning),
        experiment.loss,
        experiment.metric,
    )
    width, dimensions = encoded_width(sample), filled_dimensions(sample)
    has_map, one_hot = len(experiment.variables) <= 2, width > len(experiment.variables)
    ways = {
        "switch off the repeated splits": splits > 1,
        "use two variables": not has_map,
        "use a text input with fewer values": one_hot,
        "use the Euclidean distance": metric != "euclidean" and width >= 16,
        "lower the training share": True,
        "use a table with fewer rows": True,
    }
    remedies = [way for way, helps in ways.items() if helps]
    require_room(n_learning, width, remedies)
    cells = 1 if has_map else 0
    for name in experiment.variables[:2] if has_map else ():
        cells *= min(
            experiment.grid.cells, len(experiment.data.levels.get(name, ())) or CURVE_CELLS
        )

    def seconds(distinct_inputs: int) -> float:
        rows = min(n_learning, k * distinct_inputs)  # the search drops further copies
        # With text, each distinct input is searched once, and again for its many ties.
        queries = min(len(sample), 2 * distinct_inputs) if sample.text else len(sample)
        one_split, one_map = (
            search_seconds(rows, asked, width, k, loss, metric, dimensions)
            for asked in (queries, cells)
        )
        return splits * one_split + has_map * one_map

    if seconds(len(sample)) > MAX_SECONDS:  # only then is it worth counting the copies
        require_quick(seconds(len({row.tobytes() for row in sample.X})), remedies)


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
    verdict: Verdict
    conflicts: int  # learning examples whose input has already appeared with another output

    @property
    def best_k(self) -> int:
        """The smallest K of least validation risk."""
        return self.verdict.best + 1

    @property
    def omitted(self) -> int:
        """How many examples are scored but not drawn."""
        return sum(part.size - len(part.shown) for part in (self.training, self.validation))


def evaluate(experiment: Experiment) -> Evaluation:
    learning, held_out = experiment.parts
    loss = experiment.loss
    paths = _predict_both(experiment, learning, held_out)
    training = _score(experiment, learning, paths[0])
    validation = _score(experiment, held_out, paths[1])
    verdict = judge(
        lambda ks: loss(paths[1][ks], held_out.y),
        training.risk,
        loss(loss.best_constant(learning.y), held_out.y),
        flexible="first",
        bounded=isinstance(loss, ClassLoss),
    )
    if isinstance(loss, ZeroOne):
        verdict = _without_tied_votes(verdict, learning.y)
    conflicts = int(np.count_nonzero(paths[0][0] != learning.y))
    return Evaluation(training, validation, verdict, conflicts)


def _predict_both(experiment: Experiment, learning: Sample, held_out: Sample) -> list[Array]:
    path = experiment.predict(np.vstack([learning.X, held_out.X]), learning)
    return np.split(path, [len(learning)], axis=1)


def _without_tied_votes(verdict: Verdict, classes: Ints) -> Verdict:
    """If the largest classes are equally large, a K that can hold two of them whole leaves the vote
    to the nearest member. That is close to 1-nn, so such a K is not the simplest model."""
    sizes = np.bincount(classes)
    if np.count_nonzero(sizes == sizes.max()) == 1:
        return verdict
    below = np.flatnonzero(verdict.stretch[: 2 * sizes.max() - 1])
    return replace(verdict, simplest=int(below[-1]) if len(below) else None)


def _score(experiment: Experiment, part: Sample, path: Array) -> Scores:
    confusion = None
    if isinstance(experiment.loss, ClassLoss):
        confusion = confusion_path(path, part.y, len(experiment.data.classes))
    risk = risk_path(experiment.loss, path, part.y)
    return Scores(len(part), risk, confusion, part.take(slice(PLOTTED)), path[:, :PLOTTED].copy())


def repeat(experiment: Experiment, times: int = REPEATS) -> Floats:
    """Shape (times, 2, k_max): training and validation risk, under other splits of the same data."""
    if len(experiment.sample) > MAX_REPEATED_ROWS:
        raise InputError(
            f"Repeating the split is limited to {MAX_REPEATED_ROWS:,} rows. On more, one split "
            "already measures the risk closely."
        )
    _require_affordable(experiment, len(experiment.parts[0]), splits=times + 1)
    rng = np.random.default_rng(times)
    # Ordinary splits, also of drawn points: all must have the same size.
    size = len(experiment.parts[0]) / len(experiment.sample)
    experiment = replace(experiment, data=replace(experiment.data, ids=None), share=size)

    def once(_: int) -> Floats:
        learning, held_out = experiment.divide(rng)
        on_learning, on_held_out = _predict_both(experiment, learning, held_out)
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
