"""Leakage: two ways for the validation rows to reach a model before it is judged on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from learnlab.core.arrays import Array, Floats, Ints
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.encoding import Encoding
from learnlab.core.lessons.pitfalls import (
    FOLDS,
    Entry,
    HeldOut,
    Trial,
    Variants,
    clear_difference,
    columns,
    held_out,
)
from learnlab.core.loops import each
from learnlab.core.splits import Scaling

NOISE = "Pure noise"
CANDIDATES = 5000  # noise fills the inputs up to so many
KEPT = (2, 5, 10, 20, 50, 100, 200)
COPIES = (0, 25, 50, 75, 100, 125, 150, 175, 200)  # added rows, in percent


@lru_cache(maxsize=8)
def pure_noise(seed: int) -> Dataset:
    """Two equally large classes, which no input says anything about."""
    values = np.random.default_rng([seed, 1]).standard_normal((200, 1))
    return Dataset(NOISE, ("noise",), values, "class", ("A", "B"), np.arange(200) % 2)


@dataclass(frozen=True, eq=False)
class Leak:
    """Cross-validation done wrongly and done rightly, at each step."""

    leaky: Floats
    honest: Floats
    difference: Ints  # of the leaky mistakes from the honest ones: see `clear_difference`
    warnings: Sequence[str]


def among_noise(trial: Trial) -> Sample:
    """The trial's inputs, with a 0/1 column for each text value, and then the noise."""
    sample = trial.sample
    own = Encoding.fit(sample, standardise=False)(sample.X)
    noise = trial.rng().standard_normal((len(own), max(0, CANDIDATES - own.shape[1])))
    return replace(sample, X=np.hstack([own, noise]), text=())


def ranking(sample: Sample) -> Ints:
    """The inputs, first those whose class means differ most. They are ordered by the share of their
    variance that lies between the classes, which is also the order of the F statistic."""
    is_class = sample.y == np.unique(sample.y)[:, None]
    sums = is_class @ Scaling.fit(sample.X)(sample.X)
    between = (sums**2 / is_class.sum(axis=1, keepdims=True)).sum(axis=0)
    return np.argsort(-between, kind="stable")


def chosen_inputs(trial: Trial, entry: Entry, kept: Sequence[int]) -> Leak:
    """The best inputs are chosen once on all rows, or again on each training set."""
    sample, recipe = among_noise(trial), trial.recipe(entry)
    trial.require_quick(entry, [(len(sample), count) for count in kept] * 2)

    def validate(fixed: Ints | None) -> HeldOut:
        def fit(training: Sample) -> Variants:
            order = ranking(training) if fixed is None else fixed
            return Variants.fit(recipe, [columns(order[:count]) for count in kept], training)

        return held_out(fit, sample, trial.fold_of)

    leaky, honest = each(validate, [ranking(sample), None])
    difference = clear_difference(leaky.wrong, honest.wrong)
    return Leak(leaky.risk, honest.risk, difference, _first_warnings(leaky, honest))


def _first_warnings(first: HeldOut, second: HeldOut) -> list[str]:
    return [a or b for a, b in zip(first.warnings, second.warnings, strict=True)]


def projections(trial: Trial, kept: Sequence[int]) -> tuple[Floats, Floats]:
    """Every row as the first fold's model sees it, for inputs chosen on all rows and for inputs
    chosen on that fold's training set. Each has shape (steps, rows, 2)."""
    sample, trains = among_noise(trial), trial.fold_of != 0
    leaky, honest = (
        np.array([_main_directions(sample.X[:, order[:n]], sample.y, trains) for n in kept])
        for order in (ranking(sample), ranking(sample.take(trains)))
    )
    return leaky, honest


def _main_directions(X: Floats, y: Array, trains: Array) -> Floats:
    """The first two principal components of the training rows, each with a spread of 1 on them."""
    standard = Scaling.fit(X[trains])(X)
    places = standard @ np.linalg.svd(standard[trains], full_matrices=False)[2][:2].T
    # A direction's sign is arbitrary. Tying it to the classes keeps the picture from flipping.
    places *= np.where(y[trains] @ places[trains] < 0, -1, 1)
    return Scaling.fit(places[trains])(places)


@dataclass(frozen=True, eq=False)
class Copies:
    """The trial's rows and then copies of them. Each step takes the first so many of these."""

    original: Ints  # each one's place in the trial's sample
    fold_of: Ints  # a copy falls into any fold, as if it were a new example
    sizes: Ints

    @classmethod
    def of(cls, trial: Trial, percentages: Sequence[int]) -> "Copies":
        n = len(trial.sample)
        sizes = n + np.array(percentages) * n // 100
        fold_of = np.append(trial.fold_of, trial.rng().integers(FOLDS, size=sizes.max() - n))
        return cls(np.arange(sizes.max()) % n, fold_of, sizes)

    def seen(self, size: int) -> Array:
        """For each of the first `size` rows, whether another fold has a copy of it."""
        original, fold_of = self.original[:size], self.fold_of[:size]
        in_fold = np.zeros((original.max() + 1, FOLDS), dtype=bool)
        in_fold[original, fold_of] = True
        return np.asarray(in_fold.sum(axis=1)[original] > 1)


def repeated_rows(trial: Trial, entry: Entry, percentages: Sequence[int]) -> Leak:
    """The copies of a row go into random folds, or all stay in the fold of their original."""
    copies, fit = Copies.of(trial, percentages), trial.recipe(entry).fit
    trial.require_quick(entry, [(size, trial.width) for size in copies.sizes.tolist()] * 2)

    def step(size: int) -> tuple[Array, str]:
        original = copies.original[:size]
        leaky, honest = (
            held_out(fit, trial.sample.take(original), fold_of)
            for fold_of in (copies.fold_of[:size], trial.fold_of[original])
        )
        # Copies are not independent, so their mistakes are added up before they are tested.
        mistakes = np.array([np.bincount(original, way.wrong[0]) for way in (leaky, honest)])
        return mistakes, _first_warnings(leaky, honest)[0]

    mistakes, warnings = zip(*each(step, copies.sizes.tolist()), strict=True)
    leaky, honest = np.stack(mistakes, axis=1)
    risks = leaky.sum(axis=1) / copies.sizes, honest.sum(axis=1) / copies.sizes
    return Leak(*risks, clear_difference(leaky, honest), warnings)
