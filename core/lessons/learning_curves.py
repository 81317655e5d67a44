"""Both risks against the size of the training set, and whether more data would lower them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from learnlab.core.arrays import Floats, Ints
from learnlab.core.data import Sample
from learnlab.core.errors import InputError
from learnlab.core.evaluation import budget
from learnlab.core.evaluation.refits import Refits, refit
from learnlab.core.evaluation.verdict import far_above
from learnlab.core.learners.base import Values
from learnlab.core.lessons.cross_validation import Folded
from learnlab.core.loops import each
from learnlab.core.risk import standard_error

RUNS = (5, 20)  # the fewest and the most: once and four times through five folds
MIN_ROWS = 12
_SHARES = np.array([1 / 128, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 3 / 4, 1])  # of the rows
HALF = -3  # the place of 1/2 among them
_FEWEST = 4  # training rows
_MOST_VALIDATED = 5000  # rows of each fold
_WORTH_IT = 0.05  # a smaller relative fall in risk, for twice the data, counts as none
_WIDE = 0.2  # a gap of this share of the validation risk

Answer = Literal["more data", "wide gap", "curves have met"]


@dataclass(frozen=True)
class Growing(Folded):
    """In each fold, the learner gets more and more of the training rows."""

    @cached_property
    def sizes(self) -> Ints:
        if len(self.sample) < MIN_ROWS:
            raise InputError(
                f"A learning curve needs at least {MIN_ROWS} examples, and there are "
                f"{len(self.sample)}."
            )
        most = min(self.n_training, self.learner.max_rows(self.job(self.n_training)))
        sizes = np.unique((most * _SHARES).round().astype(int))
        return sizes[sizes >= _FEWEST]

    @property
    def stops(self) -> Values:
        """Only those that can be fitted on half of the rows, so that a curve has a direction."""
        return self.possible(super().stops, self.sizes[HALF])

    def possible(self, values: Values, rows: int) -> Values:
        """The first of `values`, or all of them. K-nn needs at least K rows."""
        return values[:rows] if self.learner.slider.up_to_n else values

    def seconds_per_run(self) -> float:
        values, held_out = self.stops, min(len(self.sample) - self.n_training, _MOST_VALIDATED)
        return sum(
            self.seconds(size, size + held_out, self.possible(values, size))
            for size in self.sizes.tolist()
        )


def affordable_runs(experiment: Growing) -> int:
    """Whole rounds of the folds, so that all rows are validated equally often."""
    runs = budget.affordable_runs(experiment.seconds_per_run(), *RUNS)
    return runs - runs % experiment.folds or runs


@dataclass(frozen=True, eq=False)
class Curves:
    """Risks have shape (runs, sizes, steps), and are NaN where a size is too small for a step."""

    training: Floats
    validation: Floats
    warnings: tuple[str, ...]  # for each step, at the largest size


def curves(experiment: Growing, runs: int) -> Curves:
    experiment.require_affordable(runs * experiment.seconds_per_run())
    sample, values, sizes = experiment.sample, experiment.stops, experiment.sizes.tolist()
    risks = np.full((2, runs, len(sizes), len(values)), np.nan)

    def positions(run: int) -> tuple[Ints, Ints]:
        """Of the training rows and the validation rows, each in a random order."""
        shuffle, fold = divmod(run, experiment.folds)
        order = np.random.default_rng([experiment.seed, 3, run]).permutation(len(sample))
        held = experiment.dealt(shuffle)[order] == fold
        return order[~held], order[held][:_MOST_VALIDATED]

    divided = [positions(run) for run in range(runs)]

    def at_size(place: int) -> Refits:
        def divide(rows: tuple[Ints, Ints]) -> tuple[Sample, Sample]:
            return sample.take(rows[0][: sizes[place]]), sample.take(rows[1])

        recipe = experiment.recipe(experiment.possible(values, sizes[place]))
        found = refit(recipe.fit, experiment.loss, divide, divided, score_training=True)
        risks[:, :, place, : len(recipe.values)] = found.training, found.validation
        return found

    largest = each(at_size, range(len(sizes)))[-1]
    return Curves(risks[0], risks[1], largest.warnings)


def answers(experiment: Growing, found: Curves) -> list[Answer]:
    """For each step. A curve is still falling if the last doubling lowered it by more than chance
    and by enough to matter, and its very last piece also goes down. Except for K-nn, more data
    must also have a gap to close."""
    mean, training = found.validation.mean(axis=0), found.training[:, -1].mean(axis=0)
    gap = mean[-1] - training
    falls = found.validation[:, HALF] - found.validation[:, -1]
    clear = (falls.mean(axis=0) > standard_error(falls.T)) | far_above(mean[HALF], mean[-1])
    falling = clear & (falls.mean(axis=0) > _WORTH_IT * mean[HALF]) & (mean[-2] > mean[-1])
    if experiment.learner.slider.up_to_n:
        # Among more rows the K nearest are nearer, which cures too large a K even if its curve is flat.
        too_large = np.arange(len(training)) > mean[-1].argmin()
        falling |= too_large & (mean[-1] > (1 + 2 * _WORTH_IT) * mean[-1].min())
    else:
        # The two curves meet about half way, so only half of the gap is left to gain.
        falling &= gap / 2 > _WORTH_IT * mean[-1]
    wide = gap > _WIDE * mean[-1]
    return [
        "more data" if is_falling else "wide gap" if is_wide else "curves have met"
        for is_falling, is_wide in zip(falling, wide, strict=True)
    ]
