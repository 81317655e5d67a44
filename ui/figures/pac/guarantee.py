"""The PAC guarantee: one run of ERM, and the true risks of many."""

import numpy as np

from learnlab.core.pac import RUNS
from learnlab.core.pac.boxes import Trials
from learnlab.ui.sheet import Axis, Chart, Mark, Sheet, Slider, marks, ragged, style


def _one_run(found: Trials) -> Chart:
    wrong = [marks.outlines(found.world.disagreement(pick)) for pick in found.picks]
    # Boxes on one grid share their sides: each is drawn slightly inset, so that all can be seen.
    inset = (
        (np.arange(len(found.hypotheses)) % 7)[:, None]
        * [0.003, -0.003, 0.003, -0.003]
        * bool(found.n_models)
    )
    alive = 6 * np.minimum(found.survivors, len(found.hypotheses))
    show = np.arange(len(found.X)) < found.sizes[:, None]
    return Chart(
        "One run" + f" (its first {len(found.X)} points)" * (len(found.X) < int(found.sizes[-1])),
        Axis("x1", (-0.01, 1.01)),
        Axis("x2", (-0.01, 1.01)),
        [
            Mark(
                "area",
                *marks.outlines(np.array(found.world.target)),
                "class1",
                "target",
                opacity=0.2,
            ),
            Mark(
                "area",
                ragged([x for x, _ in wrong]),
                ragged([y for _, y in wrong]),
                "bad",
                "error region",
                opacity=0.3,
            ),
            Mark(
                "line",
                *marks.outlines(found.hypotheses + inset),
                "muted",
                "still consistent",
                width=1,
                opacity=0.55,
                upto=alive,
            ),
            Mark("line", *marks.outlines(found.picks[:, None]), "ink", "chosen model", width=3),
            *marks.class_points(found.X, found.y, style.SIGNS, size=6, show=show),
        ],
    )


def _verdict(failing: float, delta: float, agnostic: bool) -> str:
    """The share of failing runs only estimates the chance of failure: allow two standard errors."""
    if abs(failing - delta) <= 2 * np.sqrt(delta * (1 - delta) / RUNS):
        return "Too close to δ to call."
    if failing > delta:
        return "Fails too often."
    return "Probably within ε of the oracle." if agnostic else "Probably approximately correct."


def guarantee(found: Trials, epsilon: float, delta: float) -> Sheet:
    sizes, cut, enough = found.sizes, found.oracle + epsilon, found.enough(delta)
    edges = np.append(0, np.linspace(0.02, 0.9, 45) + 1e-9)  # a risk of exactly ε is no failure
    shares = np.array([np.histogram(risks, edges)[0] for risks in found.risks]) / RUNS
    limits = [marks.vertical(cut, "bad", "oracle + ε" if found.oracle else "ε")]
    if found.oracle:
        limits.append(marks.vertical(epsilon, "bad", "ε", dash="dot"))
    spread = Chart(
        f"True risks of {RUNS:,} runs",
        Axis("true risk", (-0.01, 0.9), percent=True),
        Axis("share of runs", (-0.02, 1.02), percent=True),
        [*marks.histogram(edges, shares, "ink", "runs", width=1.5), *limits],
    )
    levels = [marks.horizontal(delta, name="δ", dash="dot")]
    if enough:
        levels.append(
            marks.vertical(enough, "good", f"enough in these runs: {enough:,}", dash="dash")
        )
    if found.bound:
        levels.append(
            marks.vertical(
                found.bound, "model", f"the bound asks for {found.bound:,}", dash="dashdot"
            )
        )
    failing = Chart(
        "Runs that fail",
        Axis("N (log scale)", (0.9, 1.1 * sizes[-1]), log=True),
        Axis("share of runs", (-0.03, 1.03), percent=True),
        [
            Mark("line", sizes, found.failures, "bad", "failing"),
            *levels,
            marks.dot(sizes, found.failures, "bad", size=10),
            *marks.cursor(sizes),
        ],
    )
    above_epsilon = (found.risks > epsilon + 1e-10).mean(axis=1)
    theorem = "No bound applies: the labels do not follow one rectangle exactly."
    if found.bound:
        theorem = (
            f"From N = {found.bound:,}, the {'agnostic ' * bool(found.oracle)}bound guarantees "
            "that the chance of failure is at most δ."
        )
    sentences = []
    for i, (n, share) in enumerate(zip(sizes, found.failures, strict=True)):
        said = (
            f"With N = {n:,}, {above_epsilon[i]:.1%} of the runs have risk above ε = {epsilon:.1%}"
        )
        if found.oracle:
            said += f", and {share:.1%} exceed the oracle's {found.oracle:.1%} by more than ε"
        alive = (
            " Boxes still consistent with the run shown: "
            f"{found.survivors[i]:,} of {found.n_models:,}."
            if found.n_models
            else ""
        )
        lead = _verdict(share, delta, agnostic=bool(found.oracle))
        sentences.append((lead, f"{said}, where δ = {delta:.1%} is allowed. {theorem}{alive}"))
    return Sheet(
        {"run": _one_run(found), "risks": spread, "failing": failing},
        ["run risks", "run failing"],
        Slider("n", "N", sizes.tolist(), 10),
        sentences,
        {
            "n": sizes,
            "epsilon": epsilon,
            "delta": delta,
            "failures": found.failures,
            "above_epsilon": above_epsilon,
            "median_risk": np.median(found.risks, axis=1),
            "bound": found.bound,
            "enough": enough,
            "asks": f"the bound asks for {found.bound:,} examples"
            if found.bound
            else "no bound applies",
            "took": f"about {enough:,} examples were enough"
            if enough
            else "even the largest N was not enough",
        },
    )
