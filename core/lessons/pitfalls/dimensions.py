"""The curse of dimensionality: what inputs of pure noise do to distances, and to learners."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.spatial.distance import pdist, squareform

from learnlab.core.arrays import Floats
from learnlab.core.data import Sample
from learnlab.core.data.encoding import Encoding
from learnlab.core.evaluation.scores import bin_of
from learnlab.core.lessons.pitfalls import Entry, HeldOut, Trial, Variants, columns, held_out

JUNK = (0, 20, 50, 100, 200, 500)
EDGES = np.linspace(0, 2, 81)  # of distances, where their mean is 1
_MEASURED = 300  # rows, whose pairs are counted


def with_junk(trial: Trial, count: int) -> Sample:
    sample = trial.sample
    junk = trial.rng().standard_normal((count, len(sample))).T
    return replace(sample, X=np.hstack([sample.X, junk]))


def junk_inputs(trial: Trial, entry: Entry, counts: Sequence[int]) -> HeldOut:
    trial.require_quick(entry, [(len(trial.sample), trial.width + n) for n in counts])
    real = trial.sample.X.shape[1]
    changes = [columns(slice(real + count)) for count in counts]
    fit = partial(Variants.fit, trial.recipe(entry), changes)
    return held_out(fit, with_junk(trial, max(counts)), trial.fold_of)


@dataclass(frozen=True, eq=False)
class Distances:
    """Between standardised examples, at each step."""

    same: Floats  # (steps, bins): how many pairs of one class lie between the `EDGES`
    different: Floats
    nearest_to_farthest: Floats  # the ratio of an example's two distances, on average


def distances(trial: Trial, counts: Sequence[int]) -> Distances:
    sample = with_junk(trial, max(counts)).take(slice(_MEASURED))
    encoded = Encoding.fit(sample)(sample.X)
    real, is_same = encoded.shape[1] - max(counts), pdist(sample.y[:, None]) == 0
    histograms, ratios = [], []
    for count in counts:
        apart = pdist(encoded[:, : real + count])
        bins = bin_of(apart / (apart.mean() or 1), EDGES)
        histograms.append([np.bincount(bins, of, len(EDGES) - 1) for of in (is_same, ~is_same)])
        ordered = np.sort(squareform(apart), axis=1)  # each example's own distance, 0, comes first
        ratios.append(np.mean(ordered[:, 1] / ordered[:, -1]) if apart.any() else 1)
    same, different = np.stack(histograms, axis=1)
    return Distances(same, different, np.array(ratios))


def cube_side(share: float, dimensions: int) -> float:
    """Of a cube that holds this share of data spread evenly over the unit cube."""
    return float(share ** (1 / dimensions))
