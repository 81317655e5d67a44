"""A data set, and the examples that one choice of variables takes from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data.distributions import Distribution
from learnlab.core.data.grid import padded_range
from learnlab.core.errors import InputError

MIN_ROWS = 2


@dataclass(frozen=True, eq=False)
class Sample:
    """Examples without blanks: inputs X of shape (n, d), and outputs y of shape (n,)."""

    X: Floats
    y: Array
    rows: Ints  # each example's row in its data set
    text: tuple[int, ...] = ()  # the columns of X that hold codes of text values

    def __len__(self) -> int:
        return len(self.y)

    def take(self, positions: Array | slice) -> "Sample":
        return replace(self, X=self.X[positions], y=self.y[positions], rows=self.rows[positions])

    def shuffled(self, seed: int = 0) -> "Sample":
        return self.take(np.random.default_rng(seed).permutation(len(self)))


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Variables (NaN where blank) and, optionally, a column of classes (-1 where blank).

    A text variable holds each value's position in its `levels`, and a date holds days since 1970.
    """

    title: str
    columns: tuple[str, ...]
    values: Floats
    label: str = ""
    classes: tuple[str, ...] = ()
    codes: Ints | None = None
    pair: tuple[str, ...] = ()  # the variables that a map opens on
    input: str = ""  # the variable and the target that regression opens on
    target: str = ""
    units: Mapping[str, str] = field(default_factory=dict)
    story: str = ""
    source: str = ""
    licence: str = ""
    recipe: str = ""  # Python that sets `data` to this set, its own imports first
    truth: Distribution | None = None  # known only for synthetic data
    ids: Ints | None = None  # lasting numbers for drawn points, which keep them in their part
    frame: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # a drawing's axes
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of each text variable
    dates: tuple[str, ...] = ()  # the variables that are dates

    @cached_property
    def fingerprint(self) -> str:
        """Equal only for data sets with equal contents."""
        names = (
            self.title,
            self.columns,
            self.label,
            self.classes,
            self.units,
            self.truth,
            self.frame,
            self.levels,
            self.dates,
        )
        digest = blake2b(repr(names).encode(), digest_size=16)
        for array in (*self.blocks(), self.codes, self.ids):
            digest.update(b"-" if array is None else np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def blocks(self) -> list[Floats]:
        """The values, a few rows at a time, for work that would otherwise copy them all."""
        return np.array_split(self.values, 1 + self.values.nbytes // 2**20)

    def __repr__(self) -> str:
        return f"Dataset({self.title!r}, {self.fingerprint})"

    def __len__(self) -> int:
        return len(self.values)

    @property
    def numeric(self) -> tuple[str, ...]:
        """The variables that regression can predict: neither text nor dates."""
        return tuple(
            name for name in self.columns if name not in self.levels and name not in self.dates
        )

    def one_against_the_rest(self, column: str, level: str) -> "Dataset":
        """With a text variable reduced to whether it equals `level`, which fits on one axis."""
        place, values = self.columns.index(column), self.values.copy()
        known = ~np.isnan(values[:, place])
        values[known, place] = values[known, place] == self.levels[column].index(level)
        return replace(self, values=values, levels={**self.levels, column: (f"not {level}", level)})

    def axis_name(self, column: str) -> str:
        return f"{column} ({self.units[column]})" if column in self.units else column

    def span(self, column: str, values: Floats) -> tuple[float, float]:
        """The axis on which to show these values of a column."""
        if column in self.levels:
            return -0.5, len(self.levels[column]) - 0.5
        return self.frame.get(column) or padded_range(values)

    def select(self, columns: Sequence[str]) -> Floats:
        position = {name: i for i, name in enumerate(self.columns)}
        if missing := [name for name in columns if name not in position]:
            raise InputError(f"{self.title} has no variable called {missing[0]}.")
        return self.values[:, [position[name] for name in columns]]

    def sample(self, variables: Sequence[str], target: str | None = None) -> Sample:
        """The rows with no blank in `variables` or the target. Without a target: the classes."""
        X = self.select(variables)
        y: Array
        if target is not None:
            y = self.select([target])[:, 0]
            known = ~np.isnan(y)
        elif self.codes is None:
            raise InputError(f"{self.title} has no classes.")
        else:
            y = self.codes
            known = y >= 0
        rows = np.flatnonzero(known & ~np.isnan(X).any(axis=1))
        if len(rows) < MIN_ROWS:
            raise InputError(
                f"Learning needs at least {MIN_ROWS} examples, and there are {len(rows)} "
                "without a blank in the variables in use."
            )
        text = tuple(place for place, name in enumerate(variables) if name in self.levels)
        return Sample(X[rows], y[rows], rows, text)
