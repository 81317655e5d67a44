"""The labs' network as the lesson runs it: on extra input features, with many more snapshots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.learners.base import Job, Option, Path, Training, Values
from learnlab.core.learners.network import Network, NetworkPath
from learnlab.core.losses import Loss

LENGTHS = (100, 300, 1000, 3000, 10_000)  # of a run, in epochs
_IN_A_DECADE = (12, 14, 16, 18, 20, 23, 26, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100)
# A network changes quickly at first, so the kept epochs thin out.
_KEPT = (*range(1, 11), *(epoch * 10**power for power in range(3) for epoch in _IN_A_DECADE))


@dataclass(frozen=True)
class Feature:
    """Further inputs, computed from the standardised ones."""

    title: str
    names: tuple[str, ...]  # of its columns, given two inputs
    columns: Callable[[Floats], Floats]


FEATURES = {
    "squares": Feature("Squares, such as x₁²", ("x₁²", "x₂²"), np.square),
    "product": Feature("The product x₁x₂", ("x₁x₂",), lambda X: X[:, :1] * X[:, 1:]),
    "sines": Feature("Sines, such as sin 3x₁", ("sin 3x₁", "sin 3x₂"), lambda X: np.sin(3 * X)),
}


def with_features(X: Floats, features: Sequence[str]) -> Floats:
    return np.hstack([X, *(FEATURES[name].columns(X) for name in features)])


def input_names(width: int, features: Sequence[str]) -> list[str]:
    """Of the columns of `with_features`, for one or two inputs."""
    groups = [("x₁", "x₂"), *(FEATURES[name].names for name in features)]
    names = [name for group in groups for name in group]
    return names if width == 2 else [name.replace("₁", "") for name in names if "₂" not in name]


@dataclass(frozen=True)
class Run(Network):
    features: tuple[str, ...] = ()
    length: int = 300  # in epochs. A longer run begins exactly as a shorter one does.

    slider = replace(Network.slider, default=LENGTHS[-1])  # it opens at the end of any run

    def values(self, n_training: int) -> Values:
        return [epoch for epoch in _KEPT if epoch <= self.length]

    def options(self, loss: Loss) -> Sequence[Option]:
        """The page has its own controls for the layers."""
        *main, penalty = (each for each in super().options(loss) if each.field != "layers")
        batches = {None: "All examples"} | {size: str(size) for size in (30, 10, 1)}
        return [
            *main,
            Option("batch_size", "Batch size", batches, folded=True),
            replace(penalty, folded=True),
        ]

    def fit(self, training: Training, values: Values) -> Path:
        path = super().fit(replace(training, X=with_features(training.X, self.features)), values)
        assert isinstance(path, NetworkPath)
        return RunPath(values, path, self.features)

    def seconds(self, job: Job, values: Values) -> float:
        width = len(input_names(job.width, self.features))
        return super().seconds(replace(job, width=width), values)

    def remark(self, value: float, y: Array, loss: Loss, training_risk: float) -> str:
        """With extra features, even a linear model has a curved boundary."""
        return "" if self.features else super().remark(value, y, loss, training_risk)

    def remedies(self, width: int) -> list[str]:
        return ["train for fewer epochs", *super().remedies(width)]


@dataclass(frozen=True, eq=False)
class RunPath(Path):
    network: NetworkPath
    features: tuple[str, ...]

    def predict(self, queries: Floats) -> Array:
        return self.network.predict(with_features(queries, self.features))

    def with_confidence(self, queries: Floats) -> tuple[Array, Floats]:
        return self.network.with_confidence(with_features(queries, self.features))

    def warnings(self) -> Sequence[str]:
        return self.network.warnings()

    def units(self, queries: Floats) -> list[Floats]:
        """For each layer, from the inputs to the outputs: its values, as (steps, units, n)."""
        return self.network.units(with_features(queries, self.features))

    @property
    def weights(self) -> list[Floats]:
        """For each layer after the inputs: its weights, as (steps, units, inputs)."""
        by_layer = zip(*self.network.networks, strict=True)
        return [np.array([W for W, _ in layer]) for layer in by_layer]
