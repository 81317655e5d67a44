"""Unsupervised, semi-supervised and reinforcement learning."""

from typing import Any

import numpy as np

from core.arrays import Bools, Floats
from core.data import Dataset, Sample
from core.grid import Grid
from core.reinforcement import ACTIVE, CELLS, EPISODES, STATES
from core.unlabelled import Clustering, FewLabels

from . import marks, style
from .regression import levels
from .sheet import Axis, Chart, Mark, Raster, Sheet, Slider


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
    (x, y), last = sample.X.T, len(found.inertia) - 1
    rounds = [*range(last + 1), last]
    hidden = (np.arange(last + 2) <= last)[:, None]
    k, size = found.centres.shape[1], marks.marker_size(len(sample)) - 1
    codes = (len(data.classes) + np.arange(k)) % len(style.SYMBOLS)  # colours that no class has
    centres = found.centres[rounds]
    drawn = [
        Mark("points", x, y, "muted", "class hidden", size=size, show=hidden),
        *marks.class_points(
            sample.X, sample.y, data.classes, size=size + 1, show=np.repeat(~hidden, len(x), 1)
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
            "outlier: the sparsest 5%",
            ring=True,
            size=14,
            width=2.5,
        ),
    ]
    scale = ("density", "low", "high")
    sentences = [
        (
            "Random centres.",
            f"Each point joins the nearest of {k}. The mean squared "
            f"distance is {found.inertia[0]:.3f}.",
        )
    ]
    sentences += [
        (
            "Settled." if t == last else f"Round {t}.",
            "Each centre has moved to the mean of its points. The mean squared "
            f"distance is {found.inertia[t]:.3f}.",
        )
        for t in range(1, last + 1)
    ]
    sentences.append(
        (
            "The classes, revealed.",
            f"Without seeing one label, the clusters match {found.agreement} of {len(sample)}.",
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
            [*map(str, range(last + 1)), "reveal"],
            seconds=8,
        ),
        sentences,
        {
            "inertia": found.inertia[rounds],
            "first_inertia": found.inertia[0],
            "agreement": found.agreement / len(sample),
            "clusters": k,
            "notes": _used(data, sample),
        },
    )


def _used(data: Dataset, sample: Sample) -> tuple[str, ...]:
    return (f"This view uses {len(sample):,} of the {len(data):,} rows.",) * (
        len(sample) < len(data)
    )


def spreading(
    data: Dataset, pair: tuple[str, str], sample: Sample, grid: Grid, found: FewLabels
) -> Sheet:
    counts, names = np.array(found.counts, dtype=float), ("1-nn on the labelled", "label spreading")
    labelled = np.argsort(found.order) < counts[:, None]
    points = [
        Mark(
            "points", sample.X[:, 0], sample.X[:, 1], "muted", "unlabelled", size=4, show=~labelled
        ),
        *marks.class_points(sample.X, sample.y, data.classes, size=11, show=labelled),
    ]
    panels = {
        f"map-{i}": Chart(
            name[0].upper() + name[1:],
            *marks.map_axes(data, pair, grid),
            points,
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
            marks.dot(counts, mean, colour, size=10),
        )
    ]
    panels["errors"] = Chart(
        f"Errors on the unlabelled points (mean of {marks.count(runs, 'run')})",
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
            "Spreading is ahead." if spread < alone - 0.005 else "Spreading gains nothing here.",
            f"With {n} labels, 1-nn gets {alone:.1%} of the rest wrong on "
            f"average, and label spreading {spread:.1%}. "
            f"In the run shown they get {here[0]:.1%} and {here[1]:.1%} wrong.",
        )
        for n, (alone, spread), here in zip(found.counts, means, found.errors[0], strict=True)
    ]
    return Sheet(
        panels,
        ["map-0 map-1", "errors errors"],
        Slider("labelled", "labelled", found.counts, 6, seconds=6),
        sentences,
        {
            "labelled": list(found.counts),
            "alone": means[:, 0],
            "spread": means[:, 1],
            "notes": _used(data, sample),
        },
        rows=(1.75, 1),
    )


def _squares(centres: Any, half: Any) -> tuple[Floats, Floats]:
    x, y = np.transpose(centres)
    return marks.joined(x - half, x + half, x + half, x - half), marks.joined(
        y - half, y - half, y + half, y + half
    )


def _ice(title: str, q: Floats) -> Chart:
    """`q` is ([step,] state, action). A square's area is the size of the state's value."""
    places = np.array(STATES)[ACTIVE]
    values, policy = q.max(axis=-1)[..., ACTIVE], q.argmax(axis=-1)[..., ACTIVE]
    untried = ~q[..., ACTIVE, :].any(axis=-1)
    x, y = places.T
    walls, goals, pits = (
        [place for place, sign in CELLS.items() if sign == wanted] for wanted in "#+-"
    )
    lines = np.arange(5) - 0.5
    drawn = [
        Mark(
            "line",
            marks.joined(lines, lines),
            marks.joined(-0.5, 3.5 + 0 * lines),
            "muted",
            width=1,
        ),
        Mark(
            "line",
            marks.joined(-0.5, 3.5 + 0 * lines),
            marks.joined(lines, lines),
            "muted",
            width=1,
        ),
        Mark("area", *_squares(walls, 0.5), "muted", "wall", opacity=0.7),
        Mark("area", *_squares(goals, 0.5), "good", opacity=0.5),
        Mark("area", *_squares(pits, 0.5), "bad", opacity=0.4),
        Mark(
            "text",
            *np.transpose(goals + pits),
            text=["goal +1"] * len(goals) + ["pit −1"] * len(pits),
            size=10,
        ),
        Mark(
            "area",
            *_squares(places, 0.45 * np.sqrt(values.clip(0, 1))),
            "good",
            "value above 0",
            opacity=0.2,
        ),
        Mark(
            "area",
            *_squares(places, 0.45 * np.sqrt((-values).clip(0, 1))),
            "bad",
            "below 0",
            opacity=0.2,
        ),
        Mark(
            "text",
            x,
            y + 0.12,
            text=np.where(untried, "?", np.array(list("↑→↓←"))[policy]).ravel().tolist(),
            size=17,
        ),
        Mark(
            "text",
            x,
            y - 0.25,
            text=[f"{value:z.2f}".replace("-", "−") for value in values.ravel()],
            size=9,
        ),
    ]
    return Chart(
        title,
        marks.bare((-0.55, 3.55)),
        marks.bare((-0.55, 3.55)),
        drawn,
        equal=True,
        summary="Arrows show the policy.",
    )


def q_learning(learned: Floats, optimal: Floats, achieved: Floats) -> Sheet:
    """`achieved` is the true value of each step's policy, in each state."""
    best = optimal.max(axis=1)
    error = np.abs(learned.max(axis=2) - best)[:, ACTIVE].mean(axis=1)
    regret = (best - achieved)[:, ACTIVE].mean(axis=1).clip(0)
    right = (optimal[np.arange(len(best)), learned.argmax(axis=2)] >= best - 1e-9)[:, ACTIVE].sum(
        axis=1
    )
    steps = np.arange(len(EPISODES))
    ticks = {float(EPISODES.index(n)): f"{n:,}" for n in (0, 10, 100, 1000, 5000)}
    gaps = Chart(
        "The gap to the best, averaged over the cells",
        Axis("episodes", (-0.5, len(steps) - 0.3), ticks=ticks),
        Axis("gap", marks.from_zero(error, regret)),
        [
            Mark("line", steps, error, "model", "error of the learned values", width=2.5),
            Mark(
                "line",
                steps,
                regret,
                "rival",
                "reward lost by the learned policy",
                dash="dash",
                width=2.5,
            ),
            *marks.cursor(steps),
        ],
    )
    sentences = [
        (
            f"After {marks.count(n, 'episode')},",
            f"the agent picks a best move in {right[i]} of {ACTIVE.sum()} cells, and its "
            f"values are off by {error[i]:.2f} on average.",
        )
        for i, n in enumerate(EPISODES)
    ]
    return Sheet(
        {
            "learned": _ice("Q-learning: by acting", learned),
            "optimal": _ice("Value iteration: by knowing the rules", optimal),
            "gaps": gaps,
        },
        ["learned optimal", "gaps gaps"],
        Slider("episodes", "episodes", EPISODES, 10, [f"{n:,}" for n in EPISODES], seconds=10),
        sentences,
        {"error": error, "regret": regret, "right": right},
        rows=(2, 1),
    )
