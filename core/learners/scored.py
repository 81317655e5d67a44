"""Paths whose class probabilities are the softmax of one smooth score for each class."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.learners.base import Path, cheapest_class, highest_class
from learnlab.core.loops import chunks, each
from learnlab.core.losses import Loss, ZeroOne
from learnlab.core.splits import Scaling

_TIE = 1e-9  # scores this close differ only by rounding, which must not choose the class
_CELLS_AT_A_TIME = 400_000


@dataclass(frozen=True, eq=False)
class ScoredPath(Path):
    """In regression there is one score, which is the prediction."""

    loss: Loss
    present: Ints  # the codes of the training set's classes; only they have scores
    classes: int  # 0 in regression

    @abstractmethod
    def raw_scores(self, queries: Floats) -> Floats:
        """Shape (scores, steps, n)."""

    @abstractmethod
    def factors(self, x: Floats, y: Floats) -> Iterator[tuple[Floats, Floats]]:
        """For each step, two arrays whose matrix product is the classes' scores on the plane of
        two inputs, with shape (scores, len(y), len(x))."""

    @property
    @abstractmethod
    def cells_per_query(self) -> int:
        """Roughly, how many numbers `raw_scores` holds at once for each query."""

    def predict(self, queries: Floats) -> Array:
        predicted = np.empty((len(self.values), len(queries)), np.uint8 if self.classes else float)

        def fill(block: slice) -> None:
            raw = self.raw_scores(queries[block])
            predicted[:, block] = self._decide(raw) if self.classes else raw[0]

        each(fill, chunks(len(queries), _CELLS_AT_A_TIME // self.cells_per_query))
        return predicted

    def scores(self, queries: Floats) -> Floats | None:
        if not self.classes:
            return None
        found = np.empty((len(self.values), len(queries), self.classes))
        for block in chunks(len(queries), _CELLS_AT_A_TIME // self.cells_per_query):
            found[:, block] = self.probabilities(self.raw_scores(queries[block]))
        return found

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        if not self.classes or len(grid.shape) == 1:
            return super().map(grid, scaling)
        x, y = scaling(np.column_stack([grid.centres(0), grid.centres(1)])).T
        maps = np.empty((len(self.values), *grid.shape), np.uint8)
        # A band of rows at a time, so that the scores stay in the processor's cache.
        bands = chunks(grid.cells, 60_000 // (grid.cells * len(self.present)))
        for step, (left, right) in enumerate(self.factors(x, y)):
            for band in bands:
                maps[step, band] = self._decide(left[:, band] @ right)
        return maps

    def probabilities(self, raw: Floats) -> Floats:
        """The first axis of `raw` becomes the last, and gains the absent classes."""
        odds = np.exp(raw - raw.max(axis=0))
        found = np.zeros((self.classes, *raw.shape[1:]))
        found[self.present] = odds / odds.sum(axis=0)
        return np.moveaxis(found, 0, -1)

    def _decide(self, raw: Floats) -> Array:
        if not isinstance(self.loss, ZeroOne):
            return cheapest_class(self.probabilities(raw), self.loss)
        return highest_class(raw, self.present, _TIE)  # it has the highest probability
