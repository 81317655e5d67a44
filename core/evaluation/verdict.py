"""What one validation set can say about each model along a path, whatever the learner.

Two models differ only if their paired losses, on the same validation rows, differ by more than
chance. Everything here builds on that one test.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import stdtr

from learnlab.core.arrays import ROUNDING, Bools, Floats
from learnlab.core.learners.base import Flexible
from learnlab.core.loops import chunks
from learnlab.core.risk import first_minimum, standard_error

LEVEL = 0.05  # of the paired test, two-sided
# Five differences all have one sign by chance 1 time in 16, however large their t statistic is.
MIN_DIFFERING_ROWS = 6
MUCH_WORSE = 1.5  # times the best risk
_LOSSES_AT_A_TIME = 500_000  # bounds memory

Word = Literal[
    "overfitting",  # clearly worse than the best, on the flexible side, with a gap
    "underfitting",  # clearly worse than the best, on the rigid side, and in training too
    "no better than the baseline",
    "worse",  # clearly worse than the best, without the signs of either cause
    "possibly much worse",  # far above the best, but the test cannot rule out chance
    "not clearly better than the baseline",
    "too close to call",
    "best",
]


@dataclass(frozen=True, eq=False)
class Verdict:
    """Arrays have one entry for each step of the path, and whole numbers are steps."""

    words: tuple[Word, ...]  # of each step, the first `Word` that applies
    training: Floats
    validation: Floats
    baseline: float  # its validation risk
    size: int  # of the validation set
    best: int  # the first step of least validation risk
    stretch: Bools  # the steps around the best that tie with it; there can be holes
    simplest: int | None  # the stretch's most rigid step
    gap: Bools  # training risk is well below validation risk


def judge(
    losses: Callable[[slice], Floats],
    training: Floats,
    baseline: Floats,
    flexible: Flexible,
    bounded: bool = False,
    may_be_simplest: Bools | bool = True,
) -> Verdict:
    """`losses(steps)` gives those steps' validation losses, of shape (steps, rows); only a few
    steps are asked for at a time. `training` has each step's training risk, and `baseline` the
    baseline's loss on each validation row. `bounded` losses are those of classes. The simplest
    model is chosen among the steps that `may_be_simplest`."""
    blocks = chunks(len(training), _LOSSES_AT_A_TIME // len(baseline))
    risk, error, p_baseline = np.hstack(
        [
            (each.mean(axis=1), standard_error(each), paired_p(each, baseline))
            for each in map(losses, blocks)
        ]
    )
    best, level = first_minimum(risk), float(baseline.mean())
    best_losses = losses(slice(best, best + 1))[0]
    p_best = np.concatenate([paired_p(losses(block), best_losses) for block in blocks])

    worse = p_best < LEVEL
    far = far_above(risk, risk[best])
    # 3 mistakes against 1 is a tie, unless they cost a good part of the best's gain over the baseline.
    if bounded:
        far &= risk - risk[best] > (level - risk[best]) / 4
    stretch = _stretch(~worse & ~far, p_best < LEVEL / len(risk), best)
    first, last = np.flatnonzero(stretch)[[0, -1]].tolist()
    before, after = np.arange(len(risk)) < first, np.arange(len(risk)) > last
    nowhere = np.zeros(len(risk), dtype=bool)
    simple = np.flatnonzero(stretch & may_be_simplest).tolist()
    flexible_side, rigid_side, simplest = {
        "first": (before, after, max(simple, default=None)),
        "last": (after, before, min(simple, default=None)),
        None: (nowhere, nowhere, None),
    }[flexible]

    # Both risks are uncertain, which makes two standard errors of their difference about 3 of one.
    gap = (risk - training > np.maximum(3 * error, risk / 10)) | (training < risk / 4)
    fits_worse = training > training[best] * (1 + ROUNDING)
    rules: dict[Word, Bools] = {
        "overfitting": worse & flexible_side & gap & ~fits_worse,
        "underfitting": worse & rigid_side & fits_worse,
        "no better than the baseline": risk >= level * (1 - ROUNDING),
        "worse": worse,
        "possibly much worse": far,
        "not clearly better than the baseline": p_baseline >= LEVEL,
        "too close to call": np.arange(len(risk)) != best,
        "best": ~nowhere,
    }
    names = list(rules)
    words = tuple(names[rule] for rule in np.argmax(list(rules.values()), axis=0))
    return Verdict(words, training, risk, level, len(baseline), best, stretch, simplest, gap)


def far_above(risk: Floats, other: Floats) -> Bools:
    """A few huge losses can hide any difference from the paired test. Such risks are not a tie."""
    return risk > MUCH_WORSE * other


def paired_p(losses: Floats, reference: Floats) -> Floats:
    """For each row of `losses`, the two-sided p-value of the paired t-test against `reference`;
    or 1, if the two differ on too few examples for the test to hold."""
    differences = losses - reference
    enough = (np.abs(differences) > ROUNDING * reference).sum(axis=1) >= MIN_DIFFERING_ROWS
    with np.errstate(divide="ignore", invalid="ignore"):  # equal differences have no spread
        t = np.abs(differences.mean(axis=1)) / standard_error(differences)
    return np.where(enough, 2 * stdtr(len(reference) - 1, -t), 1.0)


def _stretch(ties: Bools, ends: Bools, best: int) -> Bools:
    """The `ties` that can be reached from `best` without passing one of the `ends`.

    Among many steps some fail the test by chance, and these only leave a hole. An end fails it even
    after allowing for the number of steps (Bonferroni).
    """
    ends_passed = np.cumsum(ends)
    return np.asarray(ties & (ends_passed == ends_passed[best]))
