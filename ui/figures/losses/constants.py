"""The best constant: one prediction dragged across a sample."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from learnlab.core.arrays import ROUNDING, Floats
from learnlab.core.lessons.elicitation import Constants, noise_density
from learnlab.core.losses import AbsolutePercentage, Loss
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Range, Sheet, Slider, marks

PLOTTED = 250


def best_constant(y: Floats, name: str, loss: Loss, span: Range, found: Constants) -> Sheet:
    p, shown = found.predictions, y[:PLOTTED]
    # Enough digits to tell two steps of the slider apart, also on an axis that is far from zero.
    digits = max(4, int(np.ceil(np.log10(np.abs(p).max() / np.median(np.diff(p))))) + 1)

    def place(value: float) -> str:
        return marks.number(value, digits)

    t = np.linspace(*span, 240)
    t = t[t != 0]
    each, shape = loss(p[:, None], shown), loss(p[:, None], t)
    height = marks.from_zero(
        1.5 * loss(found.best, shown),
        np.quantile(each[len(p) // 2], 0.75 if marks.is_share(loss) else 1),
        np.median(shape[len(p) // 2]),
    )
    sample = Chart(
        f"The {marks.loss_name(loss)} of each value",
        Axis(name, span),
        Axis("loss", (-0.08 * height[1], height[1]), percent=marks.is_share(loss)),
        [
            Mark("line", t, np.minimum(shape, 1e3 * height[1]), "model", "loss function"),
            Mark(
                "line",
                marks.joined(shown, shown),
                marks.joined(0, each),
                "rival",
                "loss of one value",
                width=1.5,
            ),
            Mark("points", shown, np.zeros_like(shown), "training", "sample", size=11),
            marks.vertical(p, name="prediction p", width=1.5),
        ],
        pointer="Drag a value to move it, or click elsewhere to put the prediction there.",
        hint="Drag a value.",
        omitted=len(y) - len(shown),
    )
    risk = _risk_curve(loss, span, found, place)
    least = found.risks.min()
    labels = [place(value) for value in p]
    sentences = []
    for value, label, risk_here in zip(p, labels, found.risks, strict=True):
        risk_text = marks.risk_text(loss, risk_here)
        score = f"Predicting {label} gives a risk of {risk_text}."
        best = f"the {loss.elicits}, {place(found.best)}"
        if risk_here <= least * (1 + ROUNDING):
            lead = "No constant does better."
            sentences.append((lead, f"{score} This loss is minimised by {best}."))
        else:
            lead = "Too low." if value < found.best else "Too high."
            floor = marks.risk_text(loss, least)
            fall = "It is slightly lower" if floor == risk_text else f"It falls to {floor}"
            sentences.append((lead, f"{score} {fall} at {best}."))
    shift = 2 * y.std() if np.ptp(y) else abs(y[0]) or 1.0
    return Sheet(
        {"sample": sample, "risk": risk, "noise": _noise(y, name, loss, span, p, t)},
        ["sample noise", "risk noise"],
        Slider("p", "prediction p", p.tolist(), float(p[len(p) // 2]), labels),
        sentences,
        {
            "p": p,
            "risk": found.risks,
            "in_percent": marks.is_share(loss),
            "best": found.best,
            "mean": found.mean,
            "median": found.median,
            "n": len(y),
            "loss": marks.loss_name(loss),
            "elicits": loss.elicits,
            "variance": (y - y[0]).var(),
            "shift": shift,
            "mixed_variance": np.concatenate([y, y + shift]).var(),
            "notes": tuple(marks.left_out(len(y), len(y), PLOTTED)),
        },
        columns=(2, 1),
    )


def _risk_curve(loss: Loss, span: Range, found: Constants, place: Callable[[float], str]) -> Chart:
    p, risks, least = found.predictions, found.risks, found.risks.min()
    # The bottom of the curve fills the chart. Where the curve is higher, an arrow marks the top edge.
    axis = marks.risk_axis(loss, min(risks.max(), max(5 * least, np.median(risks))))
    top = 0.97 * axis.range[1]
    above = (risks > top)[:, None]
    here: dict[str, Any] = {"colour": "training", "layers": ("risk", "cursor")}
    star = marks.dot(found.best, least, name=f"best {place(found.best)}", **marks.BEST)
    return Chart(
        "Empirical risk: the mean loss",
        Axis("prediction p", span),
        axis,
        [
            marks.risk_line("training", p, risks, "risk"),
            *(
                marks.vertical(x, colour, f"{name} {place(x)}", dash=dash, layers=(name,))
                for name, x, colour, dash in (
                    ("mean", found.mean, "test", "dot"),
                    ("median", found.median, "good", "dashdot"),
                )
            ),
            *marks.cursor(p),
            marks.dot(p, risks, size=10, show=~above, **here),
            marks.dot(p, np.full(len(p), top), symbol="triangle-up", size=13, show=above, **here),
            replace(star, size=17, layers=("best",)),
        ],
        pointer="Click or drag to move the prediction.",
    )


def _noise(y: Floats, name: str, loss: Loss, span: Range, p: Floats, t: Floats) -> Chart | Card:
    if (noise := noise_density(loss, y, p, t)) is None:
        why = (
            "No noise distribution matches APE. This loss levels off as the true value grows, so "
            "its curve has infinite area and cannot be a probability density."
            if isinstance(loss, AbsolutePercentage)
            else "All the values are equal, so there is no noise to describe."
        )
        return Card("The noise that this loss assumes", notes=[why])
    family, density = noise
    shares, edges = np.histogram(y, 16, span, density=True)
    return Chart(
        "The noise that this loss assumes",
        Axis(name, span),
        Axis("density", marks.from_zero(density, shares)),
        [
            *marks.histogram(edges, shares, "training", "sample", width=1),
            Mark("line", t, density, "model", f"{family} around p"),
        ],
    )
