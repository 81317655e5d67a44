"""The one or two inputs that a chart shows, and a model's predictions across them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data import Dataset
from learnlab.core.data.describe import explained_share
from learnlab.core.data.grid import Grid
from learnlab.core.data.refining import Hints, refined
from learnlab.core.errors import InputError
from learnlab.core.exploring.inputs import Column, Inputs
from learnlab.core.exploring.outputs import Outputs
from learnlab.core.loops import chunks
from learnlab.core.reading.limits import MAX_LEVELS

Predict = Callable[[Mapping[int, Floats]], Array]  # from places on some inputs, to (steps, n)
_CANDIDATES = 200  # so many of the first columns compete for the axes
_NUMBERS_AT_A_TIME = 5_000_000  # bounds the memory of the queries on a wide table


def as_dataset(inputs: Inputs, places: Sequence[int], outputs: Outputs) -> Dataset:
    """Those inputs, and y."""
    columns = {inputs.names[place]: inputs.column(place) for place in places}
    target = outputs.name + " (output)" * (outputs.name in columns)
    names = tuple(map(_as_text, outputs.classes))
    columns[target] = Column(outputs.values.astype(float), names)
    return Dataset(
        "X",
        tuple(columns),
        np.column_stack([column.places for column in columns.values()]),
        classes=names,
        codes=outputs.values if names else None,
        target=target,
        levels={
            name: tuple(map(_as_text, each.levels)) for name, each in columns.items() if each.levels
        },
        dates=tuple(name for name, each in columns.items() if each.origin is not None),
    )


def _as_text(value: Any) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def chosen(inputs: Inputs, outputs: Outputs, wanted: Any) -> list[int]:
    """The places of the inputs to show. By default, the two that say most about y on their own."""
    if wanted is None:
        places = [p for p in range(min(inputs.width, _CANDIDATES)) if _fits_axis(inputs.column(p))]
        if len(places) <= 2:
            return places
        data = as_dataset(inputs, places, outputs)
        shares = explained_share(data, None if outputs.classes else data.target)[:-1]
        return sorted(places[i] for i in np.argsort(-shares, kind="stable")[:2])
    places = [inputs.place(each) for each in np.atleast_1d(np.array(wanted, dtype=object))]
    if len(places) > 2 or len(set(places)) != len(places):
        raise InputError(f"inputs must name one input or two different ones, not {wanted!r}.")
    for place in places:
        if not _fits_axis(inputs.column(place)):
            raise InputError(
                f"The input {inputs.names[place]!r} cannot be drawn. An axis needs numbers, dates "
                f"or at most {MAX_LEVELS} different texts."
            )
    return places


def _fits_axis(column: Column) -> bool:
    return len(column.levels) <= MAX_LEVELS and not np.isnan(column.places).all()


@dataclass(frozen=True, eq=False)
class Plane:
    inputs: Inputs
    shown: Sequence[int]  # the places of the inputs on the axes
    grid: Grid  # with one input, a map of classes has the true class on its second axis
    rows: Ints  # of the examples
    classify: bool
    within_range: bool = False  # its margins repeat the prediction at the edge of the examples

    @property
    def is_slice(self) -> bool:
        return len(self.shown) < self.inputs.width

    def without_margins(self) -> "Plane":
        return replace(self, within_range=True)

    def map(self, predict: Predict, at_examples: Array) -> Array:
        """Shape (steps, *grid.shape), given the (steps, rows) predictions at the examples."""
        axes = [self._axis(axis) for axis in range(len(self.shown))]

        def at(*cells: Ints) -> Array:
            """`cells` come in the order of an array's axes: up, then across."""
            places = [values[each] for values, each in zip(axes, cells[::-1], strict=True)]
            blocks = chunks(len(cells[0]), max(1000, _NUMBERS_AT_A_TIME // self.inputs.width))
            asked = ([each[block] for each in places] for block in blocks)
            return np.hstack([predict(dict(zip(self.shown, each, strict=True))) for each in asked])

        smooth = [not self.inputs.column(place).levels for place in self.shown]
        if self.classify and smooth == [True, True]:
            return refined(at, self.grid.cells, self._hints(at_examples))
        # All cells of a category's band are alike, so only the first one is asked.
        _, firsts, bands = zip(
            *(np.unique(values, return_index=True, return_inverse=True) for values in axes[::-1]),
            strict=True,
        )
        mesh = np.meshgrid(*firsts, indexing="ij")
        found = at(*(each.ravel() for each in mesh)).reshape(-1, *mesh[0].shape)
        maps = found[:, *np.ix_(*bands)]
        return maps if len(axes) == len(self.grid.shape) else maps[:, None].repeat(len(axes[0]), 1)

    def _axis(self, axis: int) -> Floats:
        column, centres = self.inputs.column(self.shown[axis]), self.grid.centres(axis)
        if column.levels:
            return np.floor(centres + 0.5)
        if self.within_range:
            seen = column.places[self.rows]
            return np.asarray(centres.clip(np.nanmin(seen), np.nanmax(seen)))
        return centres

    def _hints(self, at_examples: Array) -> Hints | None:
        if self.is_slice:  # the examples do not lie in it
            return None
        places = np.array([self.inputs.column(place).places[self.rows] for place in self.shown])
        drawn = ~np.isnan(places).any(axis=0)
        columns, rows = (
            self.grid.edges(axis)[1:-1].searchsorted(places[axis, drawn]) for axis in (0, 1)
        )
        return rows, columns, at_examples[:, drawn]
