"""Each class is a Gaussian. From LDA, where all share one covariance, to QDA, where none do.

Class c has covariance own·(its own) + (1 - own)·(the pooled one). Along suitable axes both of these
are diagonal, so one eigendecomposition for each class gives every step. Covariances are the maximum
likelihood estimates, which divide by the number of rows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.errors import InputError
from learnlab.core.learners.base import Job, Learner, Option, Path, Setting, Training, Values
from learnlab.core.learners.explanation import Outline, Reason, Terms
from learnlab.core.learners.scored import ScoredPath
from learnlab.core.losses import Loss
from learnlab.core.splits import Scaling
from learnlab.core.wording import number

_LEAST_VARIANCE = 1e-9  # as a share of the wider spread that it is measured against
_FARTHEST = 1e100  # standard deviations, whose square is still finite
_LISTED = 8  # classes in the probe's table
_SINGULAR = (
    "A class does not vary in some direction, so its covariance has no inverse. A tiny variance was "
    "used there, which makes the probabilities too certain."
)


@dataclass(frozen=True)
class Discriminant(Learner):
    diagonal: bool = False

    titles = ("", "LDA to QDA")
    slider = Setting("own", "own covariance", default=0, flexible="last")

    def __post_init__(self) -> None:
        if self.diagonal not in (False, True):
            raise InputError(f"diagonal must be True or False, not {self.diagonal!r}.")

    def values(self, n_training: int) -> Values:
        return [step / 20 for step in range(21)]

    def options(self, loss: Loss) -> Sequence[Option]:
        return [Option("diagonal", "Covariance", {False: "Full", True: "Diagonal (naive Bayes)"})]

    def fit(self, training: Training, values: Values) -> Path:
        own = np.array(values, dtype=float)[:, None]
        if not ((own >= 0) & (own <= 1)).all():
            raise InputError("The weight of a class's own covariance must lie between 0 and 1.")
        present, member, counts = np.unique(training.y, return_inverse=True, return_counts=True)
        scaling = Scaling.fit(training.X)
        X = scaling(training.X)
        groups = [X[member == place] for place in range(len(present))]
        means = np.array([group.mean(axis=0) for group in groups])
        deviations = [group - mean for group, mean in zip(groups, means, strict=True)]
        axes, separate, pooled, is_flat = (_along_inputs if self.diagonal else _along_own_axes)(
            X, deviations
        )
        mixed = own * separate[:, None] + (1 - own) * pooled
        singular = (mixed < _LEAST_VARIANCE).any(axis=(0, 2)) | is_flat
        classes = max(training.classes, int(present[-1]) + 1)
        return _Gaussians(
            values, training.loss, present, classes, scaling, counts / len(X), means, axes,
            np.maximum(mixed, _LEAST_VARIANCE),
            [_SINGULAR if flat and len(present) > 1 else "" for flat in singular],
        )  # fmt: skip

    def seconds(self, job: Job, values: Values) -> float:
        rank = 1 if self.diagonal else min(job.width, job.rows)
        fitting = job.rows * job.width * (40 + 0.7 * rank) + 0.5 * job.classes * rank**3
        each_class = job.width * (4 + 0.06 * (rank + len(values))) + 4 * len(values)
        return 1e-9 * (5e5 + fitting + job.queries * job.classes * each_class)

    def scikit_learn(self, value: float, loss: Loss, rows: int, width: int) -> Any:
        from sklearn import discriminant_analysis, naive_bayes

        if self.diagonal:
            return naive_bayes.GaussianNB()
        if value < 0.5:
            return discriminant_analysis.LinearDiscriminantAnalysis()
        return discriminant_analysis.QuadraticDiscriminantAnalysis(tol=1e-12)

    def differences(self, loss: Loss) -> str:
        ends = "naive Bayes (1)" if self.diagonal else "LDA (0) and QDA (1)"
        return (
            f"Of this slider, scikit-learn has only {ends}, so this code uses the nearest. "
            "It may also treat a covariance with no inverse differently, or refuse it."
        )

    def remark(self, value: float, y: Array, loss: Loss, training_risk: float) -> str:
        if self.diagonal:
            return (
                "This is naive Bayes: within a class, the inputs are independent."
                if value == 1
                else ""
            )
        ends: dict[float, str] = {
            0: "This is LDA: all classes share one covariance.",
            1: "This is QDA: each class has its own covariance.",
        }
        return ends.get(value, "")


def _along_inputs(X: Floats, deviations: list[Floats]) -> tuple[Array, Floats, Floats, bool]:
    """Which inputs vary, and the variances of those: each class's (C, r) and the pooled (r,)."""
    varies = np.flatnonzero(X.var(axis=0) > 0.5)
    squares = np.array([(each[:, varies] ** 2).sum(axis=0) for each in deviations])
    counts = np.array([[len(each)] for each in deviations])
    return varies, squares / counts, squares.sum(axis=0) / len(X), False


def _along_own_axes(X: Floats, deviations: list[Floats]) -> tuple[Array, Floats, Floats, bool]:
    """For each class, axes (d, r) along which the pooled covariance is the identity and its own is
    diagonal; these two sets of variances; and whether the pooled covariance is singular."""
    # Directions in which no example differs from another, as with a repeated input, are left out.
    _, spreads, directions = np.linalg.svd(X / np.sqrt(len(X)), full_matrices=False)
    whiten = directions[spreads > 1e-7].T / spreads[spreads > 1e-7]
    scatters = np.array([(white := each @ whiten).T @ white for each in deviations])
    pooled, turn = np.linalg.eigh(scatters.sum(axis=0) / len(X))
    turn = turn / np.sqrt(np.maximum(pooled, _LEAST_VARIANCE))
    counts = np.array([len(each) for each in deviations])[:, None, None]
    separate, turns = np.linalg.eigh(turn.T @ scatters @ turn / counts)
    return (
        whiten @ turn @ turns,
        separate,
        np.ones(len(pooled)),
        bool((pooled < _LEAST_VARIANCE).any()),
    )


@dataclass(frozen=True, eq=False)
class _Gaussians(ScoredPath):
    scaling: Scaling  # the fields below are in its standard units
    priors: Floats  # (C,), of the classes that are present
    means: Floats  # (C, d)
    axes: Array  # (C, d, r); or, with diagonal covariances, the places of r inputs
    variances: Floats  # (C, steps, r), along those axes
    said: list[str]

    @property
    def cells_per_query(self) -> int:
        return len(self.present) * (len(self.values) + len(self.means[0]))

    def warnings(self) -> Sequence[str]:
        return self.said

    def raw_scores(self, queries: Floats) -> Floats:
        """log(prior × density), up to a constant that all classes share."""
        scores = (-0.5 / self.variances) @ self._along_axes(self._offsets(queries)) ** 2
        scores += self._peaks()[..., None]
        return scores

    def factors(self, x: Floats, y: Floats) -> Iterator[tuple[Floats, Floats]]:
        """A quadratic in u and v is a polynomial in u, whose three weights depend on v."""
        u, v = self._offsets(np.column_stack([x, y])).transpose(1, 0, 2)
        right = np.stack([np.ones_like(u), u, u**2], axis=1)
        for peak, form in zip(self._peaks().T, self._precisions() / -2, strict=True):
            uu, uv, vv = form[:, 0, :1], form[:, 0, 1:], form[:, 1, 1:]
            weights = peak[:, None] + vv * v**2, 2 * uv * v, np.broadcast_to(uu, v.shape)
            yield np.stack(weights, axis=2), right

    def explain(self, query: Floats, terms: Terms) -> list[Reason]:
        raw = self.raw_scores(query[None])[..., 0].T
        distances = np.sqrt(np.maximum(2 * (self._peaks().T - raw), 0))
        log_densities = raw - np.log(self.priors)
        densities = np.exp(log_densities - log_densities.max(axis=1, keepdims=True))
        outlines = self._ellipses() if len(query) == 2 else [[]] * len(raw)
        text = (
            "Probability is proportional to prior × density. Distances are in standard deviations"
        )
        return [
            Reason(
                f"{text}{'; each ellipse is at 2' if outlines[step] else ''}.",
                ("Class", "Prior", "Distance", "Relative density"),
                [
                    [
                        terms.classes[self.present[c]],
                        *map(number, (self.priors[c], distances[step, c], densities[step, c])),
                    ]
                    for c in sorted(np.argsort(-raw[step])[:_LISTED])
                ],
                outlines=outlines[step],
            )
            for step in range(len(raw))
        ]

    def _ellipses(self) -> list[list[Outline]]:
        """For each step, every class's points at distance 2 from its mean."""
        if self.variances.shape[2] < 2:
            return [[]] * len(self.values)
        angles = np.linspace(0, 2 * np.pi, 49)
        circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
        back = np.linalg.inv(self._axes_as_rows()).transpose(0, 2, 1)
        offsets = (circle * np.sqrt(self.variances)[:, :, None]) @ back[:, None]
        points = (offsets + self.means[:, None, None]) * self.scaling.spread + self.scaling.centre
        return [
            [Outline(ring, int(code)) for ring, code in zip(rings, self.present, strict=True)]
            for rings in points.swapaxes(0, 1)
        ]

    def _offsets(self, queries: Floats) -> Floats:
        """Shape (C, d, n): from each class's mean."""
        standard = np.clip(self.scaling(queries), -_FARTHEST, _FARTHEST)
        return np.ascontiguousarray(standard.T) - self.means[..., None]

    def _along_axes(self, offsets: Floats) -> Floats:
        return offsets[:, self.axes] if self.axes.ndim == 1 else self.axes.mT @ offsets

    def _axes_as_rows(self) -> Floats:
        """Shape (C, r, 2), for two inputs."""
        return self._along_axes(np.tile(np.eye(2), (len(self.present), 1, 1)))

    def _precisions(self) -> Floats:
        """Shape (steps, C, 2, 2): the inverses of the covariances, for two inputs."""
        axes = self._axes_as_rows()
        return np.asarray(np.einsum("cri,csr,crj->scij", axes, 1 / self.variances, axes))

    def _peaks(self) -> Floats:
        """Shape (C, steps): each class's score at its own mean."""
        return np.asarray(np.log(self.priors)[:, None] - np.log(self.variances).sum(axis=2) / 2)
