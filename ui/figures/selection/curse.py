"""The winner's curse: why the last step of model selection needs a set of its own."""

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.ui.sheet import Axis, Chart, Sheet, Slider, marks


def curse(risks: Floats, n_validation: int) -> Sheet:
    """`risks` is (validation and test, runs, candidates)."""
    runs, most = risks.shape[1:]
    m, means = np.arange(1.0, most + 1), risks.mean(axis=1)
    kinds = dict(zip(("validation", "test"), means, strict=True))
    low, high = np.quantile(risks, [0.25, 0.75], axis=1)
    drift = Chart(
        "The winner's risk: mean and middle half",
        Axis("candidates", (0, most + 1)),
        Axis("risk", marks.from_zero(high), percent=True),
        [
            *(marks.band(m, low[i], high[i], kind) for i, kind in enumerate(kinds)),
            *(marks.risk_line(kind, m, mean) for kind, mean in kinds.items()),
            *marks.cursor(m, **kinds),
        ],
    )
    width = max(1, n_validation // 25)  # errors in each bar
    edges = (np.arange(0, n_validation + width + 1, width) - 0.5) / n_validation
    shares = np.array(
        [[np.histogram(column, edges)[0] / runs for column in each.T] for each in risks]
    )
    spread = Chart(
        f"The winner's risk in each of {runs} runs",
        Axis("the winner's risk", (edges[0], edges[-1]), percent=True),
        Axis("share of runs", marks.from_zero(shares), percent=True),
        [
            *marks.histogram(edges, shares[0], "validation", "validation"),
            *marks.histogram(edges, shares[1], "test", "test", dash="dashdot"),
        ],
    )
    sentences = [
        (
            f"We choose the best of {i + 1} candidates." if i else "There is only one candidate.",
            f"On average, its validation risk is {validation:.1%} and its test risk is "
            f"{test:.1%}. Each set has {n_validation} examples.",
        )
        for i, (validation, test) in enumerate(means.T)
    ]
    return Sheet(
        {"drift": drift, "spread": spread},
        ["drift spread"],
        Slider("m", "candidates", range(1, most + 1), 10),
        sentences,
        {
            "m": m,
            "n_validation": n_validation,
            "field": [marks.count(n, "candidate") for n in range(1, most + 1)],
            "validation_risk": means[0],
            "test_risk": means[1],
            "optimism": means[1] - means[0],
        },
    )
