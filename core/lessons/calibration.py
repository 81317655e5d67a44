"""Calibration: among the examples that a model gives the probability p, is a share p positive?"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import betaincinv, expit

from learnlab.core.arrays import Bools, Floats, Ints
from learnlab.core.evaluation.scores import bin_of, brier_score, log_loss, roc
from learnlab.core.evaluation.verdict import LEVEL
from learnlab.core.lessons.thresholds import Detection, class_scores
from learnlab.core.loops import each

EDGES = np.arange(11) / 10
NEAR = 0.05  # a smaller gap between a probability and a share does not matter
_MOSTLY = 0.8  # of the examples in the groups that are clearly off

Word = Literal[
    "overconfident", "underconfident", "not calibrated", "slightly off", "calibrated", "unclear"
]


@dataclass(frozen=True, eq=False)
class Reliability:
    """The examples in ten groups, by their predicted probability. An empty group has NaN."""

    sizes: Ints
    positives: Ints
    predicted: Floats  # each group's mean probability

    @classmethod
    def of(cls, probabilities: Floats, positive: Bools) -> "Reliability":
        group, groups = bin_of(probabilities, EDGES), len(EDGES) - 1
        sizes = np.bincount(group, minlength=groups)
        means = np.bincount(group, probabilities, groups) / np.where(sizes, sizes, np.nan)
        return cls(sizes, np.bincount(group[positive], minlength=groups), means)

    @property
    def observed(self) -> Floats:
        """Each group's share of positives."""
        return np.asarray(self.positives / np.where(self.sizes, self.sizes, np.nan))

    @property
    def mean_gap(self) -> float:
        """Over the examples. This is known as the expected calibration error."""
        gaps = self.sizes * np.abs(self.observed - self.predicted)
        return float(np.nansum(gaps) / self.sizes.sum())

    def interval(self, level: float = LEVEL) -> tuple[Floats, Floats]:
        """Clopper and Pearson's, for each group's true share of positives."""
        k, n = self.positives, self.sizes
        low = np.where(k > 0, betaincinv(np.maximum(k, 1), n - k + 1, level / 2), 0)
        high = np.where(k < n, betaincinv(k + 1, np.maximum(n - k, 1), 1 - level / 2), 1)
        return np.where(n, low, np.nan), np.where(n, high, np.nan)

    def verdict(self) -> tuple[Word, int]:
        """A word, and the group that shows it best."""
        gaps = self.observed - self.predicted
        low, high = self.interval(LEVEL / np.count_nonzero(self.sizes))  # Bonferroni
        off = ((self.predicted < low) | (self.predicted > high)) & (np.abs(gaps) > NEAR)
        if not off.any():
            return "calibrated" if self.mean_gap <= NEAR else "unclear", int(self.sizes.argmax())
        # A probability is too bold if the truth lies from it in the direction of one half.
        too_bold = gaps * (self.predicted - 0.5) < 0
        kinds: dict[Word, Bools] = {
            "overconfident": off & too_bold,
            "underconfident": off & ~too_bold,
            "not calibrated": off,
        }
        enough = _MOSTLY * self.sizes[off].sum()
        word = next(word for word, groups in kinds.items() if self.sizes[groups].sum() >= enough)
        is_slight = self.mean_gap <= NEAR and np.abs(gaps[off]).max() <= 2 * NEAR
        shown = int(np.where(kinds[word], self.sizes * gaps**2, -1).argmax())
        return "slightly off" if is_slight else word, shown


@dataclass(frozen=True, eq=False)
class Calibration:
    """Each step of a learner's path, on the validation set."""

    groups: list[Reliability]
    log_loss: Floats
    brier: Floats
    auc: Floats
    baseline: tuple[float, float]  # both losses, of always giving the training set's shares
    warnings: list[str]


def calibration(detection: Detection) -> Calibration:
    (training, validation), model = detection.parts, detection.fit(detection.stops)
    positive = validation.y == 1

    def judged(scores: Floats) -> tuple[Reliability, float, float, float]:
        given = scores if detection.original.learner.has_probabilities else expit(scores)
        losses = float(log_loss(given, positive)), float(brier_score(given, positive))
        return Reliability.of(given[:, 1], positive), *losses, roc(scores[:, 1], positive).auc

    groups, *numbers = zip(*each(judged, list(class_scores(model, validation.X))), strict=True)
    logs, briers, areas = map(np.array, numbers)
    shares = np.bincount(training.y)[None] / len(training)
    baseline = float(log_loss(shares, positive)), float(brier_score(shares, positive))
    return Calibration(list(groups), logs, briers, areas, baseline, list(model.path.warnings()))
