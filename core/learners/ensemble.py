"""What a forest and boosting share: each model on the path is a running sum of trees."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.data.grid import Grid
from learnlab.core.learners.base import Path, cheapest_class
from learnlab.core.learners.nodes import Canvas, Nodes
from learnlab.core.loops import chunks, each
from learnlab.core.losses import ClassLoss, Loss
from learnlab.core.losses.running import total
from learnlab.core.splits import Scaling

_AMOUNTS_AT_A_TIME = 3_000_000  # bounds the memory that predictions take


@dataclass(frozen=True, eq=False)
class Ensemble(Path):
    """Each of `values` is a number of rounds. A round adds to every one of the sums, either with
    one tree whose leaves hold them all, or with one tree for each.

    Maps and predictions add in the same order, so they agree exactly, also on tied votes.
    """

    loss: Loss
    nodes: Nodes
    amounts: Floats  # (nodes, sums per tree): what each leaf adds
    trees_per_round: int

    @abstractmethod
    def outputs(self, sums: Floats, rounds: int) -> Floats:
        """From sums of shape (n, sums) to probabilities (n, C), or to numbers (n, 1)."""

    def added(self, queries: Floats) -> Floats:
        """Shape (rounds, n, sums): what each round adds."""
        rounds = int(max(self.values))
        leaves = self.nodes.leaves(queries, rounds * self.trees_per_round)
        by_query = leaves.reshape(rounds, self.trees_per_round, -1).transpose(0, 2, 1)
        return self.amounts.take(by_query, axis=0).reshape(rounds, len(queries), self._width)

    def alone(self, number: int) -> Self:
        """The model that has only this round, counted from 1."""
        nodes, own = self.nodes.part((number - 1) * self.trees_per_round, self.trees_per_round)
        return replace(self, values=[1], nodes=nodes, amounts=self.amounts[own])

    def predict(self, queries: Floats) -> Array:
        return np.hstack(
            each(lambda part: self.decide(self._at_points(part)), self._parts(queries))
        )

    def scores(self, queries: Floats) -> Floats | None:
        if not isinstance(self.loss, ClassLoss):
            return None
        return np.hstack(each(self._at_points, self._parts(queries)))

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        return self.paint(grid, scaling, lambda *sofar: self.decide(self.outputs(*sofar)))

    def paint(self, grid: Grid, scaling: Scaling, read: Callable[[Floats, int], Array]) -> Array:
        """As `map`, of whatever one number `read` makes of a cell's sums and the rounds so far."""
        canvas = Canvas(self.nodes, grid, scaling)
        leaves = np.flatnonzero(self.nodes.is_leaf & canvas.shows)
        which, column = np.nonzero(self.amounts[leaves])
        leaves = leaves[which]
        trees = np.searchsorted(self.nodes.roots, leaves, side="right") - 1
        rounds, place = np.divmod(trees, self.trees_per_round)
        sums, stops = np.zeros((self._width, *canvas.shape)), sorted(set(map(int, self.values)))
        ends = np.searchsorted(rounds, [0, *stops])

        def paint_up_to(step: int) -> Array:
            new = slice(ends[step], ends[step + 1])
            planes = (place[new] + column[new]).tolist()
            amounts = self.amounts[leaves[new], column[new]].tolist()
            boxes = canvas.rectangles(leaves[new])
            for plane, box, amount in zip(planes, boxes, amounts, strict=True):
                cells = sums[plane][box]
                cells += amount
            return read(sums.reshape(self._width, -1).T, stops[step]).reshape(canvas.shape)

        painted = np.array(each(paint_up_to, range(len(stops))))
        return canvas.on_grid(painted[np.searchsorted(stops, self.values)])

    @property
    def _width(self) -> int:
        return int(self.trees_per_round * self.amounts.shape[1])

    def _parts(self, queries: Floats) -> list[Floats]:
        size = _AMOUNTS_AT_A_TIME // (int(max(self.values)) * self._width)
        return [queries[part] for part in chunks(len(queries), size)] or [queries]

    def _at_points(self, queries: Floats) -> Floats:
        """Shape (steps, n, C or 1)."""
        sums = total(self.added(queries))
        return np.array(
            [self.outputs(sums[rounds - 1], rounds) for rounds in map(int, self.values)]
        )

    def decide(self, outputs: Floats) -> Array:
        """From `outputs` to predictions."""
        if isinstance(self.loss, ClassLoss):
            return cheapest_class(outputs, self.loss)
        return outputs[..., 0]
