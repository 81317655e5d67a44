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
        "One run" + f" (up to {len(found.X)} points)" * (len(found.X) < int(found.sizes[-1])),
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
                "boxes with no mistake",
                width=1,
                opacity=0.55,
                upto=alive,
            ),
            Mark("line", *marks.outlines(found.picks[:, None]), "ink", "chosen box", width=3),
            *marks.class_points(found.X, found.y, style.SIGNS, size=8, show=show),
        ],
    )


def _verdict(failing: float, delta: float, agnostic: bool) -> str:
    """The share of failing runs only estimates the chance of failure: allow two standard errors."""
    if abs(failing - delta) <= 2 * np.sqrt(delta * (1 - delta) / RUNS):
        return "The share of failures is close to δ."
    if failing > delta:
        return "Too many runs fail."
    return "Probably within ε of the oracle." if agnostic else "Probably approximately correct."


def guarantee(found: Trials, epsilon: float, delta: float) -> Sheet:
    sizes, cut, enough = found.sizes, found.oracle + epsilon, found.enough(delta)
    edges = np.append(0, np.linspace(0.02, 0.9, 45) + 1e-9)  # a risk of exactly ε is no failure
    shares = np.array([np.histogram(risks, edges)[0] for risks in found.risks]) / RUNS
    limits = [marks.vertical(cut, "bad", "oracle + ε" if found.oracle else "ε", layers=("limit",))]
    if found.oracle:
        limits.append(marks.vertical(epsilon, "bad", "ε", dash="dot"))
    spread = Chart(
        f"True risks of {RUNS:,} runs",
        Axis("true risk", (-0.01, 0.9), percent=True),
        Axis("share of runs", (-0.02, 1.02), percent=True),
        [*marks.histogram(edges, shares, "ink", "", width=1.5), *limits],
    )
    levels = [marks.horizontal(delta, name="δ", dash="dot")]
    if enough:
        name = f"enough here: {enough:,}"
        levels.append(marks.vertical(enough, "good", name, dash="dash", layers=("enough",)))
    if found.bound:
        name = f"bound: {found.bound:,}"
        levels.append(marks.vertical(found.bound, "model", name, dash="dashdot", layers=("bound",)))
    failing = Chart(
        "Runs that fail: risk above " + ("oracle + ε" if found.oracle else "ε"),
        Axis("training set size N (log scale)", (0.9, 1.1 * sizes[-1]), log=True),
        Axis("share of runs", (-0.03, 1.03), percent=True),
        [
            Mark("line", sizes, found.failures, "bad", "failures"),
            *levels,
            marks.dot(sizes, found.failures, "bad", size=10, layers=("failures",)),
            *marks.cursor(sizes),
        ],
    )
    above_epsilon = (found.risks > epsilon + 1e-10).mean(axis=1)
    theorem = "No bound applies, because the labels do not follow one rectangle exactly."
    if found.bound:
        theorem = f"The {'agnostic ' * bool(found.oracle)}bound asks for N = {found.bound:,}."
    limit = f"the oracle's {found.oracle:.1%} plus ε" if found.oracle else f"ε = {epsilon:.1%}"
    sentences = [
        (
            _verdict(share, delta, agnostic=bool(found.oracle)),
            f"With N = {n:,}, {share:.1%} of the runs have a risk above {limit}. "
            f"We accept δ = {delta:.1%}. {theorem}",
        )
        for n, share in zip(sizes, found.failures, strict=True)
    ]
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
            "survivors": found.survivors,
            "n_models": found.n_models,
            "oracle": found.oracle,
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
