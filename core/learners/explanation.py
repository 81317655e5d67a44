"""Why a model predicts what it does at one point, as plain data that any figure can show."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Floats, Ints
from learnlab.core.splits import Scaling
from learnlab.core.wording import number


@dataclass(frozen=True, eq=False)
class Column:
    """One encoded input."""

    variable: str
    level: str | None = None  # the text value that it indicates
    is_date: bool = False

    @property
    def name(self) -> str:
        return self.variable if self.level is None else f"{self.variable} is {self.level}"


@dataclass(frozen=True, eq=False)
class Terms:
    """The names and original units of what a learner sees only as numbers."""

    columns: Sequence[Column]
    scaling: Scaling
    classes: Sequence[str]  # empty in regression

    def condition(self, column: int, threshold: float, above: bool) -> str:
        """Such as "alcohol > 12.8" or "region is not north", from an encoded `threshold`."""
        named = self.columns[column]
        if named.level is not None:
            return f"{named.variable} is {'' if above else 'not '}{named.level}"
        value = self.scaling.centre[column] + self.scaling.spread[column] * threshold
        if abs(value) < 1e-6 * abs(self.scaling.centre[column]):
            value = 0  # all that is left of it is the rounding of the scaling
        text = str(np.datetime64(int(value // 1), "D")) if named.is_date else number(value, 4)
        return f"{named.variable} {'>' if above else '≤'} {text}"


@dataclass(frozen=True, eq=False)
class Outline:
    """A line on the map, such as a leaf's box or a class's ellipse. It is drawn only where the
    inputs are the chart's own axes."""

    points: Floats  # (m, d) in encoded units. NaN breaks the line; ±inf is the chart's edge.
    code: int | None = None  # of the class whose colour it takes


@dataclass(frozen=True, eq=False)
class Reason:
    """For one step. The probe itself adds the prediction and the classes' probabilities."""

    text: str  # one or two short sentences
    head: Sequence[str] = ()  # of a small table, the same at every step; at most four columns
    rows: Sequence[Sequence[str]] = ()  # at most about ten
    examples: Ints | None = None  # training rows to ring, such as the support vectors that pull
    outlines: Sequence[Outline] = ()
