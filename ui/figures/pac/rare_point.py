"""Why only "probably": the samples that never see a rare point."""

import numpy as np

from learnlab.core.pac import RUNS, RarePoint
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks


def rare_point(found: RarePoint, p: float) -> Sheet:
    sizes, share = found.sizes, found.missed.mean(axis=1)
    row, column = np.divmod(np.arange(400), 20)
    missed = found.missed[:, :400]
    runs = Chart(
        f"400 of {RUNS:,} training sets",
        marks.bare((-1, 20)),
        marks.bare((-1, 20)),
        [
            Mark("points", column, row, "muted", "one training set", size=7),
            Mark(
                "points",
                column,
                row,
                "bad",
                "misses the rare input",
                symbol="x",
                size=13,
                show=missed,
            ),
        ],
    )
    chance = Chart(
        "The chance of missing the rare input",
        Axis("training set size N", (0, 1.02 * sizes[-1])),
        Axis("share of training sets", (-0.03, 1.03), percent=True),
        [
            Mark("line", sizes, share, "bad", "simulated", width=4, opacity=0.6),
            Mark(
                "line",
                sizes,
                found.formula,
                "ink",
                f"(1 − {p:g})ᴺ",
                dash="dash",
                layers=("formula",),
            ),
            marks.dot(sizes, share, "bad", size=10, layers=("simulated",)),
            *marks.cursor(sizes),
        ],
    )
    sentences = [
        (
            f"{simulated:.1%} of the training sets of size {n} miss the rare input.",
            f"The exact probability is {exact:.1%}. It shrinks as N grows, but never reaches 0.",
        )
        for n, simulated, exact in zip(sizes, share, found.formula, strict=True)
    ]
    return Sheet(
        {"runs": runs, "chance": chance},
        ["runs chance"],
        Slider("n", "N", sizes.tolist(), 10),
        sentences,
        {"n": sizes, "p": p, "simulated": share, "formula": found.formula},
        columns=(1, 1.3),
    )
