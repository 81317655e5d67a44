"""The law of large numbers: a fixed model's empirical risk as samples grow."""

import numpy as np

from learnlab.core.lessons.consistency import LargeNumbers
from learnlab.ui.figures.risk.consistency import CLASSES, PLOTTED, first_examples, n_axis, n_slider
from learnlab.ui.sheet import Axis, Chart, Mark, Raster, Sheet, marks

_OWN = "training risk of 1-nn"


def large_numbers(found: LargeNumbers, shifted: bool) -> Sheet:
    sizes, running, risk = found.sizes.tolist(), found.running, found.risk
    points = first_examples(found.X, found.y, sizes, 7)
    reach = 2 * np.sqrt(risk * (1 - risk) / found.sizes)
    samples = f"{len(running)} samples"
    curves = [
        marks.band(
            found.sizes.astype(float), risk - reach, risk + reach, "muted", "± 2 standard errors"
        ),
        Mark(
            "line",
            *marks.strands(found.sizes, running),
            "validation",
            samples,
            width=1,
            opacity=0.55,
            layers=("samples",),
        ),
        marks.risk_line("training", sizes, found.own, _OWN),
        marks.horizontal(risk, name="true risk"),
        Mark(
            "points",
            np.outer(sizes, np.ones(len(running))),
            running.T,
            "validation",
            size=8,
            layers=(samples, "samples"),
        ),
        marks.dot(sizes, found.own, "training", size=10, layers=(_OWN,)),
        *marks.cursor(sizes),
    ]
    if shifted:
        points += marks.class_points(
            found.new_X, found.new_y, CLASSES, False, hollow=True, size=7, layers=("new data",)
        )
        points.append(marks.key("new data", colour="muted", hollow=True))
        curves.append(
            marks.horizontal(
                found.new_risk, "test", "true risk on new data", dash="dashdot", width=3
            )
        )
    low, high = running.min(axis=0), running.max(axis=0)
    sentences = []
    for i, n in enumerate(sizes):
        spread = (
            f"The estimates from {marks.count(n, 'example')} lie between {low[i]:.1%} and "
            f"{high[i]:.1%}."
        )
        if shifted:
            lead = f"The true risk is {risk:.1%} on old data, and {found.new_risk:.1%} on new data."
            sentences.append((lead, f"{spread} They estimate only the risk on old data."))
        else:
            sentences.append((f"The true risk is {risk:.1%}.", spread))
    x, y = (Axis(name, span) for name, span in zip(("x1", "x2"), found.grid.ranges, strict=True))
    top = marks.from_zero(0.55, found.new_risk)
    return Sheet(
        {
            "map": Chart(
                f"One model, and a sample (up to {PLOTTED} points)",
                x,
                y,
                points,
                Raster.of(found.regions, found.grid),
            ),
            "running": Chart(
                "Its empirical risk on N examples",
                n_axis(sizes),
                Axis("risk", top, percent=True),
                curves,
            ),
        },
        ["map running"],
        n_slider(sizes, 20),
        sentences,
        {
            "n": sizes,
            "true_risk": risk,
            "new_risk": found.new_risk,
            "low": low,
            "high": high,
            "own": found.own,
            "error": reach / 2,
        },
        columns=(1, 1.35),
    )
