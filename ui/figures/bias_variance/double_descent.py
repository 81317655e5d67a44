"""The fit on p random features, and its risk on both sides of p = N."""

import numpy as np

from learnlab.core.data.distributions import Curve
from learnlab.core.lessons.double_descent import Descent, X
from learnlab.ui.figures.bias_variance.parts import in_reach, output_span
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks

_PEAK = 1.25  # there is a peak if the risk at p = N is this many times the lowest before it
_PENALISED = "good"  # a colour


def sheet(truth: Curve, found: Descent, penalty: float) -> Sheet:
    p, n, span = np.array(found.counts, dtype=float), len(found.sample), output_span(truth)
    plain, penalised = found.true
    fits = in_reach(found.fits, span)
    fitted = [
        Mark("points", found.sample.X[:, 0], found.sample.y, "training", "training", size=9),
        Mark("line", X, truth.mean(X), "ink", "truth", dash="dot", pin=False),
        Mark("line", X, fits[0], "model", "no penalty" if penalty else "fit", width=2.5),
    ]
    risks = [
        marks.vertical(float(n), "muted", "p = N", dash="dot", pin=False),
        marks.risk_line("training", p, found.training[0], layers=("no penalty",)),
        Mark("line", p, plain, "model", "true", width=3),
        marks.vertical(p, width=1, layers=("cursor",)),
        marks.dot(p, plain, "model", size=10, layers=("true",)),
    ]
    if penalty:
        name = "with penalty"
        fitted.append(Mark("line", X, fits[1], _PENALISED, name, width=3))
        risks.append(
            Mark("line", p, penalised, _PENALISED, f"true, {name}", width=3, layers=(name,))
        )
        risks.append(marks.dot(p, penalised, _PENALISED, size=10, layers=(name, f"true, {name}")))
    before = plain[p < n]
    # A very tall peak leaves the chart, so that both valleys can still be seen.
    top = min(float(plain.max()), 2.5 * max(plain[0], before.min(), plain[-1]))
    return Sheet(
        {
            "fit": Chart("The fit to one sample", Axis("x", (0, 1)), Axis("y", span), fitted),
            "risk": Chart(
                "Risk against the number of features",
                Axis("features p (log scale)", (0.92, 1.08 * p[-1]), log=True),
                Axis("risk (squared loss)", marks.from_zero(top)),
                risks,
            ),
        },
        ["fit risk"],
        Slider("p", "features p", found.counts, n, [str(count) for count in found.counts]),
        [(_lead(found, step), _reasons(found, step, penalty)) for step in range(len(p))],
        {
            "p": found.counts,
            "n": n,
            "penalty": penalty,
            "training_risk": found.training[0].round(12),
            "true_risk": plain,
            "penalised_risk": penalised,
            "peak": found.counts[int(np.where(p > n / 2, plain, 0).argmax())],
            "first_valley": before.min(),
            "last_risk": plain[-1],
        },
    )


def _lead(found: Descent, step: int) -> str:
    p, n, risk = found.counts[step], len(found.sample), found.true[0]
    at_n = found.counts.index(n)
    if p < n:
        return "Fewer features than examples."
    if p == n:
        has_peak = risk[at_n] > _PEAK * risk[:at_n].min()
        return (
            "The peak: as many features as examples."
            if has_peak
            else "As many features as examples."
        )
    falls = _PEAK * risk[step] < risk[at_n]
    return "The second descent." if falls else "More features than examples."


def _reasons(found: Descent, step: int, penalty: float) -> str:
    p = found.counts[step]
    training, true = (marks.number(risks[0, step]) for risks in (found.training, found.true))
    model = marks.count(p, "feature") + (" and no penalty" if penalty else "")
    said = f"With {model}, training risk is {training} and true risk is {true}."
    if p >= len(found.sample):
        said = f"With {model}, the fit passes through every example, and true risk is {true}."
    if penalty:
        said += f" With the penalty, true risk is {marks.number(found.true[1, step])}."
    return said
