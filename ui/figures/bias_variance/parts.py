"""Many fits around their mean, the predictions at one input, and the three parts of the risk."""

from typing import Any

import numpy as np

from learnlab.core.arrays import Floats, count_by_row
from learnlab.core.data.distributions import Curve
from learnlab.core.lessons.bias_variance import Fits, Parts, Resampled, X
from learnlab.ui.figures import refits
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, marks

_DRAWN_FITS, _BINS = 20, 48
_NEAR = 1.05  # a risk up to this many times the lowest is near it
_BIAS, _VARIANCE = "rival", "model"  # colours
_LEADS = {
    "near the best": "Near the lowest risk.",
    "overfitting": "High variance: the model overfits.",
    "underfitting": "High bias: the model underfits.",
    "mostly variance": "More variance than bias².",
    "mostly bias": "More bias² than variance.",
}


def output_span(truth: Curve) -> tuple[float, float]:
    """It holds nearly every output, and is the same for all samples."""
    mean, spread = truth.mean(X), truth.spread(X)
    below = 1.5 if truth.noise == "skewed" else 3.2  # that noise never falls under -1
    return float((mean - below * spread).min() - 0.1), float((mean + 3.2 * spread).max() + 0.1)


def in_reach(curves: Floats, span: tuple[float, float]) -> Floats:
    """Wild fits are cut off far outside the chart, so that they can still be drawn."""
    far = 50 * (span[1] - span[0])
    return np.clip(curves, span[0] - far, span[1] + far)


def sheet(experiment: Resampled, found: Fits, place: int) -> Sheet:
    """`X[place]` is the chosen input."""
    whole, there, names = found.parts(), found.parts_at(place), refits.names(experiment)
    y, best = Axis("y", output_span(found.truth)), int(whole.total.argmin())
    verdicts = [_verdict(experiment, whole, step) for step in range(len(names))]
    warned = [f" {warning}" * bool(warning) for warning in found.warnings]
    return Sheet(
        {
            "fits": _fits(experiment, found, place, y),
            "spread": _spread(found, place, y),
            "parts": _parts(experiment, whole),
        },
        ["fits spread parts"],
        shared.slider(experiment),
        [
            (_LEADS[verdict], _reasons(whole, names, step) + warned[step])
            for step, verdict in enumerate(verdicts)
        ],
        {
            experiment.learner.slider.key: list(experiment.stops),
            "model": names,
            "n": len(experiment.data),
            "samples": len(found.predictions),
            "noise": whole.noise,
            "bias_squared": whole.bias_squared,
            "variance": whole.variance,
            "risk": whole.total,
            "best": names[best],
            "best_value": experiment.stops[best],
            "best_risk": whole.total[best],
            "verdict": verdicts,
            "x": X[place],
            "truth_at_x": round(float(found.truth.mean(X)[place]), 12),
            "mean_at_x": found.predictions[:, :, place].mean(axis=0),
            "bias_squared_at_x": there.bias_squared,
            "variance_at_x": there.variance,
            "deviation_at_x": np.sqrt(there.variance),
        },
    )


def _fits(experiment: Resampled, found: Fits, place: int, y: Axis) -> Chart:
    curves = in_reach(found.predictions[:_DRAWN_FITS], y.range)
    mean, size = (
        in_reach(found.predictions.mean(axis=0), y.range),
        7 if len(experiment.data) < 150 else 4,
    )
    first = experiment.draw(0)
    others = marks.strands(X[::2], curves[1:, :, ::2].transpose(1, 0, 2))
    truth = found.truth.mean(X)
    gap = np.append(X, X[::-1]), np.hstack([mean, np.broadcast_to(truth[::-1], mean.shape)])
    return Chart(
        "The fits and the truth",
        Axis("x", (0, 1)),
        y,
        [
            Mark("points", first.X[:, 0], first.y, "training", "sample", size=size),
            Mark("line", X, curves[0], _VARIANCE, "its fit", pin=False),
            Mark("line", *others, _VARIANCE, "many fits", width=1, opacity=0.45),
            Mark("area", *gap, _BIAS, "bias", opacity=0.3, pin=False),
            Mark("line", X, mean, _BIAS, "mean fit", width=4),
            Mark("line", X, truth, "ink", "truth", dash="dot", width=2.5, pin=False),
            marks.vertical(X[place], "muted", width=1.5, layers=("chosen x",)),
        ],
        pointer="Click or drag to choose an input x.",
        hint="Click to choose x",
        subject=experiment.data.title,
    )


def _spread(found: Fits, place: int, y: Axis) -> Chart:
    """A histogram on its side, level with the fits."""
    at_x, edges = found.predictions[:, :, place].T, np.linspace(*y.range, _BINS + 1)
    # The first and the last code count the predictions outside the chart.
    counts = count_by_row(np.searchsorted(edges, at_x), _BINS + 2)[:, 1:-1]
    up, across = marks.staircase(edges, counts)
    longest = max(1.0, float(np.quantile(counts.max(axis=1), 0.9)))
    level: dict[str, Any] = {"width": 3, "pin": False}
    return Chart(
        f"At x = {X[place]:.2f}",
        Axis("number of fits", (0, 1.15 * longest)),
        Axis("prediction", y.range),
        [
            Mark("area", across, up, _VARIANCE, "fits", opacity=0.45),
            marks.horizontal(in_reach(at_x.mean(axis=1), y.range), _BIAS, "mean fit", **level),
            marks.horizontal(found.truth.mean(X)[place], "ink", "truth", dash="dot", **level),
        ],
    )


def _parts(experiment: Resampled, whole: Parts) -> Chart:
    x = np.array(experiment.stops, dtype=float)
    noise = np.full_like(x, whole.noise)
    top = min(float(whole.total.max()), 3 * float(whole.total.min()))
    biased, total = (
        np.minimum(each, 50 * top) for each in (noise + whole.bias_squared, whole.total)
    )
    return Chart(
        f"Expected risk against {experiment.learner.slider.name}",
        refits.setting_axis(experiment),
        refits.risk_axis(experiment, "risk (squared loss)", top),
        [
            marks.band(x, 0 * x, noise, "muted", "noise", 0.3),
            marks.band(x, noise, biased, _BIAS, "bias²", 0.55),
            marks.band(x, biased, total, _VARIANCE, "variance", 0.45),
            marks.risk_line("true", x, total, "their sum", width=2.5),
            *marks.cursor(x, true=total),
        ],
        subject=refits.subject(experiment),
    )


def _verdict(experiment: Resampled, whole: Parts, step: int) -> str:
    """To overfit, a model must be more flexible than the best, and owe its extra risk to variance."""
    best = int(whole.total.argmin())
    if whole.total[step] <= _NEAR * whole.total[best]:
        return "near the best"
    bias, variance = whole.bias_squared, whole.variance
    flexible = experiment.learner.slider.flexible
    more_flexible = (step > best) == (flexible == "last")
    by_variance = variance[step] - variance[best] > bias[step] - bias[best]
    if variance[step] > bias[step]:
        return "overfitting" if flexible and more_flexible and by_variance else "mostly variance"
    return "underfitting" if flexible and not more_flexible and not by_variance else "mostly bias"


def _risk_text(risk: float) -> str:
    """Three decimals, so that the parts can be added up; fewer for the huge risks of wild fits."""
    return f"{risk:.3f}" if risk < 100 else marks.number(risk)


def _reasons(whole: Parts, names: list[str], step: int) -> str:
    best = int(whole.total.argmin())
    total, noise, bias, variance = map(
        _risk_text, (whole.total[step], whole.noise, whole.bias_squared[step], whole.variance[step])
    )
    said = f"With {names[step]}, the risk is {total} ≈ {noise} noise + {bias} bias² + {variance} variance."
    if step == best:
        return said
    return f"{said} With {names[best]}, it is {_risk_text(whole.total[best])}."
