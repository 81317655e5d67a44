"""A learner's path behind the encoding of its inputs, so that it answers in the original units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data import Sample
from learnlab.core.data.encoding import Encoding, filled_dimensions
from learnlab.core.data.grid import Grid
from learnlab.core.data.refining import refined
from learnlab.core.learners.base import Learner, Path, Training, Values
from learnlab.core.loops import chunks, each
from learnlab.core.losses import Loss

_ENCODED_AT_A_TIME = 5_000_000  # cells; bounds the memory that one-hot queries take
_STRIDE = 3


@dataclass(frozen=True, eq=False)
class Model:
    encode: Encoding
    path: Path

    def predict(self, queries: Floats) -> Array:
        """Shape (steps, n_queries)."""
        if not self.encode.indicated:
            return self.path.predict(self.encode(queries))
        # Text values repeat, so each distinct query is asked once.
        distinct, inverse = np.unique(queries, axis=0, return_inverse=True)
        blocks = chunks(len(distinct), _ENCODED_AT_A_TIME // len(self.encode.scaling.centre))
        answers = each(lambda block: self.path.predict(self.encode(distinct[block])), blocks)
        return np.hstack(answers).take(inverse.ravel(), axis=1)

    def warnings(self) -> Sequence[str]:
        return self.path.warnings()

    def map(self, grid: Grid) -> Array:
        """Shape (steps, cells) for one variable, or (steps, cells, cells) for two."""
        if not self.encode.indicated:
            return self.path.map(grid, self.encode.scaling)
        return self._at_cells(grid.points()).reshape(-1, *grid.shape)

    def draft_map(self, grid: Grid) -> Array:
        """A `map` of classes from a tenth of the predictions. It can miss a small island."""
        across, up = grid.centres(0), grid.centres(1)

        def predict(rows: Ints, columns: Ints) -> Array:
            return self._at_cells(np.column_stack([across[columns], up[rows]]))

        return refined(predict, grid.cells)

    def _at_cells(self, centres: Floats) -> Array:
        text = list(self.encode.indicated)
        centres[:, text] = np.floor(centres[:, text] + 0.5)  # each cell's band
        return self.predict(centres)

    def confidence(self, grid: Grid, maps: Array) -> Floats:
        """Like `maps`: the probability of the class that each cell predicts. It is computed on
        every third cell along each axis, which is enough for a shade."""
        inner = np.arange(1, grid.cells, _STRIDE)
        queries = grid.points().reshape(*grid.shape, 2)[np.ix_(inner, inner)].reshape(-1, 2)
        predicted = maps[:, inner][:, :, inner].reshape(len(maps), -1, 1).astype(np.intp)

        def of_block(block: slice) -> Floats:
            scores = self.path.scores(self.encode(queries[block]))
            assert scores is not None
            return np.take_along_axis(scores, predicted[:, block], axis=2)[..., 0]

        coarse = np.hstack(each(of_block, chunks(len(queries), 2000)), dtype=np.float32)
        nearest = np.minimum(np.arange(grid.cells) // _STRIDE, len(inner) - 1)
        return np.asarray(coarse.reshape(-1, len(inner), len(inner))[:, nearest][:, :, nearest])


@dataclass(frozen=True)
class Recipe:
    """All that decides a model but its training set."""

    learner: Learner
    values: Values
    loss: Loss
    classes: int = 0  # counting those that a training set may lack; 0 in regression
    standardise: bool = True

    def fit(self, training: Sample) -> Model:
        """The encoding and scaling are part of the model, so they too see only `training`."""
        encode, dimensions = Encoding.fit(training, self.standardise), filled_dimensions(training)
        encoded = Training(encode(training.X), training.y, self.loss, dimensions, self.classes)
        return Model(encode, self.learner.fit(encoded, self.values))
