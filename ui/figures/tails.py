"""Beyond the mean: two models of nearly equal risk, and where their large losses fall."""

import numpy as np

from core.arrays import Floats
from core.elicitation import Rivals
from core.lab import Experiment

from . import knn, marks, style
from .sheet import Axis, Chart, Mark, Sheet, Slider

_COLOURS = ("model", "rival")


def compared(experiment: Experiment, found: Rivals, fits: Floats) -> Sheet:
    data, loss, target = experiment.data, experiment.loss, str(experiment.target)
    shown, losses = found.result.validation.shown, found.losses
    names = [f"{k}-nn" for k in found.ks]
    risks, worst = losses.mean(axis=1), losses.max(axis=1)
    multiples = np.round(np.arange(0, 8.01, 0.1), 1)
    cuts = multiples * risks.mean()
    large = losses[:, None, :] > cuts[:, None]  # [model][step][example]
    shares = large.mean(axis=2)
    panels = {}
    for i, name in enumerate(names):
        points = shown.X[:, 0], shown.y
        panels[f"model-{i}"] = Chart(
            f"{name}: risk {marks.risk_text(loss, risks[i])}",
            Axis(data.axis_name(experiment.variables[0]), experiment.grid.ranges[0]),
            Axis(data.axis_name(target), data.span(target, experiment.sample.y)),
            [
                Mark("points", *points, "validation", "validation", size=5, **style.HELD_OUT),
                Mark("line", experiment.grid.centres(), fits[found.ks[i] - 1], _COLOURS[i], "fit"),
                Mark(
                    "points",
                    *points,
                    "ink",
                    "loss above the cut",
                    symbol="square",
                    size=9,
                    show=large[i, :, : len(shown)],
                ),
            ],
            subject=data.title,
        )
    edges = np.linspace(0, max(worst.max(), cuts[-1]) or 1.0, 41)
    counts = [np.histogram(each, edges)[0] / len(each) for each in losses]
    panels["losses"] = Chart(
        f"The individual losses ({marks.loss_name(loss)})",
        Axis("loss", (0, edges[-1]), percent=marks.is_share(loss)),
        Axis("share of examples", marks.from_zero(counts), percent=True),
        [
            *marks.histogram(edges, counts[0], _COLOURS[0], names[0]),
            *marks.histogram(edges, counts[1], _COLOURS[1], names[1], dash="dash"),
            marks.vertical(risks.mean(), "muted", "mean", dash="dot"),
            marks.vertical(cuts, name="cut", width=1.5),
        ],
    )
    close = abs(risks[0] - risks[1]) <= 0.1 * risks.max()
    sentences = [
        (
            "Nearly the same risk."
            if close
            else "On this data no smooth K has quite the risk of 1-nn.",
            f"A loss above {marks.risk_text(loss, cut)} strikes {shares[0, i]:.0%} of the examples "
            f"under {names[0]} and {shares[1, i]:.0%} under {names[1]}. Their worst losses are "
            f"{marks.risk_text(loss, worst[0])} and {marks.risk_text(loss, worst[1])}.",
        )
        for i, cut in enumerate(cuts)
    ]
    return Sheet(
        panels,
        ["model-0 model-1", "losses losses"],
        Slider("cut", "cut", multiples.tolist(), 2, [f"{m:.1f} × the mean" for m in multiples], 8),
        sentences,
        {
            "smooth_k": found.ks[1],
            "rough_risk": risks[0],
            "smooth_risk": risks[1],
            "rough_worst": worst[0],
            "smooth_worst": worst[1],
            "notes": tuple(knn.notes(experiment, found.result)),
        },
        rows=(1.35, 1),
    )
