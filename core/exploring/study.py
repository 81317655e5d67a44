"""A user's data, split and loss; and the models' answers as an `Experiment` that the labs can draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.encoding import Encoding
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.model import Model
from learnlab.core.exploring.inputs import Inputs
from learnlab.core.exploring.outputs import Outputs
from learnlab.core.exploring.plane import Plane, as_dataset
from learnlab.core.learners.base import Path, Values
from learnlab.core.losses import Loss
from learnlab.core.splits import Scaling


@dataclass(frozen=True, eq=False)
class Answers(Path):
    """All that the models have predicted. A query's last column is the number of its row in X."""

    rows: Ints  # the training set's, and then the validation set's
    predictions: Array  # (steps, rows)
    maps: Array | None  # (steps, *grid.shape)
    remarks: Sequence[str]  # for each step, if its fit did not converge
    notes: Sequence[str] = ()  # on the whole path

    def predict(self, queries: Floats) -> Array:
        order = self.rows.argsort()
        return self.predictions[:, order[self.rows[order].searchsorted(queries[:, -1])]]

    def warnings(self) -> Sequence[str]:
        return self.remarks


@dataclass(frozen=True, eq=False)
class Problem:
    inputs: Inputs
    outputs: Outputs
    loss: Loss
    parts: tuple[Ints, Ints]  # row numbers of the training set and of the validation set
    shown: Sequence[int]  # the places of the inputs on the chart's axes; there may be none

    @cached_property
    def rows(self) -> Ints:
        return np.concatenate(self.parts)

    @cached_property
    def typical(self) -> Any:
        """The row that a slice passes through."""
        return self.inputs.typical(self.parts[0])

    @cached_property
    def study(self) -> "Study":
        """Still without a learner and its answers."""
        data = as_dataset(self.inputs, self.shown, self.outputs)
        classify = bool(self.outputs.classes)
        # y fills the axes for which there is no input.
        axes = (*data.columns, data.target)[: max(len(self.shown), 2 if classify else 1)]
        return Study(data, axes, self.loss, None if classify else data.target, rows=self.parts)

    @cached_property
    def plane(self) -> Plane | None:
        if not self.shown:
            return None
        return Plane(self.inputs, self.shown, self.study.grid, self.rows, self.study.target is None)

    def with_rows(self, rows: Ints) -> "Problem":
        """Only those of its rows."""
        training, validation = (part[np.isin(part, rows)] for part in self.parts)
        return replace(self, parts=(training, validation))


def examples(data: Dataset, variables: Sequence[str], y: Array, rows: Ints) -> Sample:
    """Unlike `Dataset.sample`, it keeps the rows with a blank."""
    text = tuple(place for place, name in enumerate(variables) if name in data.levels)
    return Sample(data.select(variables)[rows], y[rows], rows, text)


@dataclass(frozen=True)
class Study(Experiment):
    """Its `variables` are only the chart's axes: the models have seen every input."""

    rows: tuple[Ints, Ints] = field(kw_only=True)
    answers: Answers | None = None

    @cached_property
    def sample(self) -> Sample:
        rows = np.concatenate(self.rows)
        y = self.data.values[:, -1]
        seen = examples(self.data, self.variables, y if self.target else y.astype(int), rows)
        return replace(seen, X=np.column_stack([seen.X, rows]))

    @cached_property
    def parts(self) -> tuple[Sample, Sample]:
        size = len(self.rows[0])
        return self.sample.take(slice(size)), self.sample.take(slice(size, None))

    @property
    def stops(self) -> Values:
        return self.model.path.values

    @property
    def model(self) -> Model:
        assert self.answers is not None
        return Model(Encoding({}, Scaling.fit(self.sample.X, standardise=False)), self.answers)
