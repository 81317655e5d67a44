"""Polynomial ERM: the fit, and the excess risk split into its two errors."""

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.data.distributions import Curve
from learnlab.core.data.grid import padded_range
from learnlab.core.lessons.polynomials import MAX_DEGREE, PENALTIES, Study, basis
from learnlab.ui.figures.labs.regression import residual_chart
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks

_CLEARLY = 1.1  # one true risk is clearly worse than another if it is this many times as large
_UNPENALISED = "without the penalty"
_LEADS = {
    "penalty too strong": "The penalty is too strong.",
    "best": "This degree is about the best{with_penalty}.",
    "underfitting": "Underfitting: the degree is too low.",
    "overfitting": "Overfitting: the degree is too high.",
    "less overfitting": "Still overfitting, but the penalty helps.",
    "not the best": "Another degree does better on this training set.",
}


def _verdict(found: Study, ridge: float, degree: int) -> str:
    """The true risks are exact, so a verdict compares them: with other penalties at this degree,
    and with other degrees at this penalty."""
    true, oracle, best = found.true[degree], found.oracle[degree], found.true.argmin()
    penalised = found.by_penalty[:, degree]
    mostly_approximation = oracle - found.bayes > true - oracle
    weaker_is_better = PENALTIES[penalised.argmin()] < ridge and true > _CLEARLY * penalised.min()
    if weaker_is_better and not mostly_approximation:
        return "penalty too strong"
    if true <= _CLEARLY * found.true[best]:
        return "best"
    if degree < best and (mostly_approximation or oracle > found.true[best]):
        return "underfitting"
    if degree > best and _CLEARLY * found.training[degree] < true:
        return "less overfitting" if penalised[0] > _CLEARLY * true else "overfitting"
    return "not the best"


def _risk_text(risk: float) -> str:
    """Four decimals, except for the large risks of wild fits."""
    return f"{max(0.0, risk):.4f}" if risk < 10 else marks.number(risk)


def _reasons(found: Study, ridge: float, degree: int, verdict: str) -> str:
    true, oracle, penalised = found.true[degree], found.oracle[degree], found.by_penalty[:, degree]
    noise, approximation, estimation = map(
        _risk_text, (found.bayes, oracle - found.bayes, true - oracle)
    )
    said = (
        f"The true risk is {_risk_text(true)}: Bayes risk {noise} + approximation error "
        f"{approximation} + estimation error {estimation}."
    )
    if verdict == "penalty too strong":
        weaker = PENALTIES[penalised.argmin()]
        return f"{said} With λ = {weaker:g} it would be {_risk_text(penalised.min())}."
    if ridge and degree:  # the constant term is not penalised
        return f"{said} Without the penalty it would be {_risk_text(penalised[0])}."
    return f"{said} The training risk is {_risk_text(found.training[degree])}."


def _fits(truth: Curve, found: Study, ridge: float, size: float) -> Chart:
    # Closer together at the ends, where fits swing.
    x = (1 - np.cos(np.linspace(0, np.pi, 160))) / 2
    span = padded_range(found.y, 0.3)
    far = 50 * (span[1] - span[0])

    def curves(coefficients: Floats) -> Floats:
        return np.clip(coefficients @ basis(x).T, span[0] - far, span[1] + far)

    others = marks.strands(x, curves(found.fits[1:]).transpose(1, 0, 2))
    drawn = [
        Mark("points", found.x, found.y, "training", "training set", size=size),
        Mark("line", *others, "model", "fits to other sets", width=1, opacity=0.25),
        Mark("line", x, truth.mean(x), "ink", "true curve", dash="dot"),
        Mark("line", x, curves(found.oracles), "good", "oracle", dash="dash"),
    ]
    if ridge:
        drawn.append(Mark("line", x, curves(found.unpenalised), "class3", _UNPENALISED))
    name = f"λ = {ridge:g}" if ridge else "fit"
    drawn.append(Mark("line", x, curves(found.fits[0]), "model", name, width=3, layers=("fit",)))
    return Chart("The fitted polynomial", Axis("x", (0, 1)), Axis("y", span), drawn)


def erm(truth: Curve, found: Study, ridge: float) -> Sheet:
    degrees = np.arange(MAX_DEGREE + 1.0)
    size = marks.marker_size(3 * len(found.x))
    floor = np.full_like(degrees, found.bayes)
    unpenalised = Mark("line", degrees, found.by_penalty[0], "class3", _UNPENALISED)
    true = f"true risk with λ = {ridge:g}" if ridge else "true risk"
    risks = Chart(
        "Risk against degree (squared loss)",
        Axis("degree", (-0.4, MAX_DEGREE + 0.4)),
        Axis(
            "risk (log scale)",
            (found.bayes / 8, max(30 * found.bayes, 2 * found.true[0])),
            log=True,
        ),
        [
            marks.risk_line("training", degrees, found.training, "training risk"),
            marks.risk_line("true", degrees, found.true, true),
            *([unpenalised] if ridge else []),
            marks.bayes_level(found.bayes),
            marks.band(degrees, floor, found.oracle, "good", "approximation error", 0.35),
            marks.band(degrees, found.oracle, found.true, "rival", "estimation error"),
            marks.dot(degrees, found.training, "training", size=10, layers=("training risk",)),
            marks.dot(degrees, found.true, size=10, layers=(true,)),
            *marks.cursor(degrees),
        ],
    )
    approximation: Floats = (found.oracle - found.bayes).round(12).clip(0)
    estimation = found.true - found.oracle
    verdicts = [_verdict(found, ridge, degree) for degree in range(MAX_DEGREE + 1)]
    sentences = [
        (
            _LEADS[verdict].format(with_penalty=" with this penalty" * bool(ridge)),
            _reasons(found, ridge, degree, verdict),
        )
        for degree, verdict in enumerate(verdicts)
    ]
    residuals = residual_chart(
        found.fits[0] @ basis(found.x).T, found.y, "training", "", size=size - 2
    )
    return Sheet(
        {"fit": _fits(truth, found, ridge, size), "risk": risks, "residuals": residuals},
        ["fit risk", "fit residuals"],
        Slider("degree", "degree", range(MAX_DEGREE + 1), 1, seconds=10),
        sentences,
        {
            "degree": list(range(MAX_DEGREE + 1)),
            "n": len(found.x),
            "ridge": ridge,
            "training_risk": found.training,
            "true_risk": found.true,
            "unpenalised_risk": found.by_penalty[0],
            "bayes": found.bayes,
            "excess": found.true - found.bayes,
            "approximation": approximation,
            "estimation": estimation,
            "best_degree": int(found.true.argmin()),
            "verdict": verdicts,
        },
        rows=(1.6, 1),
    )
