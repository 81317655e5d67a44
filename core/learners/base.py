"""What every learner is: a path of models, one for each value of one setting.

A `Learner` holds its other settings. Fitting it gives a `Path`, whose models all predict at once.
A position along the path is a *step*. Learners see encoded inputs and scale nothing themselves:
`evaluation/model.py` puts the encoding in front of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from learnlab.core.arrays import Array, Bools, Floats
from learnlab.core.data.grid import Grid
from learnlab.core.losses import ClassLoss, Loss
from learnlab.core.splits import Scaling

Flexible = Literal["first", "last"] | None  # a path's flexible end; a forest's size has none
Values = Sequence[float]  # of the slider's setting, one for each step


@dataclass(frozen=True)
class Setting:
    """The setting that varies along a path, and that the big slider moves."""

    key: str  # in links and facts, such as "k"
    name: str  # on screen, such as "K"
    default: float
    flexible: Flexible
    log: bool = False  # its values need a logarithmic axis

    def label(self, value: float) -> str:
        return f"{self.name} = {value:g}"


@dataclass(frozen=True, eq=False)
class Training:
    """What a learner is fitted on: encoded inputs X (n, d), outputs y (n,), and the loss."""

    X: Floats
    y: Array  # class codes or numbers. Some classes may be absent, even all but one.
    loss: Loss
    dimensions: float | None = None  # how many X fills, if known; it may affect only the speed

    @property
    def classify(self) -> bool:
        return isinstance(self.loss, ClassLoss)


@dataclass(frozen=True)
class Job:
    """The size of one fit and its predictions, which is known before anything is encoded."""

    rows: int  # to train on
    queries: int
    width: int  # encoded columns
    dimensions: float  # that they fill: fewer than `width` with one-hot columns
    distinct: int  # there are at most so many different inputs
    classes: int  # 0 in regression
    loss: Loss


@dataclass(frozen=True, eq=False)
class Path(ABC):
    """The fitted models, one for each of `values`. Queries are encoded as the training set was."""

    values: Values

    @abstractmethod
    def predict(self, queries: Floats) -> Array:
        """Shape (steps, n): class codes, in any integer type, or numbers."""

    def scores(self, queries: Floats) -> Floats | None:
        """Shape (steps, n, C): how strongly each class is favoured. None if the models cannot say."""
        return None

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        """Shape (steps, *grid.shape): the predictions at the centres of a grid in the original
        units. A faster kernel may override this, if it gives the same predictions."""
        return self.predict(scaling(grid.points())).reshape(-1, *grid.shape)


@dataclass(frozen=True)
class Learner(ABC):
    """A subclass is a frozen dataclass whose fields are its other settings, each with a default.
    Results are cached by its `repr`, so a fit may depend on nothing else: fix any random seed."""

    titles: ClassVar[tuple[str, str]]  # in regression, in classification

    @property
    @abstractmethod
    def slider(self) -> Setting: ...

    @abstractmethod
    def values(self, n_training: int) -> Values:
        """The slider's stops, for a training set of this size."""

    @abstractmethod
    def fit(self, training: Training, values: Values) -> Path:
        """The models at these `values` only, which need not be among the slider's stops."""

    @abstractmethod
    def seconds(self, job: Job, values: Values) -> float:
        """Roughly, the processor time of `job`, so that too large a one is refused at once."""

    def title(self, loss: Loss) -> str:
        return self.titles[isinstance(loss, ClassLoss)]

    # The rest is optional: what a learner has to add to the words that all learners share.

    def fit_name(self, loss: Loss) -> str:
        """The legend's name for its fitted curve."""
        return "fit"

    def remark(self, value: float, y: Array, loss: Loss, training_risk: float) -> str:
        """A sentence on what would surprise a student in one model, fitted on the outputs `y`."""
        return ""

    def notes(self, n_training: int) -> list[str]:
        """Sentences on the limits that apply at this size."""
        return []

    def remedies(self, width: int) -> list[str]:
        """Changes to its settings that would make a refused job quicker, such as "use fewer trees"."""
        return []

    def may_be_simplest(self, values: Values, y: Array, loss: Loss) -> Bools:
        """False for the steps that are less rigid than their place on the slider suggests."""
        return np.ones(len(values), dtype=bool)
