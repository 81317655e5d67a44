"""Polynomial ERM: the fit, and the excess risk split into its two errors."""

import numpy as np

from core.arrays import Floats
from core.distributions import Curve
from core.grid import padded_range
from core.polynomials import MAX_DEGREE, Study, basis

from . import marks
from .regression import residual_chart
from .sheet import Axis, Chart, Mark, Sheet, Slider


def erm(truth: Curve, found: Study, ridge: float) -> Sheet:
    degrees = np.arange(MAX_DEGREE + 1.0)
    # Closer together at the ends, where fits swing.
    x = (1 - np.cos(np.linspace(0, np.pi, 160))) / 2
    span = padded_range(found.y, 0.3)
    far = 50 * (span[1] - span[0])
    curves = np.clip(found.fits @ basis(x).T, span[0] - far, span[1] + far)  # [sample][degree][x]
    size = marks.marker_size(3 * len(found.x))
    fit = Chart(
        "The polynomial of least empirical risk" + " plus penalty" * bool(ridge),
        Axis("x", (0, 1)),
        Axis("y", span),
        [
            Mark("points", found.x, found.y, "training", "learning", size=size),
            Mark(
                "line",
                *marks.strands(x, curves[1:].transpose(1, 0, 2)),
                "model",
                "other samples",
                width=1,
                opacity=0.25,
            ),
            Mark("line", x, truth.mean(x), "ink", "truth", dash="dot"),
            Mark("line", x, found.oracles @ basis(x).T, "good", "oracle", dash="dash"),
            Mark("line", x, curves[0], "model", "fit", width=3),
        ],
    )
    floor = np.full_like(degrees, found.bayes)
    risks = Chart(
        "Risk against degree (squared loss)",
        Axis("degree", (-0.4, MAX_DEGREE + 0.4)),
        Axis(
            "risk (log scale)",
            (found.bayes / 8, max(30 * found.bayes, 2 * found.true[0])),
            log=True,
        ),
        [
            marks.risk_line("training", degrees, found.training),
            marks.risk_line("true", degrees, found.true),
            marks.bayes_level(found.bayes),
            marks.band(degrees, floor, found.oracle, "good", "approximation error", 0.35),
            marks.band(degrees, found.oracle, found.true, "rival", "estimation error"),
            *marks.cursor(degrees, training=found.training, true=found.true),
        ],
    )
    approximation: Floats = (found.oracle - found.bayes).round(12).clip(0)
    estimation = found.true - found.oracle
    best = int(found.true.argmin())
    sentences = []
    for degree, (a, e) in enumerate(zip(approximation, estimation, strict=True)):
        if found.true[degree] - found.true[best] <= 0.1 * found.true[best]:
            lead = "About the best degree."
        elif a > e:
            lead = "The class is too small."
        elif ridge and found.training[degree] > found.true[best]:
            lead = "The penalty holds the fit back."
        elif ridge and found.true[degree] <= 1.5 * found.true[best]:
            lead = "The penalty keeps this class in check."
        else:
            lead = "The class is too large for this sample."
        split = (
            f"{marks.number(found.bayes)} from noise + {marks.number(round(a, 4))} "
            f"approximation + {marks.number(e)} estimation"
        )
        said = (
            f"Training risk is {marks.number(found.training[degree])}. True "
            f"risk is {marks.number(found.true[degree])}"
        )
        sentences.append((lead, f"{said} = {split}. It is least at degree {best}."))
    residuals = residual_chart(
        found.fits[0] @ basis(found.x).T, found.y, "training", "", size=size - 2
    )
    return Sheet(
        {"fit": fit, "risk": risks, "residuals": residuals},
        ["fit risk", "fit residuals"],
        Slider("degree", "degree", range(MAX_DEGREE + 1), 1, seconds=10),
        sentences,
        {
            "degree": list(range(MAX_DEGREE + 1)),
            "n": len(found.x),
            "ridge": ridge,
            "training_risk": found.training,
            "true_risk": found.true,
            "bayes": found.bayes,
            "excess": found.true - found.bayes,
            "approximation": approximation,
            "estimation": estimation,
            "best_degree": best,
        },
        rows=(1.6, 1),
    )
