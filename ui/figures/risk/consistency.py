"""True risks as the training set grows: consistency, and LDA against K-nn."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.truth import cover_hart_bound
from learnlab.core.evaluation.verdict import LEVEL, paired_p
from learnlab.core.lessons.consistency import Growth
from learnlab.ui.sheet import Axis, Chart, Mark, Range, Raster, Sheet, Slider, marks, style

CLASSES = ("A", "B")
PLOTTED = 200
_FIRST_RUN = [
    ("This is a draft.", "It shows one run on a coarse map. More runs are being computed.")
]


def n_slider(sizes: Sequence[int], default: int) -> Slider:
    return Slider("n", "N", sizes, default, seconds=8)


def n_axis(sizes: Sequence[int]) -> Axis:
    ticks = {10.0**power: f"{10**power:,}" for power in range(5)}
    return Axis("examples N (log scale)", (0.9 * sizes[0], 1.25 * sizes[-1]), log=True, ticks=ticks)


def first_examples(X: Floats, y: Any, sizes: Sequence[int], size: float) -> list[Mark]:
    """The first N examples, as many as stay legible."""
    show = np.arange(PLOTTED) < np.array(sizes)[:, None]
    return marks.class_points(X[:PLOTTED], y[:PLOTTED], CLASSES, size=size, show=show)


def _map(title: str, found: Growth, model: int) -> Chart:
    bare = [marks.bare(span) for span in found.grid.ranges]
    drawn = [
        *first_examples(found.X, found.y, found.sizes, 5),
        marks.bayes_boundary(found.boundary),
    ]
    return Chart(title, bare[0], bare[1], drawn, Raster.of(found.maps[:, model], found.grid))


def _curves(
    title: str,
    found: Growth,
    names: Sequence[str],
    looks: Sequence[int],
    levels: list[Mark],
    span: Range = (0, 0.6),
) -> Chart:
    sizes, drawn = np.array(found.sizes, dtype=float), []
    for name, look, risks in zip(names, looks, found.risks.transpose(2, 0, 1), strict=True):
        colour, dash = style.MODELS[look]
        drawn += [
            marks.band(sizes, risks.min(axis=0), risks.max(axis=0), colour, layers=(name,)),
            Mark("line", sizes, risks.mean(axis=0), colour, name, dash=dash, width=2.5),
            marks.dot(sizes, risks.mean(axis=0), colour, size=10, layers=(name,)),
        ]
    risk = Axis("true risk", span, percent=True)
    return Chart(title, n_axis(found.sizes), risk, [*drawn, *levels, *marks.cursor(sizes)])


def _summary(runs: int) -> str:
    return f"mean and range of {runs} runs" if runs > 1 else "draft of one run"


def consistency(found: Growth, limit: float) -> Sheet:
    """`limit` is the risk of 1-nn with endless data."""
    bayes, bound = found.bayes, cover_hart_bound(found.bayes, 2)
    names = ["K = 1", "K = 5", "K ≈ √N", "K ≈ N/2"]
    means = found.risks.mean(axis=0)
    levels = [
        marks.bayes_level(bayes),
        marks.horizontal(limit, "rival", "limit of 1-nn", width=1),
        marks.horizontal(bound, "muted", "Cover–Hart bound", width=1, dash="dash"),
    ]
    panels = {f"rule-{i}": _map(f"K-nn with {name}", found, i) for i, name in enumerate(names)}
    sentences = [
        (
            f"The Bayes risk is {bayes:.1%}.",
            f"With {n:,} examples, the mean true risk is {one:.1%} for K = 1, {five:.1%} for "
            f"K = 5, {root:.1%} for K ≈ √N and {half:.1%} for K ≈ N/2.",
        )
        for n, (one, five, root, half) in zip(found.sizes, means, strict=True)
    ]
    return Sheet(
        panels
        | {
            "risk": _curves(
                f"True risk: {_summary(len(found.risks))}", found, names, range(4), levels
            )
        },
        ["rule-0 rule-1 risk", "rule-2 rule-3 risk"],
        n_slider(found.sizes, 100),
        sentences if len(found.risks) > 1 else _FIRST_RUN,
        {"n": list(found.sizes), "bayes": bayes, "limit": limit, "bound": bound}
        | dict(zip(("one", "five", "root", "half"), means.T, strict=True)),
        columns=(1, 1, 2.1),
    )


def _better(lda: Floats, knn: Floats) -> str:
    """From the two risks on each run's sample."""
    if paired_p(lda[None], knn)[0] >= LEVEL:
        return "too close to call"
    return "LDA is better" if lda.mean() < knn.mean() else "K-nn is better"


def duel(titles: Sequence[str], studies: Sequence[Growth]) -> Sheet:
    """Each study is a growth of LDA and K-nn, on one distribution."""
    names, panels, facts = ["LDA", "K-nn"], {}, dict[str, Any]()
    for key, title, found in zip(("holds", "fails"), titles, studies, strict=True):
        bayes, top = found.bayes, found.risks.mean(axis=0).max()
        span = bayes - 0.1 * (top - bayes), top + 0.3 * (top - bayes)
        floor = [marks.bayes_level(bayes)]
        panels[f"{key}-lda"] = _map(f"{title}: LDA", found, 0)
        panels[f"{key}-knn"] = _map(f"{title}: K-nn", found, 1)
        panels[key] = _curves(
            f"{title}: {_summary(len(found.risks))}", found, names, (0, 2), floor, span
        )
        lda, knn = found.risks.mean(axis=0).T
        facts |= {f"{key}_lda": lda, f"{key}_knn": knn, f"{key}_bayes": bayes}
        facts[f"{key}_verdict"] = [_better(*risks) for risks in found.risks.transpose(1, 2, 0)]

    def reading(key: str, title: str, i: int) -> str:
        lda, knn, verdict = (facts[f"{key}_{fact}"][i] for fact in ("lda", "knn", "verdict"))
        return f"{title}: {verdict} (LDA {lda:.1%}, K-nn {knn:.1%})."

    sizes = found.sizes
    sentences = [
        (
            f"These are the mean true risks with {n:,} examples.",
            f"{reading('holds', titles[0], i)} {reading('fails', titles[1], i)}",
        )
        for i, n in enumerate(sizes)
    ]
    return Sheet(
        panels,
        ["holds-lda holds-knn holds", "fails-lda fails-knn fails"],
        n_slider(sizes, 20),
        sentences if len(found.risks) > 1 else _FIRST_RUN,
        facts
        | {
            "n": list(sizes),
            "source": f"the mean of {len(found.risks)} runs",
        },
        columns=(1, 1, 1.9),
    )
