"""Why only "probably": the samples that never see a rare point."""

import numpy as np

from learnlab.core.pac import RUNS, RarePoint
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks


def rare_point(found: RarePoint, p: float) -> Sheet:
    sizes, share = found.sizes, found.missed.mean(axis=1)
    row, column = np.divmod(np.arange(400), 20)
    missed = found.missed[:, :400]
    runs = Chart(
        f"400 of the {RUNS:,} samples",
        marks.bare((-1, 20)),
        marks.bare((-1, 20)),
        [
            Mark("points", column, row, "muted", "saw the rare point", size=7, show=~missed),
            Mark(
                "points",
                column,
                row,
                "bad",
                "never saw it",
                symbol="x",
                size=13,
                show=missed,
            ),
        ],
    )
    chance = Chart(
        "The chance of never seeing the rare point",
        Axis("N", (0, 1.02 * sizes[-1])),
        Axis("share of samples", (-0.03, 1.03), percent=True),
        [
            Mark("line", sizes, share, "bad", "simulated", width=4, opacity=0.6),
            Mark("line", sizes, found.formula, "ink", f"(1 − {p:g})ᴺ", dash="dash"),
            marks.dot(sizes, share, "bad", size=10),
            *marks.cursor(sizes),
        ],
    )
    sentences = [
        (
            f"{simulated:.1%} of the samples of size {n} miss the rare point.",
            f"The exact probability is {exact:.1%}, and any difference is due to chance. "
            "The probability shrinks as N grows, but never reaches 0.",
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
