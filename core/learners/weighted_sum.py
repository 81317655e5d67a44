"""The fitted path of the linear and the polynomial learner: scores that are weighted sums of terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from scipy.special import expit

from learnlab.core.arrays import Floats
from learnlab.core.learners.base import Training, Values
from learnlab.core.learners.explanation import Reason, Terms
from learnlab.core.learners.penalised import Weights
from learnlab.core.learners.scored import ScoredPath
from learnlab.core.splits import Scaling
from learnlab.core.wording import number

_LISTED = 4  # terms in the probe's table
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def count_terms(width: int, degree: int) -> int:
    return comb(width + degree, degree) - 1


def products(width: int, degree: int) -> list[tuple[int, ...]]:
    """The inputs that each term multiplies, lowest degree first: (0,), (1,), (0, 0), (0, 1), ..."""
    inputs = range(width)
    return [p for size in range(degree) for p in combinations_with_replacement(inputs, size + 1)]


def expand(X: Floats, degree: int) -> Floats:
    """Shape (n, terms), in the order of `products`."""
    if degree == 1:
        return X
    place = {product: i for i, product in enumerate(products(X.shape[1], degree))}
    rows = np.empty((len(place), len(X)))
    rows[: X.shape[1]] = X.T
    for product, i in list(place.items())[X.shape[1] :]:
        np.multiply(rows[place[product[:-1]]], rows[product[-1]], out=rows[i])
    return rows.T


@dataclass(frozen=True, eq=False)
class WeightedSum(ScoredPath):
    weights: Weights
    degrees: Sequence[int]  # of each step
    scaling: Scaling  # of the inputs, before they are multiplied
    farthest: float  # scaled inputs are cut off here, so that nothing overflows

    @classmethod
    def of(
        cls,
        training: Training,
        values: Values,
        weights: Weights,
        degrees: Sequence[int],
        scaling: Scaling,
        farthest: float,
    ) -> "WeightedSum":
        present = np.unique(training.y) if training.classify else np.zeros(1, int)
        classes = max(training.classes, int(present[-1]) + 1) if training.classify else 0
        return cls(values, training.loss, present, classes, weights, degrees, scaling, farthest)

    @property
    def cells_per_query(self) -> int:
        return self.weights.intercepts.size + len(self.weights.centre) // 2

    def warnings(self) -> Sequence[str]:
        return self.weights.warnings

    def raw_scores(self, queries: Floats) -> Floats:
        slopes = self.weights.slopes
        sums = slopes.reshape(-1, slopes.shape[2]) @ self._centred_terms(queries).T
        sums += self.weights.intercepts.reshape(-1, 1)
        return sums.reshape(*slopes.shape[:2], -1)

    def factors(self, x: Floats, y: Floats) -> Iterator[tuple[Floats, Floats]]:
        """A polynomial in two inputs is (powers of y) @ (table of weights) @ (powers of x)."""
        weights, size = self.weights, max(self.degrees) + 1
        across, up = (
            np.vander(axis, size, increasing=True)
            for axis in self._scaled(np.column_stack([x, y])).T
        )
        of_x, of_y = np.array([(p.count(0), p.count(1)) for p in products(2, size - 1)]).T
        table = np.zeros((*weights.intercepts.shape, size, size))
        table[..., of_y, of_x] = weights.slopes
        table[..., 0, 0] = weights.intercepts - weights.slopes @ weights.centre
        for step, degree in enumerate(self.degrees):
            used = slice(degree + 1)
            yield up[:, used] @ table[:, step, used, used], across[:, used].T.copy()

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        if self.classes and len(self.present) == 1:
            return [Reason("The training set has only one class.")] * len(self.values)
        names = [_name(product, terms) for product in products(len(query), max(self.degrees))]
        values = expand(self._scaled(query[None]), max(self.degrees))[0]
        raw = self.raw_scores(query[None])[..., 0]
        is_scaled = any((each.spread != 1).any() for each in (self.scaling, terms.scaling))
        head = "Term", "Scaled" if is_scaled else "Value", "Weight", "Adds"
        reasons = []
        for step, degree in enumerate(self.degrees):
            scores, slopes = (
                raw[:, step],
                self.weights.slopes[:, step, : count_terms(len(query), degree)],
            )
            if not self.classes:
                total, weights = scores[0], slopes[0]
                text = "That is the sum of each term times its weight."
            else:
                # Only differences between scores matter, so the two leading classes are compared.
                first, second = (
                    (1, 0) if len(scores) == 2 else np.argsort(-scores, kind="stable")[:2]
                )
                total, weights = scores[first] - scores[second], slopes[first] - slopes[second]
                one, other = (terms.classes[self.present[place]] for place in (first, second))
                share = (
                    "the probability" if len(scores) == 2 else "the probability between these two"
                )
                text = (
                    f"The score for {one} against {other} is {number(total)}. "
                    f"Its sigmoid is {share}, {expit(total):.1%}."
                )
            if unused := np.count_nonzero(weights == 0):
                text += f" Weights that are exactly 0: {unused:,} of {len(weights):,}."
            rows = _table(names, values[: len(weights)], weights, total)
            reasons.append(Reason(text, head, rows))
        return reasons

    def _scaled(self, queries: Floats) -> Floats:
        return np.clip(self.scaling(queries), -self.farthest, self.farthest)

    def _centred_terms(self, queries: Floats) -> Floats:
        terms = expand(self._scaled(queries), max(self.degrees))
        terms -= self.weights.centre
        return terms


def _name(product: tuple[int, ...], terms: Terms) -> str:
    factors = []
    for column, power in Counter(product).items():
        name = terms.columns[column].name
        name = f"({name})" if " " in name and len(product) > 1 else name
        factors.append(name + (str(power).translate(_RAISED) if power > 1 else ""))
    return " × ".join(factors)


def _table(names: list[str], values: Floats, weights: Floats, total: float) -> list[list[str]]:
    """The terms that add most, in their own order; then the rest, and the intercept."""
    adds = values * weights
    order = np.argsort(-np.abs(adds), kind="stable")
    listed, rest = np.split(order, [_LISTED if len(order) > _LISTED + 1 else len(order)])
    rows = [[names[i], *map(number, (values[i], weights[i], adds[i]))] for i in sorted(listed)]
    if len(rest):
        rows.append([f"{len(rest):,} other terms", "", "", number(adds[rest].sum())])
    return [*rows, ["intercept", "", "", number(total - adds.sum())]]
