"""What fitted support vector machines predict, at points and on a map, and why."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.learners.base import Path, highest_class
from learnlab.core.learners.explanation import Reason, Terms
from learnlab.core.learners.svm_solver import Machines
from learnlab.core.loops import chunks, each
from learnlab.core.splits import Scaling
from learnlab.core.wording import number

STOPPED = "The SVM's solver stopped before it converged, so this is not the best fit."
_TIED = 1e-12  # a smaller score is 0 but for rounding
_LISTED = 5  # support vectors, by the probe


def bounded(X: Floats) -> Floats:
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

    @abstractmethod
    def _kernel(self, step: int, query: Floats) -> Floats:
        """k(xᵢ, query) for each support vector."""

    @abstractmethod
    def _scores_by_step(self, queries: Floats) -> Iterator[Floats]:
        """For each step, f of shape (machines, n)."""

    @abstractmethod
    def _scores_on_grid(self, step: int, across: Floats, up: Floats) -> Iterator[Floats]:
        """For each machine, f of shape (len(up), len(across))."""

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
        return highest_class(self._votes(scores, shape), self.present)

    def _in_blocks(
        self, answer: Callable[[Floats, tuple[int, ...]], Array], queries: Floats
    ) -> Array:
        def block(part: slice) -> Array:
            asked = bounded(queries[part] - self.origin)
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
        across, up = bounded(
            scaling(np.column_stack([grid.centres(0), grid.centres(1)])) - self.origin
        ).T

        def at(step: int) -> Array:
            return self._decide(self._scores_on_grid(step, across, up), grid.shape)

        return np.array(each(at, range(len(self.steps))))

    def warnings(self) -> Sequence[str]:
        stopped = f"{STOPPED} Lower C, or standardise the inputs."
        return ["" if step.converged else stopped for step in self.steps]

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        asked = bounded(query - self.origin)
        scores = self._scores_by_step(asked[None])
        return [self._reason(step, asked, f, terms) for step, f in enumerate(scores)]

    def _reason(self, step: int, query: Floats, scores: Floats, terms: Terms) -> Reason:
        machines = self.steps[step]
        head = ("Target" if self.present is None else "Class", "Weight", "Kernel", "Pull")
        if not len(machines.support):
            return Reason("There are no support vectors: one constant fits every example.", head)
        if self.present is None:
            machine, unit = 0, float(self.target.spread[0])
            start = float(self.target.centre[0]) + unit * machines.intercepts[0]
            said = "That is"
        else:
            machine, unit, said = self._closest_contest(scores, terms)
            start = unit * machines.intercepts[machine]
        weights, kernel = unit * machines.weights()[machine], self._kernel(step, query)
        pulls, used = weights * kernel, np.flatnonzero(weights)
        strongest = used[np.argsort(-np.abs(pulls[used]), kind="stable")[:_LISTED]]
        examples = machines.support[strongest]
        names = [number(y) if self.present is None else terms.classes[y] for y in self.y[examples]]
        rows = [
            (name, number(weights[i]), number(kernel[i]), number(pulls[i]))
            for name, i in zip(names, strongest, strict=True)
        ]
        text = (
            f"{said} a constant, {number(start)}, plus the pulls (weight × kernel) of {len(used)} "
            "support vectors. These pull the most."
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
        closest = ", its closest rival," if len(pairs) > 1 else ""
        said = f"The score for {name} against {rival}{closest} is {score}:"
        return machine, 1 if winner == first else -1, said


class RbfPath(_SvmPath):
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


class LinearPath(_SvmPath):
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
