"""One experiment: split the data, fit a learner's whole path, and score each step on both parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import lcm, prod

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.distributions import Curve, Distribution, Mixture
from learnlab.core.data.encoding import encoded_width, filled_dimensions
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.evaluation.budget import MAX_SECONDS, require_quick, require_room
from learnlab.core.evaluation.model import Model, Recipe
from learnlab.core.evaluation.refits import predict_both, refit
from learnlab.core.evaluation.verdict import Verdict, judge
from learnlab.core.learners import scikit
from learnlab.core.learners.base import Job, Learner, Values
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import ClassLoss, Loss
from learnlab.core.risk import confusion_path, risk_path
from learnlab.core.splits import split, split_by_id

PLOTTED = 1000  # examples drawn from each part
MAP_CELLS, SURFACE_CELLS, CURVE_CELLS = 300, 100, 1000
REPEATS, MAX_REPEATED_ROWS = 200, 5000


@dataclass(frozen=True)
class Experiment:
    """Everything that decides a result but the slider. No `target` means classification."""

    data: Dataset
    variables: tuple[str, ...]
    loss: Loss
    target: str | None = None
    share: float = 0.5
    seed: int = 0
    standardise: bool = True
    stratify: bool = False
    learner: Learner = field(default_factory=Knn)
    only: float | None = None  # the one value of the slider to fit, for a quick draft

    @cached_property
    def sample(self) -> Sample:
        sample = self.data.sample(self.variables, self.target)
        self.loss.outputs(sample.y)
        return sample

    @cached_property
    def parts(self) -> tuple[Sample, Sample]:
        """The training set and the validation set."""
        parts = self.divide(np.random.default_rng(self.seed))
        _require_affordable(self, len(parts[0]))
        return parts

    def divide(self, rng: np.random.Generator) -> tuple[Sample, Sample]:
        sample = self.sample
        if self.data.ids is not None:
            training, validation = split_by_id(self.data.ids[sample.rows], self.share, rng)
        else:
            classes = sample.y if self.stratify and self.target is None else None
            training, validation = split(len(sample), self.share, rng, classes)
        # The split has shuffled the rows, so the first ones are a random sample.
        most = self.learner.max_rows(self.job(len(training)))
        return sample.take(training[:most]), sample.take(validation)

    @cached_property
    def _width(self) -> int:
        return encoded_width(self.sample)

    @property
    def stops(self) -> Values:
        """Of the learner's slider."""
        return self.learner.stops(len(self.parts[0]), self._width)

    @property
    def values(self) -> Values:
        """Those that are fitted, one for each step."""
        return self.stops if self.only is None else [self.only]

    @property
    def unused(self) -> int:
        """Training rows that are left out, because the learner would take too long on them all."""
        return len(self.sample) - sum(map(len, self.parts))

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

    @property
    def spans(self) -> tuple[tuple[float, float], ...]:
        """The axes that hold every example, on the first two variables."""
        return tuple(map(self.data.span, self.variables[:2], self.sample.X.T))

    @cached_property
    def grid(self) -> Grid:
        """Over the first two variables. It ignores the split, so that the axes hold still."""
        shown, truth = self.sample.X[:, :2], self.truth
        if isinstance(truth, Curve):
            return Grid(((0, 1),), CURVE_CELLS)
        if isinstance(truth, Mixture):
            return Grid.around(np.vstack([shown, truth.corners()]), MAP_CELLS, margin=0.01)
        fit_cells = CURVE_CELLS if len(self.variables) == 1 else SURFACE_CELLS
        cells = MAP_CELLS if self.target is None else fit_cells
        # Where they can, the bands of a text variable begin and end on the edges of cells.
        bands = lcm(*(len(self.data.levels.get(name, [0])) for name in self.variables[:2]))
        return Grid(self.spans, bands * round(cells / bands) if bands <= cells else cells)

    def recipe(self, values: Values) -> Recipe:
        if not isinstance(self.learner, Knn):
            scikit.load()
        classes = len(self.data.classes) if self.target is None else 0
        return Recipe(self.learner, values, self.loss, classes, self.standardise)

    def fit(self, training: Sample, values: Values) -> Model:
        return self.recipe(values).fit(training)

    @property
    def model(self) -> Model:
        """The whole path, fitted once on the training set."""
        # Before Python 3.12, a `cached_property` would make all visitors wait for one another's fits.
        if "_model" not in vars(self):
            vars(self)["_model"] = self.fit(self.parts[0], self.values)
        model: Model = vars(self)["_model"]
        return model

    def predict(self, queries: Floats) -> Array:
        """Shape (steps, n_queries), for queries in the original units."""
        return self.model.predict(queries)

    def predict_grid(self) -> Array:
        """Shape (steps, *grid.shape)."""
        return self.model.map(self.grid)

    def job(self, rows: int) -> Job:
        """The size of training on so many `rows`, and predicting the whole sample."""
        sample, classes = self.sample, len(self.data.classes) if self.target is None else 0
        width, dimensions = encoded_width(sample), filled_dimensions(sample)
        return Job(rows, len(sample), width, dimensions, len(sample), classes, self.loss)


def _require_affordable(experiment: Experiment, n_training: int, splits: int = 1) -> None:
    """Refuse unless both parts of all `splits`, and one map, fit in a minute and in memory."""
    sample, variables, learner = experiment.sample, experiment.variables, experiment.learner
    job = experiment.job(n_training)
    has_map = len(variables) <= 2
    ways = {
        "switch off the repeated splits": splits > 1,
        "use two inputs": not has_map,
        "use a text input with fewer values": job.width > len(variables),
    }
    remedies = [way for way, helps in ways.items() if helps] + learner.remedies(job.width)
    remedies += ["lower the training share", "use a table with fewer rows"]
    require_room(n_training, job.width, remedies)

    values = learner.stops(n_training, job.width)
    if seconds(experiment, job, values, splits) > MAX_SECONDS:  # only then count the copies
        job = replace(job, distinct=len({row.tobytes() for row in sample.X}))
        require_quick(seconds(experiment, job, values, splits), remedies)


def seconds(experiment: Experiment, job: Job, values: Values, splits: int = 1) -> float:
    """Roughly, the processor time of both parts of all `splits`, and of one map."""
    sample, variables = experiment.sample, experiment.variables

    def cells_along(name: str) -> int:
        return min(experiment.grid.cells, len(experiment.data.levels.get(name, ())) or CURVE_CELLS)

    def one_fit(queries: int) -> float:
        return experiment.learner.seconds(replace(job, queries=queries), values)

    # With text, each distinct input is asked once. Its many ties can double the work.
    queries = min(len(sample), 2 * job.distinct) if sample.text else len(sample)
    cells = prod(map(cells_along, variables)) if len(variables) <= 2 else 0
    return (splits - 1) * one_fit(queries) + one_fit(queries + cells)


@dataclass(frozen=True, eq=False)
class Scores:
    """How every step does on one part."""

    size: int
    risk: Floats  # (steps,), on all rows
    confusion: Ints | None  # (steps, C, C), on all rows
    shown: Sample  # at most PLOTTED examples; the split has shuffled them
    predictions: Array  # (steps, len(shown))


@dataclass(frozen=True, eq=False)
class Evaluation:
    training: Scores
    validation: Scores
    verdict: Verdict
    warnings: Sequence[str]  # for each step, if its fit failed or did not converge

    @property
    def omitted(self) -> int:
        """How many examples are scored but not drawn."""
        return sum(part.size - len(part.shown) for part in (self.training, self.validation))


def evaluate(experiment: Experiment) -> Evaluation:
    (training, held_out), loss, learner = experiment.parts, experiment.loss, experiment.learner
    fitted, predicted = predict_both(experiment.model, training, held_out)
    on_training = _score(experiment, training, fitted)
    verdict = judge(
        lambda steps: loss(predicted[steps], held_out.y),
        on_training.risk,
        loss(loss.best_constant(training.y), held_out.y),
        learner.slider.flexible,
        bounded=isinstance(loss, ClassLoss),
        may_be_simplest=learner.may_be_simplest(experiment.values, training.y, loss),
    )
    on_validation = _score(experiment, held_out, predicted)
    return Evaluation(on_training, on_validation, verdict, experiment.model.warnings())


def _score(experiment: Experiment, part: Sample, path: Array) -> Scores:
    confusion = None
    if isinstance(experiment.loss, ClassLoss):
        confusion = confusion_path(path, part.y, len(experiment.data.classes))
    risk = risk_path(experiment.loss, path, part.y)
    return Scores(len(part), risk, confusion, part.take(slice(PLOTTED)), path[:, :PLOTTED].copy())


def repeat(experiment: Experiment, times: int = REPEATS) -> Floats:
    """Shape (times, 2, steps): training and validation risk, under other splits of the same data."""
    if len(experiment.sample) > MAX_REPEATED_ROWS:
        raise InputError(
            f"Repeating the split is limited to {MAX_REPEATED_ROWS:,} rows. On more, one split "
            "already measures the risk closely."
        )
    _require_affordable(experiment, len(experiment.parts[0]), splits=times + 1)
    rng = np.random.default_rng(times)
    # Ordinary splits, also of drawn points: all must have the same size.
    size = (len(experiment.parts[0]) + experiment.unused) / len(experiment.sample)
    experiment = replace(experiment, data=replace(experiment.data, ids=None), share=size)
    fit = experiment.recipe(experiment.values).fit
    runs = refit(fit, experiment.loss, experiment.divide, [rng] * times, score_training=True)
    return np.stack([runs.training, runs.validation], axis=1)


def without_seed(experiment: Experiment) -> Experiment:
    """`repeat` depends only on the size of the split, so most seeds can share its result."""
    return replace(experiment, seed=0) if experiment.data.ids is None else experiment
