"""Scaling: a new unit multiplies one input's numbers, and adds no information."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.data.grid import Grid
from learnlab.core.errors import InputError
from learnlab.core.lessons.pitfalls import Change, Entry, HeldOut, Trial, Variants, held_out

FACTORS = (0.001, 0.01, 0.1, 1, 10, 100, 1000)


def rescaled(trial: Trial) -> int:
    """Which of the two inputs changes its unit: the first that has one."""
    numbers = [place for place in (0, 1) if place not in trial.sample.text]
    if not numbers:
        raise InputError("Text has no unit to change. Choose an input that holds numbers.")
    return numbers[0]


def multipliers(trial: Trial, factors: Sequence[float]) -> Floats:
    """Shape (steps, 2): for both inputs."""
    return np.where(np.arange(2) == rescaled(trial), np.array(factors)[:, None], 1.0)


def _changes(trial: Trial, factors: Sequence[float]) -> list[Change]:
    return [partial(np.multiply, each) for each in multipliers(trial, factors)]


def new_units(trial: Trial, entry: Entry, factors: Sequence[float], standardise: bool) -> HeldOut:
    trial.require_quick(entry, [(len(trial.sample), trial.width)] * len(factors))
    fit = partial(Variants.fit, trial.recipe(entry, standardise), _changes(trial, factors))
    return held_out(fit, trial.sample, trial.fold_of)


def regions(trial: Trial, entry: Entry, factors: Sequence[float], grid: Grid) -> Array:
    """Shape (steps, *grid.shape), over the original units. The models are fitted on all rows."""
    path = Variants.fit(trial.recipe(entry, False), _changes(trial, factors), trial.sample)
    stretched = multipliers(trial, factors)[:, :, None] * np.array(grid.ranges)
    grids = [replace(grid, ranges=tuple(map(tuple, ranges))) for ranges in stretched.tolist()]
    return np.vstack([model.map(own) for model, own in zip(path.models, grids, strict=True)])
