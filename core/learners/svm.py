"""Support vector machines. A machine's score is f(x) = b + Σ wᵢ k(xᵢ, x), over its support vectors.

Numbers take one machine. Classes take one for each pair of classes, and the machines vote.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Learner, Option, Path, Setting, Training, Values
from learnlab.core.learners.explanation import Reason, Terms
from learnlab.core.learners.svm_solver import MAX_ITERATIONS, TUBE, Machines, solve
from learnlab.core.loops import chunks, each
from learnlab.core.losses import ClassLoss, CostMatrix, Loss
from learnlab.core.splits import Scaling
from learnlab.core.wording import number

KERNELS = {"rbf": "RBF (curved)", "linear": "Linear (straight)"}
_STOPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
_TIED = 1e-12  # a smaller score is 0 but for rounding
_LISTED = 5  # support vectors, by the probe


@dataclass(frozen=True)
class Svm(Learner):
    kernel: str = "rbf"
    C: float = 1  # under the linear kernel, the slider takes its place

    titles = ("SVM", "SVM")
    has_probabilities = False

    def __post_init__(self) -> None:
        if self.kernel not in list(KERNELS):
            raise InputError(f"The kernel must be 'rbf' or 'linear', not {self.kernel!r}.")
        _require_positive("C", self.C)

    @property
    def slider(self) -> Setting:
        if self.kernel == "linear":
            return Setting("C", "C", default=1, flexible="last", log=True)
        return Setting("gamma", "γ", default=0.5, flexible="last", log=True)

    def values(self, n_training: int) -> Values:
        return _STOPS if self.kernel == "linear" else (*_STOPS, 200, 500, 1000)

    def options(self, loss: Loss) -> Sequence[Option]:
        kernel = Option("kernel", "Kernel", KERNELS)
        price = Option("C", "Cost of errors C", {C: f"{C:g}" for C in (0.1, 1, 10, 100)})
        return [kernel] if self.kernel == "linear" else [kernel, price]

    def _settings(self, value: float) -> dict[str, Any]:
        _require_positive(self.slider.name, value)
        return {"kernel": self.kernel, "C": self.C} | {self.slider.key: value}

    def fit(self, training: Training, values: Values) -> Path:
        settings = [self._settings(value) for value in values]
        # Moving the origin changes no model, and keeps rounding small on unscaled inputs.
        origin = training.X.mean(axis=0)
        X, target = _bounded(training.X - origin), Scaling.fit(training.y[:, None].astype(float))
        y: Array
        if training.classify:
            present, y = np.unique(training.y, return_inverse=True)
            weights = _class_weights(training.loss, int(present[-1]) + 1)[present]
        else:
            present, y, weights = None, target(training.y), None
        steps = each(lambda setting: solve(X, y, weights, **setting), settings)
        kind = _LinearPath if self.kernel == "linear" else _RbfPath
        return kind(values, steps, X, training.y, origin, target, present, training.classes)

    def max_rows(self, job: Job) -> int:
        """Fitting grows with the square of the rows, and predicting with rows × queries."""
        rows = min(job.rows, 3000)
        while rows > 200 and self._seconds(job, rows, self.values(rows)) > 8:
            rows = (rows - 1) // 100 * 100
        return rows

    def seconds(self, job: Job, values: Values) -> float:
        return self._seconds(job, job.rows, values)

    def _seconds(self, job: Job, rows: int, values: Values) -> float:
        pairs = max(1, job.classes * (job.classes - 1) // 2)
        if self.kernel == "linear":
            fitting = sum(min(30 * C**0.7 + 10, 400) for C in values) * (1 + job.width / 15)
            predicting = len(values) * pairs * (5 + 0.1 * job.width)
        else:
            fitting = len(values) * (20 + 0.5 * job.width) * max(1, self.C) ** 0.4
            # A map, which only one or two inputs have, needs no kernel value for each cell.
            predicting = rows * (0.1 * job.width + len(values) * (3 + 0.06 * pairs))
        return float(1e-9 * (fitting * rows**2 + predicting * job.queries) + 2e-4 * len(values))

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn.compose import TransformedTargetRegressor
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC, SVR

        settings = self._settings(value)
        if isinstance(loss, CostMatrix):
            settings["class_weight"] = dict(enumerate(_class_weights(loss, 0).tolist()))
        if isinstance(loss, ClassLoss):
            return SVC(**settings)
        return TransformedTargetRegressor(SVR(**settings), transformer=StandardScaler())

    def use_of_loss(self, loss: Loss) -> str:
        if not isinstance(loss, ClassLoss):
            return (
                f"Fitted under absolute loss that ignores errors below {TUBE} standard deviations "
                "of the target, and scored under yours."
            )
        if not isinstance(loss, CostMatrix):
            return ""
        said = "An SVM has no probabilities, so each class is weighted by the cost of missing it."
        rough = " With more than two classes, these weights only approximate the cost matrix."
        return said + rough * (len(loss.costs) > 2)

    def differences(self, loss: Loss) -> str:
        return (
            "The solver stops close to the best fit, not exactly on it, so rounding can change a "
            f"prediction slightly. LearnLab also stops it after {MAX_ITERATIONS:,} iterations."
        )

    def remedies(self, width: int) -> list[str]:
        return ["lower C"] if self.kernel == "rbf" and self.C > 1 else []


def _require_positive(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 < value <= 1e12):
        raise InputError(f"{name} must be a number above 0 and at most 1e12, not {value!r}.")


def _class_weights(loss: Loss, classes: int) -> Floats:
    """In proportion to the mean cost of missing each class. They average 1, so that the costs'
    unit does not act as C does. The solver needs them above 0."""
    if not isinstance(loss, CostMatrix):
        return np.ones(classes)
    missing: Floats = np.sum(loss.costs, axis=0)
    return np.maximum(missing / missing.mean(), 1e-6) if missing.any() else missing + 1


def _bounded(X: Floats) -> Floats:
    """The solver keeps products of inputs in single precision, which ends near 1e38."""
    return np.asarray(np.clip(X, -1e15, 1e15))


@dataclass(frozen=True, eq=False)
class _SvmPath(Path):
    steps: list[Machines]
    X: Floats  # the training inputs, less `origin`
    y: Array
    origin: Floats
    target: Scaling  # of numbers
    present: Ints | None  # the classes in `y`; None in regression
    classes: int

    def _kernel(self, step: int, query: Floats) -> Floats:
        """k(xᵢ, query) for each support vector."""
        raise NotImplementedError

    def _scores_by_step(self, queries: Floats) -> Iterator[Floats]:
        """For each step, f of shape (machines, n)."""
        raise NotImplementedError

    def _scores_on_grid(self, step: int, across: Floats, up: Floats) -> Iterator[Floats]:
        """For each machine, f of shape (len(up), len(across))."""
        raise NotImplementedError

    def _pairs(self) -> list[tuple[int, int]]:
        assert self.present is not None
        return list(combinations(range(len(self.present)), 2))

    def _votes(self, scores: Iterable[Floats], shape: tuple[int, ...]) -> Array:
        """Shape (classes present, *shape). A positive score is a vote for the pair's first."""
        assert self.present is not None
        votes = np.zeros((len(self.present), *shape), np.min_scalar_type(len(self.present)))
        for (first, second), score in zip(self._pairs(), scores, strict=True):
            wins = score > _TIED
            votes[first] += wins
            votes[second] += ~wins
        return votes

    def _decide(self, scores: Iterable[Floats], shape: tuple[int, ...]) -> Array:
        if self.present is None:
            return np.asarray(self.target.centre + self.target.spread * next(iter(scores)))
        # Among equal votes the lowest code wins. This loop is much quicker than `argmax`.
        votes, codes = self._votes(scores, shape), self.present
        most, winner = votes[0], np.full(shape, codes[0], np.min_scalar_type(codes[-1]))
        for code, count in zip(codes[1:].astype(winner.dtype), votes[1:], strict=True):
            winner, most = np.maximum(winner, code * (count > most)), np.maximum(most, count)
        return winner

    def _in_blocks(self, answer: Any, queries: Floats) -> Array:
        def block(part: slice) -> Array:
            asked = _bounded(queries[part] - self.origin)
            return np.array([answer(f, (len(asked),)) for f in self._scores_by_step(asked)])

        blocks = chunks(len(queries), 400_000 // len(self.X)) or [slice(0)]
        return np.concatenate(each(block, blocks), axis=1)

    def predict(self, queries: Floats) -> Array:
        return self._in_blocks(self._decide, queries)

    def scores(self, queries: Floats) -> Floats | None:
        return None if self.present is None else self._in_blocks(self._favour, queries)

    def _favour(self, scores: Floats, shape: tuple[int, ...]) -> Floats:
        """As scikit-learn's `decision_function`: ±f for two classes. For more, the votes, plus
        the summed scores squeezed into (−⅓, ⅓). An absent class lies below all others."""
        assert self.present is not None
        total = np.zeros((len(self.present), *shape))
        for (first, second), score in zip(self._pairs(), scores, strict=True):
            total[first] += score
            total[second] -= score
        if len(self.present) != 2:
            total = self._votes(scores, shape) + total / (3 * (np.abs(total) + 1))
        every = np.tile(total.min(axis=0) - 1, (max(self.classes, self.present[-1] + 1), 1))
        every[self.present] = total
        return every.T

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        if len(grid.shape) == 1:
            return super().map(grid, scaling)
        across, up = _bounded(
            scaling(np.column_stack([grid.centres(0), grid.centres(1)])) - self.origin
        ).T

        def at(step: int) -> Array:
            return self._decide(self._scores_on_grid(step, across, up), grid.shape)

        return np.array(each(at, range(len(self.steps))))

    def warnings(self) -> Sequence[str]:
        stopped = (
            "The SVM's solver stopped before it converged, so this is not the best fit. "
            "Lower C, or standardise the inputs."
        )
        return ["" if step.converged else stopped for step in self.steps]

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        asked = _bounded(query - self.origin)
        scores = self._scores_by_step(asked[None])
        return [self._reason(step, asked, f, terms) for step, f in enumerate(scores)]

    def _reason(self, step: int, query: Floats, scores: Floats, terms: Terms) -> Reason:
        machines = self.steps[step]
        head = ("Support vector", "Weight", "Kernel", "Pull")
        if not len(machines.support):
            return Reason("There are no support vectors: one constant fits every example.", head)
        if self.present is None:
            machine, unit = 0, float(self.target.spread[0])
            start = float(self.target.centre[0]) + unit * machines.intercepts[0]
            said = "The prediction is"
        else:
            machine, unit, said = self._closest_contest(scores, terms)
            start = unit * machines.intercepts[machine]
        weights, kernel = unit * machines.weights()[machine], self._kernel(step, query)
        pulls, used = weights * kernel, np.flatnonzero(weights)
        strongest = used[np.argsort(-np.abs(pulls[used]), kind="stable")[:_LISTED]]
        examples = machines.support[strongest]
        names = [
            f"target {number(y)}" if self.present is None else terms.classes[y]
            for y in self.y[examples]
        ]
        rows = [
            (name, number(weights[i]), number(round(kernel[i], 4)), number(pulls[i]))
            for name, i in zip(names, strongest, strict=True)
        ]
        text = (
            f"{said} a constant, {number(start)}, plus the pulls (weight × kernel) of {len(used)} "
            f"support vectors, which add up to {number(pulls.sum())}. These pull the most."
        )
        return Reason(text, head, rows, examples)

    def _closest_contest(self, scores: Floats, terms: Terms) -> tuple[int, float, str]:
        """The machine in which the predicted class wins most narrowly, the sign that makes its
        score positive, and the start of a sentence."""
        assert self.present is not None
        winner, pairs = int(self._votes(scores, (1,)).argmax()), self._pairs()
        won = [m for m, pair in enumerate(pairs) if pair[int(scores[m, 0] <= _TIED)] == winner]
        machine = min(won, key=lambda m: abs(scores[m, 0]))
        first, second = pairs[machine]
        name, rival = (terms.classes[self.present[c]] for c in (winner, first + second - winner))
        score = number(abs(scores[machine, 0]))
        if len(pairs) == 1:
            said = f"The score for {name} against {rival} is {score}:"
        else:
            said = (
                f"{name} wins {len(won)} of its {len(self.present) - 1} contests. Its narrowest "
                f"win, against {rival}, has the score {score}:"
            )
        return machine, 1 if winner == first else -1, said


class _RbfPath(_SvmPath):
    """k(u, v) = exp(−γ‖u − v‖²)."""

    def _bell(self, step: int, squares: Floats) -> Floats:
        """Overwrites the squared distances. Values near underflow are very slow to compute with,
        so the exponent stops at −300."""
        squares *= -self.values[step]
        return np.exp(np.maximum(squares, -300, out=squares), out=squares)

    def _kernel(self, step: int, query: Floats) -> Floats:
        return self._bell(step, ((self.X[self.steps[step].support] - query) ** 2).sum(axis=1))

    def _scores_by_step(self, queries: Floats) -> Iterator[Floats]:
        from scipy.spatial.distance import cdist

        squares = cdist(self.X, queries, "sqeuclidean")
        for step, machines in enumerate(self.steps):
            kernel = self._bell(step, squares[machines.support])
            yield machines.weights() @ kernel + machines.intercepts[:, None]

    def _scores_on_grid(self, step: int, across: Floats, up: Floats) -> Iterator[Floats]:
        """The kernel is a product of one factor for each axis, so a map is one matrix product."""
        machines = self.steps[step]
        vectors = self.X[machines.support]
        along_x = self._bell(step, (vectors[:, :1] - across) ** 2)
        along_y = self._bell(step, (vectors[:, 1:] - up) ** 2)
        for weights, intercept in zip(machines.weights(), machines.intercepts, strict=True):
            used = np.flatnonzero(weights)
            yield (along_y[used].T * weights[used]) @ along_x[used] + intercept


class _LinearPath(_SvmPath):
    """k(u, v) = u·v, so the support vectors add up to one slope for each input."""

    def _slopes(self, step: int) -> Floats:
        return self.steps[step].weights() @ self.X[self.steps[step].support]

    def _kernel(self, step: int, query: Floats) -> Floats:
        return np.asarray(self.X[self.steps[step].support] @ query)

    def _scores_by_step(self, queries: Floats) -> Iterator[Floats]:
        for step, machines in enumerate(self.steps):
            yield self._slopes(step) @ queries.T + machines.intercepts[:, None]

    def _scores_on_grid(self, step: int, across: Floats, up: Floats) -> Iterator[Floats]:
        for slopes, intercept in zip(self._slopes(step), self.steps[step].intercepts, strict=True):
            yield slopes[0] * across + (slopes[1] * up + intercept)[:, None]
