"""The spam filter: what the ratio of two costs does to the threshold, the regions and the bill."""

from fractions import Fraction
from typing import Any

import numpy as np

from learnlab.core.arrays import Array
from learnlab.core.lessons.spam import CLASSES, PRICES, VARIABLES, Filters, threshold
from learnlab.ui.figures.labs.classification import confusion_table
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Raster, Sheet, Slider, marks

_BLIND = PRICES.index((1, 1))


def spam_filter(found: Filters, k: int, weighted: bool, flipped: bool) -> Sheet:
    ratios = np.array([fp / fn for fp, fn in PRICES])
    thresholds = np.array([threshold(*prices) for prices in PRICES])
    aware, blind = found.totals.diagonal(), found.totals[:, _BLIND]
    differing = (found.regions != found.weighted_regions).sum(axis=(1, 2))
    regions = found.weighted_regions if weighted else found.regions
    how = "weighted votes" if weighted else "a threshold"
    ticks = {0.05: "1:20", 0.2: "1:5", 1.0: "1:1", 5.0: "5:1", 20.0: "20:1"}
    bill = Chart(
        "Total cost on new messages",
        Axis("cost of FP : cost of FN", (0.04, 25), log=True, ticks=ticks),
        Axis("cost", marks.from_zero(aware, blind)),
        [
            Mark("line", ratios, aware, "validation", "with costs", width=2.5),
            Mark("line", ratios, blind, "muted", "ignoring costs", dash="dot"),
            marks.dot(ratios, blind, "muted", symbol="square", layers=("ignoring costs",)),
            marks.dot(ratios, aware, "validation", size=10, layers=("with costs",)),
            *marks.cursor(ratios),
        ],
    )
    sentences = [
        (
            # As a fraction, because a vote can fall between a threshold and its rounded value.
            f"Block a message when over {Fraction(thresholds[i]).limit_denominator()} "
            "of its neighbours are spam.",
            f"The total cost is {aware[i]:g}, against {blind[i]:g} for the filter that ignores costs. "
            f"Weighting the votes gives {'a different' if differing[i] else 'the same'} map.",
        )
        for i, (fp, fn) in enumerate(PRICES)
    ]
    return Sheet(
        {
            "aware": _map(f"The filter with costs, by {how}", found, regions, found.predictions),
            "blind": _map(
                "The filter that ignores costs",
                found,
                found.regions[_BLIND],
                found.predictions[[_BLIND]],
            ),
            "aware-matrix": Card(
                "Confusion matrix with costs",
                [confusion_table(found.confusion, CLASSES, flipped=flipped)],
            ),
            "blind-matrix": Card(
                "Confusion matrix ignoring costs",
                [confusion_table(found.confusion[[_BLIND]], CLASSES, flipped=flipped)],
            ),
            "votes": _votes(found, k, thresholds),
            "bill": bill,
        },
        ["aware blind votes", "aware blind bill", "aware-matrix blind-matrix bill"],
        Slider(
            "ratio", "FP : FN", ratios.tolist(), 4, [f"{fp:g} : {fn:g}" for fp, fn in PRICES], 8
        ),
        sentences,
        {
            "fp": [fp for fp, _ in PRICES],
            "fn": [fn for _, fn in PRICES],
            "threshold": thresholds,
            "cost": aware,
            "blind_cost": blind,
            "blocked": found.confusion[:, 1, 0],
            "blind_blocked": found.confusion[_BLIND, 1, 0],
            "errors": found.confusion[:, 1, 0] + found.confusion[:, 0, 1],
            "blind_errors": found.totals[_BLIND, _BLIND],
            "differing": differing,
            "k": k,
        },
        rows=(1.6, 0.55, 1),
    )


def _map(title: str, found: Filters, regions: Array, predictions: Array) -> Chart:
    X, y = found.held_out.X, found.held_out.y
    ring: dict[str, Any] = {"ring": True, "size": 13, "width": 1.4, "show": predictions != y}
    return Chart(
        title,
        Axis(VARIABLES[0], found.grid.ranges[0]),
        Axis(VARIABLES[1], found.grid.ranges[1]),
        [
            *marks.class_points(X, y, CLASSES, hollow=True, size=5),
            Mark("points", X[:, 0], X[:, 1], "validation", "mistake", **ring),
        ],
        Raster.of(regions, found.grid),
    )


def _votes(found: Filters, k: int, thresholds: Array) -> Chart:
    counts = [
        np.bincount(found.votes[found.held_out.y == code], minlength=k + 1) for code in (0, 1)
    ]
    edges = (np.arange(k + 2) - 0.5) / k
    bars = [
        *marks.histogram(edges, counts[0], "class0", CLASSES[0]),
        *marks.histogram(edges, counts[1], "class1", CLASSES[1], dash="dash"),
    ]
    return Chart(
        "How the neighbours vote",
        Axis("share of spam neighbours", (edges[0], edges[-1]), percent=True),
        Axis("messages", marks.from_zero(counts)),
        [*bars, marks.vertical(thresholds, name="threshold")],
    )
