"""Learning a rectangle from points uniform on the unit square, where a risk is an area.

A box is (left, right, bottom, top).
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from learnlab.core.arrays import ROUNDING, Array, Floats, Ints, count_by_row
from learnlab.core.loops import chunks, report
from learnlab.core.pac import RUNS, rectangle_sample_size, sample_size

Trouble = Literal["none", "noise", "outside"]
NOISE = 0.2
_SHOWN_HYPOTHESES = 120


@dataclass(frozen=True)
class World:
    """The positive region is a union of disjoint boxes; each label flips with chance `noise`."""

    target: tuple[tuple[float, float, float, float], ...]
    noise: float

    @classmethod
    def of(cls, trouble: Trouble, cells: int = 6) -> "World":
        if trouble == "outside":  # an L
            return cls(((0.05, 0.95, 0.05, 0.4), (0.05, 0.4, 0.4, 0.95)), 0)
        low, high = round(cells / 5) / cells, round(0.72 * cells) / cells
        return cls(((low, high, low, 1 - low),), NOISE * (trouble == "noise"))

    def draw(self, shape: tuple[int, ...], rng: np.random.Generator) -> tuple[Floats, Array]:
        X = rng.random((*shape, 2))
        positive = np.any([contains(np.array(box), X) for box in self.target], axis=0)
        return X, positive ^ (rng.random(shape) < self.noise) if self.noise else positive

    def covered(self, boxes: Floats) -> Floats:
        """The area of the target within each box."""
        total = np.zeros(boxes.shape[:-1])
        for box in np.array(self.target):
            sides = np.minimum(boxes[..., 1::2], box[1::2]) - np.maximum(boxes[..., ::2], box[::2])
            total += sides.clip(0).prod(axis=-1)
        return total

    def risk(self, boxes: Floats) -> Floats:
        wrong = area(boxes) + area(np.array(self.target)).sum() - 2 * self.covered(boxes)
        return np.asarray(self.noise + (1 - 2 * self.noise) * wrong.clip(0))

    def disagreement(self, box: Floats) -> Floats:
        """Small boxes that tile the region where `box` and the target differ."""
        both = np.vstack([self.target, box])
        tiles = _tiles(np.unique(both[:, :2]), np.unique(both[:, 2:]))
        inside = contains(both[:, None], (tiles[:, ::2] + tiles[:, 1::2]) / 2)
        return np.asarray(tiles[inside[:-1].any(axis=0) != inside[-1]])


def area(boxes: Floats) -> Floats:
    return np.asarray((boxes[..., 1::2] - boxes[..., ::2]).clip(0).prod(axis=-1))


def contains(boxes: Floats, X: Floats) -> Array:
    x, y = X[..., 0], X[..., 1]
    return np.asarray(
        (boxes[..., 0] <= x) & (x <= boxes[..., 1]) & (boxes[..., 2] <= y) & (y <= boxes[..., 3])
    )


def _tiles(xs: Floats, ys: Floats) -> Floats:
    return np.array(
        [(*xs[i : i + 2], *ys[j : j + 2]) for i in range(len(xs) - 1) for j in range(len(ys) - 1)]
    )


def grid_boxes(cells: int) -> Floats:
    """The finite class: every box with its corners on a grid."""
    sides = list(combinations(np.arange(cells + 1) / cells, 2))
    return np.array([(*across, *up) for across in sides for up in sides])


@dataclass(frozen=True, eq=False)
class Trials:
    world: World
    n_models: int | None  # None for the tightest rectangle
    bound: int | None  # the N that a theorem asks for, if one applies
    oracle: float  # what a run's risk is compared with: it fails above oracle + ε
    sizes: Ints
    risks: Floats  # (sizes, runs)
    failures: Floats  # (sizes,): the share of the runs that fail
    X: Floats  # the first run's examples
    y: Array
    picks: Floats  # (sizes, 4): the first run's choice
    hypotheses: Floats  # some of the class, the longest consistent first
    survivors: Ints  # (sizes,): how many of the class are consistent with the first run

    def enough(self, delta: float) -> int | None:
        """The first size from which at most a share δ of the runs fail."""
        holds = np.logical_and.accumulate(self.failures[::-1] <= delta)[::-1]
        return int(self.sizes[holds.argmax()]) if holds.any() else None


def trials(cells: int | None, trouble: Trouble, epsilon: float, delta: float, seed: int) -> Trials:
    """ERM over the boxes on a grid of `cells`, or with None, the tightest rectangle."""
    rng, world = np.random.default_rng(seed), World.of(trouble, cells or 6)
    if cells:
        hypotheses = rng.permutation(grid_boxes(cells))  # so that those drawn are a fair sample
        asked = sample_size(len(hypotheses), epsilon, delta, trouble == "none")
        oracle = float(world.risk(hypotheses).min().round(12))
    else:
        hypotheses = (
            world.target[0] + rng.normal(size=(1500, 4)) * 0.3 * rng.random((1500, 1)) ** 2
        ).clip(0, 1)
        asked, oracle = rectangle_sample_size(epsilon, delta), 0.0
    sizes = np.unique(np.append(np.geomspace(1, 1.5 * asked, 44).round().astype(int), asked))
    X, y = world.draw((sizes[-1],), rng)
    picks = (
        _erm(world, hypotheses, cells, sizes, X, y, rng)
        if cells
        else _tightest(world, sizes, X, y, rng)
    )
    risks = world.risk(picks)
    failures = (risks > oracle + epsilon + ROUNDING).mean(axis=1)
    # The bound keeps the noise-free samples short; with noise, no box survives for long.
    wrong = contains(hypotheses[:, None], X[:2000]) != y[:2000]
    lifetimes = np.where(wrong.any(axis=1), wrong.argmax(axis=1), len(X))
    shown = hypotheses[np.argsort(-lifetimes, kind="stable")[:_SHOWN_HYPOTHESES]]
    survivors = (lifetimes >= sizes[:, None]).sum(axis=1)
    n_models, bound = (
        (len(hypotheses), asked) if cells else (None, asked if trouble == "none" else None)
    )
    return Trials(
        world,
        n_models,
        bound,
        oracle,
        sizes,
        risks,
        failures,
        X[:400].copy(),
        y[:400].copy(),
        picks[:, 0].copy(),
        shown,
        survivors,
    )


def _erm(
    world: World,
    boxes: Floats,
    cells: int,
    sizes: Ints,
    X: Floats,
    y: Array,
    rng: np.random.Generator,
) -> Floats:
    """Shape (sizes, runs, 4). A box's errors depend only on the counts of each label in each
    cell, so every run but the first, which is shown, draws those counts directly."""
    edges = np.arange(cells + 1) / cells
    tiles = _tiles(edges, edges)
    positive = world.noise * area(tiles) + (1 - 2 * world.noise) * world.covered(tiles)
    chances = np.concatenate([positive, area(tiles) - positive]).clip(0)
    chances /= chances.sum()
    holds = contains(boxes, (tiles[:, None, ::2] + tiles[:, None, 1::2]) / 2).astype(np.float32)
    kinds = (X * cells).astype(int) @ [cells, 1] + ~y * cells**2
    surplus = np.zeros((RUNS, cells**2), dtype=np.float32)  # negatives less positives
    # Less than one error, added to each box: every run breaks ties in its own random order.
    ties = rng.random((RUNS, len(boxes)), dtype=np.float32) / 2
    parts = chunks(RUNS, 2**16 // len(boxes))  # few enough runs to stay in the processor's cache
    picks = []
    for start, stop in zip([0, *sizes], sizes, strict=False):
        counts = _counts(int(stop - start), chances, rng)
        counts[0] = np.bincount(kinds[start:stop], minlength=len(chances))
        surplus += counts[:, cells**2 :] - counts[:, : cells**2]
        # A box's errors are all the positives, plus the surplus inside it.
        picks.append(
            np.concatenate([(surplus[part] @ holds + ties[part]).argmin(axis=1) for part in parts])
        )
        report(len(picks) / len(sizes))
    return np.asarray(boxes[picks])


def _counts(n: int, chances: Floats, rng: np.random.Generator) -> Array:
    """Multinomial counts for every run. A few draws are quicker made one by one."""
    if n > len(chances) / 2:
        return rng.multinomial(n, chances, RUNS)
    return count_by_row(rng.choice(len(chances), (RUNS, n), p=chances), len(chances))


def _tightest(world: World, sizes: Ints, X: Floats, y: Array, rng: np.random.Generator) -> Floats:
    """Shape (sizes, runs, 4). Before the first positive point, the box is empty."""
    low, high, picks = np.ones((RUNS, 2)), np.zeros((RUNS, 2)), []
    for start, stop in zip([0, *sizes], sizes, strict=False):
        new, positive = world.draw((stop - start, RUNS), rng)
        new[:, 0], positive[:, 0] = X[start:stop], y[start:stop]
        low = np.minimum(low, np.where(positive[..., None], new, 1).min(axis=0))
        high = np.maximum(high, np.where(positive[..., None], new, 0).max(axis=0))
        picks.append(np.stack([np.minimum(low, high), high], axis=-1).reshape(RUNS, 4))
        report(stop / sizes[-1])
    return np.array(picks)


def measured_sample_sizes(
    epsilons: Floats, delta: float, rng: np.random.Generator, most: int = 6, runs: int = 400
) -> Floats:
    """Shape (most, epsilons): the N at which the tightest box in 1..`most` dimensions (of VC
    dimension 2, 4, ...) has risk at most ε in a share 1 - δ of the runs.

    The target holds half the probability. Only positive points move the box, so we draw those,
    and how many examples go by between them.
    """
    n = int((2 * most + 20) / epsilons.min() / 2)
    arrival = np.cumsum(rng.geometric(0.5, (runs, n)), axis=1)
    covered, sizes = np.ones((runs, n), dtype=np.float32), []
    for _ in range(most):
        along = rng.random((runs, n), dtype=np.float32)  # as a share of the target's side
        covered *= np.maximum.accumulate(along, axis=1) - np.minimum.accumulate(along, axis=1)
        # The covered share only grows, so counting finds the first time that it is enough.
        first = np.array([np.searchsorted(run, 1 - 2 * epsilons) for run in covered]).clip(
            max=n - 1
        )
        sizes.append(
            np.quantile(
                np.take_along_axis(arrival, first, 1), 1 - delta, axis=0, method="inverted_cdf"
            )
        )
    return np.array(sizes, dtype=float)
