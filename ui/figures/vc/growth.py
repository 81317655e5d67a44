"""Growth of the number of labelings, and of the sample size that learning takes."""

from collections.abc import Sequence

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.shattering import VC_DIMENSIONS
from learnlab.core.shattering.growth import cover_count, is_exact, sauer_bound
from learnlab.ui.figures.vc.shattering import FAMILIES
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks


def growth(
    family: str, counts: Sequence[int], parameters: int, simulated: Floats, runs: int
) -> Sheet:
    sizes, d = list(range(1, len(counts) + 1)), VC_DIMENSIONS[family]
    everything, sauer = [2**n for n in sizes], [sauer_bound(n, d) for n in sizes]
    cover = [cover_count(n, parameters) / 2**n for n in sizes]
    exact = sum(is_exact(family, n) for n in sizes)
    most = [Mark("line", sizes[:exact], counts[:exact], "model", "growth function", width=2.5)]
    if exact < len(sizes):
        most.append(Mark("points", sizes[exact:], counts[exact:], "model", "most found", size=6))
    axis = Axis("points n", (0.5, sizes[-1] + 0.5))
    counted = Chart(
        f"Labelings by {FAMILIES[family].lower()}",
        axis,
        Axis("labelings (log scale)", (1, 1.5 * everything[-1]), log=True),
        [
            Mark("line", sizes, everything, "muted", "all: 2ⁿ", dash="dot"),
            Mark(
                "line",
                sizes,
                sauer,
                "rival",
                f"Sauer's bound, d = {d}",
                dash="dash",
                layers=("Sauer",),
            ),
            *most,
            marks.dot(sizes, counts, "model", size=10, layers=("growth function",)),
            *marks.cursor(sizes),
        ],
    )
    separable = Chart(
        f"Linear classifiers with d = {parameters} parameters",
        axis,
        Axis("separable labelings", (-0.03, 1.03), percent=True),
        [
            Mark("line", sizes, cover, "ink", "Cover's formula"),
            Mark("points", sizes, simulated, "model", f"{runs} random trials"),
            marks.dot(2 * parameters, 0.5, "bad", "one half at n = 2d", symbol="x", size=13),
            *marks.cursor(sizes),
        ],
    )
    sentences = [
        (
            f"{FAMILIES[family]} give {'up to' if n <= exact else 'at least'} {counts[i]:,} of the "
            f"{everything[i]:,} labelings of {marks.count(n, 'point')}.",
            f"With {parameters} parameters, {simulated[i]:.1%} of the random labelings were "
            f"separable. Cover's formula gives {cover[i]:.1%}.",
        )
        for i, n in enumerate(sizes)
    ]
    return Sheet(
        {"counts": counted, "cover": separable},
        ["counts cover"],
        Slider("n", "n", sizes, 6, seconds=8),
        sentences,
        {
            "n": sizes,
            "d": d,
            "count": list(counts),
            "total": everything,
            "sauer": sauer,
            "cover": cover,
            "simulated": simulated,
            "parameters": parameters,
        },
    )


def fundamental(epsilons: Floats, delta: float, measured: Floats, d: int) -> Sheet:
    """`measured` is [d/2 - 1][ε]."""
    inverse, dimensions = (
        np.reciprocal(epsilons),
        np.arange(2, 2 * len(measured) + 1, 2, dtype=float),
    )
    surprise, row = np.log(1 / delta), d // 2 - 1
    lower = (dimensions[:, None] + surprise) * inverse
    upper = (dimensions[:, None] * np.log(inverse) + surprise) * inverse

    def lines(x: Floats, values: Floats, low: Floats, high: Floats) -> list[Mark]:
        """The theorem gives no constants, so each shape is scaled to the first measurement."""
        low, high = (shape * values[..., :1] / shape[..., :1] for shape in (low, high))
        return [
            Mark("line", x, low, "good", "shape of lower bound", dash="dash", layers=("shapes",)),
            Mark("line", x, high, "rival", "shape of upper bound", dash="dot", layers=("shapes",)),
            Mark("points", x, values, "model", "measured"),
        ]

    sizes = Axis("examples needed", marks.from_zero(1.25 * measured))
    by_accuracy = [
        *lines(inverse, measured[row], lower[row], upper[row]),
        *marks.cursor(inverse),
        marks.dot(inverse, measured[row], "model", size=13, layers=("cursor",)),
    ]
    by_dimension = [*lines(dimensions, measured.T, lower.T, upper.T), marks.vertical(d, width=1)]
    other = 0 if d == dimensions[-1] else -1  # the dimension to compare with
    sentences = [
        (
            f"At d = {d}, about {n:,.0f} examples are needed.",
            f"That gave a risk of at most ε = {epsilon:.1%} in {1 - delta:.0%} of the runs. "
            f"At d = {dimensions[other]:.0f} it took about {compared:,.0f} examples.",
        )
        for epsilon, n, compared in zip(epsilons, measured[row], measured[other], strict=True)
    ]
    return Sheet(
        {
            "accuracy": Chart(
                f"Sample size against 1/ε, at d = {d}",
                Axis("1/ε", (0, 1.04 * inverse[-1])),
                sizes,
                by_accuracy,
            ),
            "dimension": Chart(
                "Sample size against d, at this ε",
                Axis("VC dimension d", (1, dimensions[-1] + 1)),
                sizes,
                by_dimension,
            ),
        },
        ["accuracy dimension"],
        Slider("accuracy", "1/ε", inverse.round().astype(int).tolist(), 50, seconds=6),
        sentences,
        {
            "epsilon": epsilons,
            "confidence": 1 - delta,
            "d": d,
            "needed": measured[row],
            "needed_at_10": measured[row, 0],
        },
    )
