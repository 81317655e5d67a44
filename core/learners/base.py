"""What every learner is: a path of models, one for each value of one setting.

A `Learner` holds its other settings. Fitting it gives a `Path`, whose models all predict at once.
A position along the path is a *step*. Learners see encoded inputs and scale nothing themselves:
`evaluation/model.py` puts the encoding in front of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np

from learnlab.core.arrays import Array, Bools, Floats, Ints
from learnlab.core.data.grid import Grid
from learnlab.core.learners.explanation import Reason, Terms
from learnlab.core.losses import ClassLoss, Loss, ZeroOne
from learnlab.core.splits import Scaling
from learnlab.core.wording import count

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
    unit: str = ""  # what it counts, such as "tree"
    is_time: bool = False  # its steps are stages of one training run
    up_to_n: bool = False  # it has more stops on a larger training set

    def label(self, value: float) -> str:
        """Such as "K = 3" or "30 trees". It can follow "with"."""
        if self.unit:
            return count(int(value), self.unit)
        return f"{self.name} = {value:g}"


@dataclass(frozen=True)
class Option:
    """One of a learner's other settings, as the sidebar offers it."""

    field: str  # of the learner; also its key in links, and its keyword in `fit_path`
    label: str
    choices: Mapping[Any, str]  # each value and its name. The field's default is among them.
    folded: bool = False  # under "More"


@dataclass(frozen=True, eq=False)
class Training:
    """What a learner is fitted on: encoded inputs X (n, d), outputs y (n,), and the loss."""

    X: Floats
    y: Array  # class codes or numbers. Some classes may be absent, even all but one.
    loss: Loss
    dimensions: float | None = None  # how many X fills, if known; it may affect only the speed
    classes: int = 0  # C, counting the absent ones; 0 in regression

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
    """The fitted models, one for each of `values`. Queries are encoded as the training set was.

    Paths are cached and shared among threads. The cache weighs only the arrays in their fields, so
    copy what you need out of a fitted estimator rather than keep it.
    """

    values: Values

    @abstractmethod
    def predict(self, queries: Floats) -> Array:
        """Shape (steps, n): class codes, in any integer type, or numbers."""

    def scores(self, queries: Floats) -> Floats | None:
        """Shape (steps, n, C): each class's probability or, for a learner that has none, how
        strongly it is favoured. None in regression."""
        return None

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        """For each step: why it predicts what it does at one `query`, of shape (d,)."""
        raise NotImplementedError

    def warnings(self) -> Sequence[str]:
        """For each step, a sentence if its fit failed or did not converge, or else ""."""
        return [""] * len(self.values)

    def map(self, grid: Grid, scaling: Scaling) -> Array:
        """Shape (steps, *grid.shape): the predictions at the centres of a grid in the original
        units. A faster kernel may override this, if it gives the same predictions."""
        return self.predict(scaling(grid.points())).reshape(-1, *grid.shape)


@dataclass(frozen=True)
class Learner(ABC):
    """A subclass is a frozen dataclass whose fields are its other settings, each with a default.
    Results are cached by its `repr`, so a fit may depend on nothing else: fix any random seed."""

    titles: ClassVar[tuple[str, str]]  # in regression ("" if it has none), in classification
    has_probabilities: ClassVar[bool] = True  # whether its scores are probabilities
    by_vote: ClassVar[bool] = False  # its class is that of a vote among neighbours
    has_drafts: ClassVar[bool] = True  # False if its whole path costs little more than one step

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
        """Roughly, the processor time of `job`, so that too large a one is refused at once. It also
        decides how many runs a simulation makes, so a new estimate changes saved links' numbers."""

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        """The nearest unfitted scikit-learn estimator to the model at `value`, for encoded inputs
        of that shape. Its `repr` becomes the student's script, and tests and benchmarks compare
        with it. Import scikit-learn inside the method: the first page does without it."""
        raise NotImplementedError

    def title(self, loss: Loss) -> str:
        return self.titles[isinstance(loss, ClassLoss)]

    # The rest is optional: what a learner has to add to the words that all learners share.

    def options(self, loss: Loss) -> Sequence[Option]:
        """Those that have an effect, given the loss and the options before them."""
        return ()

    def stops(self, n_training: int, width: int) -> Values:
        """Those of its `values` that are within reach on so many encoded columns."""
        return self.values(n_training)

    def max_rows(self, job: Job) -> int:
        """If the training part is larger, the labs train on a random sample and say so."""
        return job.rows

    def use_of_loss(self, loss: Loss) -> str:
        """A sentence if the loss only scores the model, or acts on it in an unusual way."""
        return ""

    def differences(self, loss: Loss) -> str:
        """A sentence on why `scikit_learn` may give other numbers, such as its tie rules."""
        return ""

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


def highest_class(scores: Array, codes: Ints, lead: float = 0) -> Array:
    """The code whose score, along the first axis, is highest. To win, a score must beat those before
    it by more than `lead`. The `codes` rise. This is several times faster than `argmax`."""
    narrow = codes.astype(np.min_scalar_type(codes[-1]))
    best, winner = scores[0], np.full(scores.shape[1:], narrow[0])
    for code, score in zip(narrow[1:], scores[1:], strict=True):
        wins = score > (best + lead if lead else best)
        np.maximum(winner, wins.view(np.uint8) * code, out=winner)
        if code != narrow[-1]:
            best = np.maximum(best, score)
    return winner


def cheapest_class(probabilities: Floats, loss: Loss) -> Array:
    """The class of least expected cost, along the last axis. Among equals, the lowest code."""
    assert isinstance(loss, ClassLoss)
    if isinstance(loss, ZeroOne):
        return np.asarray(probabilities.argmax(axis=-1), dtype=np.uint8)
    expected = probabilities @ loss.matrix(probabilities.shape[-1]).T
    return np.asarray(expected.argmin(axis=-1), dtype=np.uint8)
