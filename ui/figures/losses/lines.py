"""Linear ERM under each regression loss, swept over the level τ."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data import Dataset, Sample
from learnlab.core.evaluation.experiment import PLOTTED
from learnlab.core.lessons.elicitation import LEVELS, Lines
from learnlab.ui.figures.labs.regression import residual_chart
from learnlab.ui.sheet import Axis, Card, Chart, Dash, Mark, Sheet, Slider, Table, marks

_LOOKS: dict[str, tuple[str, Dash]] = {
    "squared": ("ink", "dash"),
    "quantile": ("model", "solid"),
    "expectile": ("rival", "dashdot"),
}
_INSPECTED: tuple[str, Dash] = ("good", "solid")


def _input_meaning(data: Dataset, x: str) -> str:
    """What the x in the line's formula stands for."""
    if levels := data.levels.get(x):
        return f"{len(levels) - 1} where {x} is “{levels[-1]}”, and 0 elsewhere"
    return f"{x}, in days since 1 January 1970" if x in data.dates else data.axis_name(x)


def swept(data: Dataset, x: str, target: str, sample: Sample, found: Lines, chosen: str) -> Sheet:
    """`sample` is shuffled; `chosen` names the loss whose residuals are shown. If `x` is text, it
    has at most two values."""
    names = [loss.name for loss in found.losses[0]]
    shown, span = sample.take(slice(PLOTTED)), data.span(x, sample.X[:, 0])
    size = marks.marker_size(2 * len(shown)) - 1

    def predicted(name: str, at: Floats) -> Floats:
        return np.array([fits[names.index(name)].predict(at) for fits in found.fits])

    # Points with a text value are not spread out: that would move some across a sloping line.
    drawn = [Mark("points", shown.X[:, 0], shown.y, "training", "training set", size=size)]
    looks = _LOOKS if chosen in _LOOKS else _LOOKS | {chosen: _INSPECTED}
    for name, (colour, dash) in looks.items():
        label = "least squares" if name == "squared" else name
        drawn.append(
            Mark("line", span, predicted(name, np.array(span)), colour, label, dash=dash, width=2.5)
        )
    cloud = Chart(
        "The best line under each loss",
        marks.variable_axis(data, x, span),
        Axis(data.axis_name(target), data.span(target, sample.y)),
        drawn,
        subject=data.title,
        omitted=len(sample) - len(shown),
    )
    residuals = residual_chart(
        predicted(chosen, shown.X), shown.y, "training", data.title, size=size
    )
    wins = found.scores <= found.scores.min(axis=1, keepdims=True) * (1 + 1e-9)
    cells = [
        [
            [
                *(marks.risk_text(loss, score) for loss, score in zip(losses, row, strict=True)),
                f"{share:.0%}",
            ]
            for row, share in zip(scores, below, strict=True)
        ]
        for losses, scores, below in zip(found.losses, found.scores, found.below, strict=True)
    ]
    table = Table(
        [*names, "points below"],
        names,
        cells,
        corner="fitted by",
        tint=0.7 * np.pad(wins, [(0, 0), (0, 0), (0, 1)]),
        values=np.dstack([found.scores, found.below]),
    )
    fits = [level[names.index(chosen)] for level in found.fits]
    below = dict(zip(names, found.below.T, strict=True))
    sentences = [
        (
            f"At τ = {tau:g}, {below['quantile'][i]:.1%} of the points lie below the quantile line.",
            f"For the expectile line it is {below['expectile'][i]:.1%}, and for least squares "
            f"{below['squared'][i]:.1%}. The {chosen} line has slope "
            f"{marks.number(fits[i].coef[0])}.",
        )
        for i, tau in enumerate(LEVELS)
    ]
    notes = [*marks.left_out(len(data), len(sample), len(shown))]
    notes += ["APE is left out: it divides by the target, which is zero in some rows."] * (
        "APE" not in names
    )
    return Sheet(
        {
            "lines": cloud,
            "residuals": replace(
                residuals, title=f"Residuals of the {chosen} line", omitted=cloud.omitted
            ),
            "scores": Card("Training risk of each line under each loss", [table]),
        },
        ["lines residuals", "lines scores"],
        Slider("level", "τ", LEVELS, 0.5, [f"{tau:.2f}" for tau in LEVELS], seconds=6),
        sentences,
        {
            "tau": list(LEVELS),
            "loss": chosen,
            "intercept": [fit.intercept for fit in fits],
            "slope": [fit.coef[0] for fit in fits],
            "input": _input_meaning(data, x),
            "risk": found.scores[:, names.index(chosen), names.index(chosen)],
            "least_squares_risk": found.scores[:, 0, names.index(chosen)],
            "below": below[chosen],
            "below_least_squares": below["squared"],
            "below_expectile": below["expectile"],
            "notes": tuple(notes),
        },
        columns=(1.15, 1),
        rows=(1.7, 1),
    )
