"""Learning with no labels, or with few: clusters, the density, and label spreading."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.vq import vq
from scipy.linalg import solve
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from learnlab.core.arrays import Array, Bools, Floats, Ints
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.encoding import Encoding
from learnlab.core.data.grid import Grid, padded_range
from learnlab.core.errors import InputError
from learnlab.core.loops import chunks, each
from learnlab.core.losses import ZeroOne
from learnlab.core.neighbors import compact_path
from learnlab.core.risk import confusion_matrix
from learnlab.core.splits import Scaling

MAX_ROWS = 600
_ALPHA = 0.8  # the share of its label that a point takes from its neighbours
LABELLED = (3, 4, 6, 9, 12, 18, 27, 40, 60)


def examples(data: Dataset, pair: Sequence[str], cells: int) -> tuple[Sample, Grid]:
    """At most `MAX_ROWS` random rows, and a grid for their map."""
    sample = data.sample(pair).shuffled().take(slice(MAX_ROWS))
    ranges = tuple(
        data.span(name, values) if name in data.levels else padded_range(values)
        for name, values in zip(pair, sample.X.T, strict=True)
    )
    return sample, Grid(ranges, cells)


def _on_text_values(places: Floats, sample: Sample) -> Floats:
    """A text value fills a band of the map, so each place in the band stands for that value."""
    return np.where(np.isin([0, 1], sample.text), np.rint(places), places)


@dataclass(frozen=True, eq=False)
class Clustering:
    """Row t is the state after t rounds of k-means."""

    centres: Floats  # (rounds + 1, k, 2), in the original units
    members: Ints
    regions: Array
    inertia: Floats  # the mean squared distance to the nearest centre, standardised
    agreement: int  # points whose cluster matches their class, under the best pairing


def k_means(sample: Sample, k: int, grid: Grid, rng: np.random.Generator) -> Clustering:
    """Lloyd's algorithm from k random points: assign each point to its nearest centre, move each
    centre to the mean of its points, and repeat until nothing changes.

    A text variable must have at most two values, so that a centre has a place on its axis.
    """
    scale = Scaling.fit(sample.X)
    X, cells = scale(sample.X), scale(_on_text_values(grid.points(), sample))
    if len(distinct := np.unique(X, axis=0)) < k:
        raise InputError(f"{k} clusters need {k} different points, and there are {len(distinct)}.")
    centres = [rng.permutation(distinct)[:k]]
    states = [vq(X, centres[0])]
    while len(states) < 2 or (states[-1][0] != states[-2][0]).any():
        own = [X[states[-1][0] == j] for j in range(k)]
        centres.append(
            np.array([p.mean(axis=0) if len(p) else centres[-1][j] for j, p in enumerate(own)])
        )
        states.append(vq(X, centres[-1]))
    members = np.array([state[0] for state in states])
    inertia = np.array([(state[1] ** 2).mean() for state in states])
    regions = np.array([vq(cells, each)[0].reshape(grid.shape) for each in centres], dtype=np.uint8)
    table = confusion_matrix(members[-1], sample.y, max(k, sample.y.max() + 1))
    agreement = int(table[linear_sum_assignment(table, maximize=True)].sum())
    return Clustering(
        np.array(centres) * scale.spread + scale.centre, members, regions, inertia, agreement
    )


def density(sample: Sample, grid: Grid) -> tuple[Floats, Bools]:
    """A Gaussian kernel estimate on the grid (Scott's bandwidth, in standard units), and the 5%
    of the points around which the others are sparsest."""
    X, places = sample.X, np.column_stack([grid.centres(0), grid.centres(1)])
    scale, width = Scaling.fit(X), len(X) ** (-1 / 6)
    points, centres = scale(X), scale(_on_text_values(places, sample))
    across, up = np.exp(-0.5 * ((centres[:, None] - points) / width) ** 2).transpose(2, 0, 1)
    crowding = np.exp(-0.5 * cdist(points, points, "sqeuclidean") / width**2).sum(axis=1)
    outliers = np.isin(np.arange(len(X)), np.argsort(crowding)[: max(1, round(0.05 * len(X)))])
    return up @ across.T / (len(X) * 2 * np.pi * width**2), outliers


def _kernel(X: Floats, others: Floats) -> Floats:
    """Gaussian weights, kept above 0 so that a far-off point still has neighbours."""
    return np.asarray(np.exp(-np.minimum(8 * cdist(X, others, "sqeuclidean"), 200)))


@dataclass(frozen=True, eq=False)
class FewLabels:
    counts: Sequence[int]
    order: Ints  # the first run labels the points in this order
    errors: Floats  # (runs, counts, 2): of 1-nn and of spreading, on the unlabelled points
    regions: Array  # (counts, 2, cells, cells), of the first run
    wrong: list[Bools]  # for each count, (2, unlabelled points): the first run's mistakes


def _influence(X: Floats) -> Floats:
    """[i][j]: how much of point j's label reaches point i in label spreading (Zhou et al., 2004).

    Spreading repeats F ← αSF + (1 - α)Y, where S is the graph's weights over the square roots of
    both degrees. Its limit is (1 - α)(I - αS)⁻¹Y, so one inverse serves every choice of labels Y.
    """
    weights = _kernel(X, X)
    np.fill_diagonal(weights, 0)
    roots, identity = np.sqrt(weights.sum(axis=1)), np.eye(len(X))
    system = identity - _ALPHA * weights / np.outer(roots, roots)
    return np.asarray(solve(system, identity, assume_a="pos"))


def few_labels(sample: Sample, grid: Grid, runs: int, seed: int) -> FewLabels:
    encode, y = Encoding.fit(sample), sample.y  # the inputs of all points take part in training
    X, present = encode(sample.X), len(np.unique(y))
    counts = [n for n in sorted({present, *LABELLED}) if present <= n < len(y)]
    if present < 2 or not counts:
        raise InputError("This needs at least two classes, and more points than classes.")
    influence, cells, one_hot = _influence(X), encode(grid.points()), np.eye(y.max() + 1)[y]

    def nearest(known: Ints, queries: Floats) -> Array:
        return np.asarray(compact_path(X[known], y[known], queries, 1, ZeroOne())[0])

    def once(run: int) -> tuple[Ints, list[Bools], list[Floats]]:
        order = np.random.default_rng([seed, run]).permutation(len(y))
        firsts = np.unique(y[order], return_index=True)[1]  # one of each class comes first
        order = np.concatenate([order[firsts], np.delete(order, firsts)])
        wrong, labels = [], []
        for n in counts:
            known, hidden = order[:n], order[n:]
            shares = influence[:, known] @ one_hot[known]
            shares /= shares.sum(axis=1, keepdims=True)
            guesses = nearest(known, X[hidden]), shares[hidden].argmax(axis=1)
            wrong.append(np.array(guesses) != y[hidden])
            labels.append(shares)
        return order, wrong, labels

    results = each(once, range(runs))
    errors = np.array([[mistakes.mean(axis=1) for mistakes in wrong] for _, wrong, _ in results])
    order, wrong, labels = results[0]
    side_by_side = np.hstack(labels)
    sums = np.vstack([_kernel(cells[part], X) @ side_by_side for part in chunks(len(cells), 100)])
    spread = sums.reshape(len(cells), len(counts), -1).argmax(axis=2).T
    regions = np.stack([[nearest(order[:n], cells) for n in counts], spread], axis=1)
    return FewLabels(counts, order, errors, regions.reshape(-1, 2, *grid.shape), wrong)
