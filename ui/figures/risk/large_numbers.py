"""The law of large numbers: a fixed model's empirical risk as samples grow."""

import numpy as np

from learnlab.core.lessons.consistency import LargeNumbers
from learnlab.ui.figures.risk.consistency import CLASSES, PLOTTED, first_examples, n_axis, n_slider
from learnlab.ui.sheet import Axis, Chart, Mark, Raster, Sheet, marks


def large_numbers(found: LargeNumbers, shifted: bool) -> Sheet:
    sizes, running, risk = found.sizes.tolist(), found.running, found.risk
    points = first_examples(found.X, found.y, sizes, 6)
    reach = 2 * np.sqrt(risk * (1 - risk) / found.sizes)
    curves = [
        marks.band(
            found.sizes.astype(float), risk - reach, risk + reach, "muted", "± 2 standard errors"
        ),
        Mark(
            "line",
            *marks.strands(found.sizes, running),
            "validation",
            f"{len(running)} samples",
            width=1,
            opacity=0.55,
        ),
        marks.risk_line("training", sizes, found.own, "1-nn on its own training set"),
        marks.horizontal(risk, name="true risk"),
        Mark("points", np.outer(sizes, np.ones(len(running))), running.T, "validation", size=6),
        *marks.cursor(sizes, training=found.own),
    ]
    if shifted:
        points += marks.class_points(found.new_X, found.new_y, CLASSES, False, hollow=True, size=6)
        points.append(marks.key("new data", colour="muted", hollow=True))
        curves.append(
            marks.horizontal(
                found.new_risk, "test", "true risk on the new data", dash="dashdot", width=3
            )
        )
    low, high = running.min(axis=0), running.max(axis=0)
    sentences = []
    for i, n in enumerate(sizes):
        spread = (
            f"On {marks.count(n, 'example')}, the estimates run from {low[i]:.1%} to {high[i]:.1%}."
        )
        if shifted:
            lead = (
                f"The true risk is {risk:.1%} on the old data and {found.new_risk:.1%} on the new."
            )
            why = "The samples come from the old data, so they estimate only the first number."
        else:
            lead = f"The true risk is {risk:.1%}."
            why = (
                f"1-nn scores {found.own[i]:.1%} on its own training set, "
                "which says nothing about its true risk."
            )
        sentences.append((lead, f"{spread} {why}"))
    x, y = (Axis(name, span) for name, span in zip(("x1", "x2"), found.grid.ranges, strict=True))
    top = marks.from_zero(0.55, found.new_risk)
    return Sheet(
        {
            "map": Chart(
                f"A fixed model, and one sample (up to {PLOTTED} points)",
                x,
                y,
                points,
                Raster.of(found.regions, found.grid),
            ),
            "running": Chart(
                "Its empirical risk as samples grow",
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
