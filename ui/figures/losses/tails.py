"""Beyond the mean: two models of nearly equal risk, and where their large losses fall."""

from dataclasses import replace

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.evaluation.verdict import LEVEL, paired_p
from learnlab.core.lessons.elicitation import Rivals
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks

_COLOURS = ("model", "rival")
_NEAR = 0.1  # two risks are nearly the same if they differ by at most this share of the larger


def _comparison(names: list[str], losses: Floats) -> str:
    risks = losses.mean(axis=1)
    if paired_p(losses[:1], losses[1])[0] < LEVEL:
        return f"{names[risks.argmin()]} has the lower risk, by more than chance."
    if np.ptp(risks) <= _NEAR * risks.max():
        return "The two risks are nearly the same."
    return "The two risks differ, but chance could explain the difference."


def _examples(some: int, n: int) -> str:
    if some == 0:
        return "no example"
    return "every example" if some == n else f"{some:,} of the {n:,} examples"


def compared(experiment: Experiment, found: Rivals, fits: Floats) -> Sheet:
    loss, shown, losses = experiment.loss, found.result.validation.shown, found.losses
    names = [f"{k}-nn" for k in found.ks]
    risks, worst = losses.mean(axis=1), losses.max(axis=1)
    multiples = np.round(np.arange(0, 8.01, 0.1), 1)
    cuts = multiples * risks.mean()
    large = losses[:, None, :] > cuts[:, None]  # [model][step][example]
    counts_above, n = large.sum(axis=2), losses.shape[1]
    panels = {}
    for i, name in enumerate(names):
        [points] = shared.examples(experiment, shown, "validation", size=5)
        fit = Mark("line", experiment.grid.centres(), fits[found.ks[i] - 1], _COLOURS[i], "fit")
        above = Mark("points", points.x, points.y, "ink", "large loss", symbol="square")
        drawn = [points, fit, replace(above, size=9, show=large[i, :, : len(shown)])]
        title = f"{name}: validation risk {marks.risk_text(loss, risks[i])}"
        panels[f"model-{i}"] = shared.data_chart(experiment, title, drawn, n - len(shown))
    edges = np.linspace(0, max(worst.max(), cuts[-1]) or 1.0, 41)
    counts = [np.histogram(each, edges)[0] / len(each) for each in losses]
    panels["losses"] = Chart(
        f"The losses of single examples ({marks.loss_name(loss)})",
        Axis("loss", (0, edges[-1]), percent=marks.is_share(loss)),
        Axis("share of examples", marks.from_zero(counts), percent=True),
        [
            *marks.histogram(edges, counts[0], _COLOURS[0], names[0]),
            *marks.histogram(edges, counts[1], _COLOURS[1], names[1], dash="dash"),
            marks.vertical(risks.mean(), "muted", "mean loss", dash="dot"),
            marks.vertical(cuts, name="large from here", width=1.5),
        ],
    )
    comparison = _comparison(names, losses)
    sentences = [
        (
            comparison,
            f"{names[0]} has a loss above {marks.risk_text(loss, cut)} on "
            f"{_examples(counts_above[0, i], n)}. {names[1]} has such a loss on "
            f"{_examples(counts_above[1, i], n)}.",
        )
        for i, cut in enumerate(cuts)
    ]
    return Sheet(
        panels,
        ["model-0 model-1", "losses losses"],
        Slider(
            "cut",
            "large loss",
            multiples.tolist(),
            2,
            [f"{m:.1f} × the mean" for m in multiples],
            8,
        ),
        sentences,
        {
            "smooth_k": found.ks[1],
            "rough_risk": risks[0],
            "smooth_risk": risks[1],
            "rough_risk_text": marks.risk_text(loss, risks[0]),
            "smooth_risk_text": marks.risk_text(loss, risks[1]),
            "comparison": comparison,
            "rough_marked": [shown.X[above[: len(shown)], 0] for above in large[0]],
            "smooth_marked": [shown.X[above[: len(shown)], 0] for above in large[1]],
            "rough_worst": worst[0],
            "smooth_worst": worst[1],
            "notes": tuple(shared.notes(experiment, found.result)),
        },
        rows=(1.35, 1),
    )
