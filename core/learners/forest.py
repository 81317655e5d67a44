"""A random forest: the average of trees that each learn from their own bootstrap sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Learner, Option, Path, Setting, Training, Values
from learnlab.core.learners.ensemble import Ensemble
from learnlab.core.learners.explanation import Reason, Terms
from learnlab.core.learners.nodes import Grower, among_all_classes, output_scaling, whole
from learnlab.core.loops import each
from learnlab.core.losses import ClassLoss, Loss, Squared
from learnlab.core.wording import number

_SIZES = (*range(1, 9), 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
_MAX_FEATURES = {"one": 1, "sqrt": "sqrt", "all": None}  # in scikit-learn's terms
_LISTED = 8  # classes in the probe's table


@dataclass(frozen=True)
class Forest(Learner):
    depth: int | None = None
    inputs_per_split: str = "sqrt"

    titles = ("Random forest", "Random forest")
    slider = Setting("trees", "trees", default=30, flexible=None, log=True, unit="tree")

    def values(self, n_training: int) -> Values:
        return _SIZES

    def fit(self, training: Training, values: Values) -> Path:
        from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

        count, y = max(whole(size, "The number of trees") for size in values), training.y
        kind = DecisionTreeClassifier if training.classify else DecisionTreeRegressor
        random = np.random.RandomState()
        grower = Grower(training.X, kind(**self._settings(), random_state=random))
        scaling = output_scaling(y)
        outputs = y if training.classify else scaling(y)

        def grow(seed: int) -> Floats:
            # As in scikit-learn's forests, the sample and the tree each start from the same seed.
            copies = _bootstrap(random, seed, len(y))
            random.seed(seed)
            return grower.grow(outputs, copies.astype(np.float64))

        votes = np.vstack(each(grow, _seeds(count)))
        if training.classify:
            votes = among_all_classes(votes, np.unique(y), training.classes)
            return _ForestPath(values, training.loss, grower.nodes(), votes, 1, 0)
        origin = float(scaling.centre)
        return _ForestPath(values, training.loss, grower.nodes(), votes * scaling.spread, 1, origin)

    def seconds(self, job: Job, values: Values) -> float:
        levels = self._levels(job.rows)
        growing = 4e5 + job.rows * self._nanoseconds_per_row(job)
        return 1e-9 * max(values) * (growing + job.queries * (12 * levels + 4 * job.classes))

    def max_rows(self, job: Job) -> int:
        in_five_seconds = 5e9 / _SIZES[-1] / self._nanoseconds_per_row(job)
        # A tree has up to 1.3 nodes for each row.
        in_80_megabytes = 80e6 / _SIZES[-1] / (1.3 * (28 + 8 * max(job.classes, 1)))
        return max(100, int(round(min(in_five_seconds, in_80_megabytes), -2)))

    def options(self, loss: Loss) -> Sequence[Option]:
        depths = {None: "No limit"} | {depth: str(depth) for depth in (1, 2, 3, 5, 8)}
        inputs = {"one": "One", "sqrt": "Square root of their number", "all": "All (bagging)"}
        return [
            Option("depth", "Depth of each tree", depths),
            Option("inputs_per_split", "Inputs tried at each split", inputs),
        ]

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

        kind = RandomForestClassifier if isinstance(loss, ClassLoss) else RandomForestRegressor
        return kind(int(value), **self._settings(), random_state=0)

    def use_of_loss(self, loss: Loss) -> str:
        if isinstance(loss, ClassLoss | Squared):
            return ""
        return "Fitted under squared loss, and scored under yours."

    def fit_name(self, loss: Loss) -> str:
        return "mean of the trees"

    def remark(self, value: float, y: Array, loss: Loss, training_risk: float) -> str:
        if value == 1 and self.depth is None and training_risk > 0:
            return (
                "One tree sees only its bootstrap sample, so it can miss other training examples."
            )
        return ""

    def remedies(self, width: int) -> list[str]:
        return ["limit the depth of the trees"] if self.depth is None else []

    def _settings(self) -> dict[str, Any]:
        if self.inputs_per_split not in list(_MAX_FEATURES):
            raise InputError(
                f"inputs_per_split must be 'one', 'sqrt' or 'all', not {self.inputs_per_split!r}."
            )
        depth = None if self.depth is None else whole(self.depth, "The depth")
        return {"max_depth": depth, "max_features": _MAX_FEATURES[self.inputs_per_split]}

    def _levels(self, rows: int) -> float:
        """The depth of a typical leaf on noisy data."""
        return float(min(self.depth or np.inf, 1.5 * np.log2(rows + 1)))

    def _nanoseconds_per_row(self, job: Job) -> float:
        """To grow one tree."""
        tried = {"one": 1, "sqrt": int(job.width**0.5), "all": job.width}[self.inputs_per_split]
        return self._levels(job.rows) * (20 + tried * (40 + job.classes))


def _seeds(trees: int) -> list[int]:
    return list(np.random.RandomState(0).randint(2**31 - 1, size=trees).tolist())


def _bootstrap(random: np.random.RandomState, seed: int, rows: int) -> Ints:
    random.seed(seed)  # far quicker than a new generator
    return np.bincount(random.randint(0, rows, rows), minlength=rows)


def bootstrap_samples(trees: int, rows: int) -> Ints:
    """Shape (trees, rows): how many copies of each training row a forest's trees learn from."""
    random = np.random.RandomState()
    return np.array([_bootstrap(random, seed, rows) for seed in _seeds(trees)])


@dataclass(frozen=True, eq=False)
class _ForestPath(Ensemble):
    origin: float  # from which the leaves' numbers are measured

    def outputs(self, sums: Floats, rounds: int) -> Floats:
        return self.origin + sums / rounds

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        votes = self.added(query[None])[:, 0]
        if terms.classes:
            return [_count(votes[: int(size)], terms.classes) for size in self.values]
        return [_spread(self.origin + votes[: int(size), 0]) for size in self.values]


def _count(shares: Floats, classes: Sequence[str]) -> Reason:
    votes = np.bincount(shares.argmax(axis=1), minlength=len(classes))
    leading = np.argsort(-votes, kind="stable")[:_LISTED]
    rows = [(classes[code], f"{votes[code]} of {len(shares)}") for code in leading if votes[code]]
    text = "Each tree votes for the class in its leaf."
    if (shares.max(axis=1) < 1).any():
        text = "The probabilities average the classes' shares in the trees' leaves."
    return Reason(text, ["class", "trees that favour it"], rows)


def _spread(predictions: Floats) -> Reason:
    head = ["among the trees", "prediction"]
    if len(predictions) == 1:
        return Reason("That is the prediction of the only tree.", head)
    names = ["highest", "upper quartile", "median", "lower quartile", "lowest"]
    places = np.quantile(predictions, [1, 0.75, 0.5, 0.25, 0])
    rows = [(name, number(place, 4)) for name, place in zip(names, places, strict=True)]
    return Reason(f"That is the mean of the predictions of {len(predictions)} trees.", head, rows)
