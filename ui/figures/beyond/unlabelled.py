"""Clusters, the density, and label spreading."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Bools, Floats
from learnlab.core.data import Dataset, Sample
from learnlab.core.data.grid import Grid
from learnlab.core.evaluation.verdict import LEVEL, paired_p
from learnlab.core.lessons.unlabelled import Clustering, FewLabels
from learnlab.ui.figures.labs.regression import levels
from learnlab.ui.sheet import Axis, Chart, Mark, Raster, Sheet, Slider, marks, style


def clusters(
    data: Dataset,
    pair: tuple[str, str],
    sample: Sample,
    grid: Grid,
    found: Clustering,
    density: Floats,
    outliers: Bools,
) -> Sheet:
    """One step for each round, and a last one that reveals the classes."""
    places, last = marks.scattered(sample), len(found.inertia) - 1
    x, y = places.T
    rounds = [*range(last + 1), last]
    hidden = (np.arange(last + 2) <= last)[:, None]
    k, size = found.centres.shape[1], marks.marker_size(len(sample)) - 1
    codes = (len(data.classes) + np.arange(k)) % len(style.SYMBOLS)  # colours that no class has
    centres = found.centres[rounds]
    drawn = [
        Mark("points", x, y, "muted", "unlabelled", size=size, show=hidden),
        *marks.class_points(
            places, sample.y, data.classes, size=size + 1, show=np.repeat(~hidden, len(x), 1)
        ),
        Mark("points", centres[..., 0], centres[..., 1], "ink", "centre", symbol="x", size=17),
    ]
    axes = marks.map_axes(data, pair, grid)
    sparse = [
        Mark("points", x, y, "muted", hollow=True, size=4),
        Mark(
            "points",
            x[outliers],
            y[outliers],
            "class1",
            "most isolated",
            ring=True,
            size=14,
            width=2.5,
        ),
    ]
    scale = ("density", "low", "high")
    sentences = [
        (
            "The centres start at random.",
            "Each point joins the nearest centre. The mean squared distance to the centres is "
            f"{found.inertia[0]:.3f}.",
        )
    ]
    switched = (found.members[1:] != found.members[:-1]).sum(axis=1)
    sentences += [
        (
            "k-means has converged." if t == last else f"This is round {t}.",
            "Each centre has moved to the mean of its points, and "
            f"{marks.count(switched[t - 1], 'point')} then changed cluster. The mean squared "
            f"distance is {found.inertia[t]:.3f}.",
        )
        for t in range(1, last + 1)
    ]
    largest_class = np.bincount(sample.y).max()
    sentences.append(
        (
            "These are the true classes.",
            f"Clusters and classes agree on at most {found.agreement} of the {len(sample)} points. "
            f"A single cluster would agree on {largest_class}.",
        )
    )
    return Sheet(
        {
            "clusters": Chart(
                "k-means clusters (shaded)",
                *axes,
                drawn,
                Raster.of(codes[found.regions[rounds]], grid),
                subject=data.title,
            ),
            "density": Chart(
                "The density of the inputs",
                *axes,
                sparse,
                Raster.of(levels(density, density), grid, scale),
                subject=data.title,
            ),
        },
        ["clusters density"],
        Slider(
            "round",
            "round",
            [*range(last + 1), 999],
            0,
            [*map(str, range(last + 1)), f"{last}, with classes"],
            seconds=8,
        ),
        sentences,
        {
            "inertia": found.inertia[rounds],
            "first_inertia": found.inertia[0],
            "agreement": found.agreement / len(sample),
            "clusters": k,
            "round": rounds,
            "last_round": last,
            "notes": _used(data, pair, sample),
        },
    )


def _used(data: Dataset, pair: tuple[str, str], sample: Sample) -> tuple[str, ...]:
    complete = len(data.sample(pair))
    said = marks.left_out(len(data), complete, complete)
    if len(sample) < complete:
        said.append(f"This view uses a random {len(sample):,} of the {complete:,} rows.")
    return tuple(said)


def _lead(losses: Floats) -> str:
    """From the 0-1 losses of 1-nn and of spreading, on the same points."""
    if paired_p(losses[:1], losses[1])[0] >= LEVEL:
        return "In this run, neither is clearly better."
    return f"In this run, {('1-nn', 'spreading')[losses.sum(axis=1).argmin()]} does better."


def spreading(
    data: Dataset, pair: tuple[str, str], sample: Sample, grid: Grid, found: FewLabels
) -> Sheet:
    counts, names = np.array(found.counts, dtype=float), ("1-nn", "label spreading")
    labelled = np.argsort(found.order) < counts[:, None]
    places = marks.scattered(sample)
    points = [
        Mark("points", places[:, 0], places[:, 1], "muted", "unlabelled", size=6, show=~labelled),
        *marks.class_points(places, sample.y, data.classes, size=13, show=labelled),
    ]
    wrong = np.zeros((2, *labelled.shape), dtype=bool)  # [method][step][point]
    for step, (n, mistakes) in enumerate(zip(found.counts, found.wrong, strict=True)):
        wrong[:, step, found.order[n:]] = mistakes
    ring = Mark(
        "points", places[:, 0], places[:, 1], "bad", "mistake", ring=True, size=13, width=1.4
    )
    panels = {
        f"map-{i}": Chart(
            name[0].upper() + name[1:],
            *marks.map_axes(data, pair, grid),
            [*points, replace(ring, show=wrong[i])],
            Raster.of(found.regions[:, i], grid),
            subject=data.title,
        )
        for i, name in enumerate(names)
    }
    means, runs = found.errors.mean(axis=0), len(found.errors)
    curves = [
        mark
        for mean, name, (colour, dash) in zip(means.T, names, style.MODELS[::2], strict=True)
        for mark in (
            Mark("line", counts, mean, colour, name, dash=dash, width=2.5),
            marks.dot(counts, mean, colour, size=10, layers=(name,)),
        )
    ]
    panels["errors"] = Chart(
        f"Error on unlabelled points (mean of {marks.count(runs, 'run')})",
        Axis(
            "labelled examples (log scale)",
            (0.9 * counts[0], 1.1 * counts[-1]),
            log=True,
            ticks={n: f"{n:g}" for n in counts},
        ),
        Axis("error", marks.from_zero(means), percent=True),
        [*curves, *marks.cursor(counts)],
    )
    sentences = [
        (
            _lead(mistakes.astype(float)),
            f"1-nn gets {mistakes[0].sum()} of {marks.count(len(sample) - n, 'unlabelled point')} "
            f"wrong, and label spreading gets {mistakes[1].sum()} wrong. Over {runs} runs, their "
            f"mean errors are {alone:.1%} and {spread:.1%}.",
        )
        for n, (alone, spread), mistakes in zip(found.counts, means, found.wrong, strict=True)
    ]
    return Sheet(
        panels,
        ["map-0 map-1", "errors errors"],
        Slider("labelled", "labels", found.counts, 6, seconds=6),
        sentences,
        {
            "labelled": list(found.counts),
            "alone": means[:, 0],
            "spread": means[:, 1],
            "alone_shown": found.errors[0, :, 0],
            "spread_shown": found.errors[0, :, 1],
            "runs": runs,
            "notes": _used(data, pair, sample),
        },
        rows=(1.75, 1),
    )
