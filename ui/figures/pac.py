"""PAC learning: the rare point, 2,000 runs of ERM, and no free lunch."""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.boxes import Trials
from core.pac import RUNS, NoFreeLunch, RarePoint

from . import marks, style
from .sheet import Axis, Card, Chart, Mark, Sheet, Slider, Table, ragged

SIGNS = ("−1", "+1")


def rare_point(found: RarePoint, p: float) -> Sheet:
    sizes, share = found.sizes, found.missed.mean(axis=1)
    row, column = np.divmod(np.arange(400), 20)
    missed = found.missed[:, :400]
    runs = Chart(
        f"400 of the {RUNS:,} samples",
        marks.bare((-1, 20)),
        marks.bare((-1, 20)),
        [
            Mark("points", column, row, "muted", "saw the rare point", size=7, show=~missed),
            Mark(
                "points",
                column,
                row,
                "bad",
                "never saw it",
                symbol="x",
                size=13,
                show=missed,
            ),
        ],
    )
    chance = Chart(
        "The chance of never seeing the rare point",
        Axis("N", (0, 1.02 * sizes[-1])),
        Axis("share of samples", (-0.03, 1.03), percent=True),
        [
            Mark("line", sizes, share, "bad", "simulated", width=4, opacity=0.6),
            Mark("line", sizes, found.formula, "ink", f"(1 − {p:g})ᴺ", dash="dash"),
            marks.dot(sizes, share, "bad", size=10),
            *marks.cursor(sizes),
        ],
    )
    sentences = [
        (
            f"{simulated:.1%} of the samples of {n} miss the rare point.",
            f"The formula gives {exact:.1%}. That chance shrinks with N, but never reaches 0.",
        )
        for n, simulated, exact in zip(sizes, share, found.formula, strict=True)
    ]
    return Sheet(
        {"runs": runs, "chance": chance},
        ["runs chance"],
        Slider("n", "N", sizes.tolist(), 10),
        sentences,
        {"n": sizes, "p": p, "simulated": share, "formula": found.formula},
        columns=(1, 1.3),
    )


def _outlines(boxes: Floats) -> tuple[Floats, Floats]:
    left, right, bottom, top = np.moveaxis(boxes, -1, 0)
    return marks.joined(left, right, right, left, left), marks.joined(
        bottom, bottom, top, top, bottom
    )


def _one_run(found: Trials) -> Chart:
    wrong = [_outlines(found.world.disagreement(pick)) for pick in found.picks]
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
            Mark("area", *_outlines(np.array(found.world.target)), "class1", "target", opacity=0.2),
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
                *_outlines(found.hypotheses + inset),
                "muted",
                "still consistent",
                width=1,
                opacity=0.55,
                upto=alive,
            ),
            Mark("line", *_outlines(found.picks[:, None]), "ink", "the pick", width=3),
            *marks.class_points(found.X, found.y, SIGNS, size=6, show=show),
        ],
    )


def guarantee(found: Trials, epsilon: float, delta: float) -> Sheet:
    sizes, cut, enough = found.sizes, found.oracle + epsilon, found.enough(delta)
    edges = np.append(0, np.linspace(0.02, 0.8, 40) + 1e-9)  # a risk of exactly ε is no failure
    shares = (
        np.array([np.histogram(np.minimum(risks, 0.79), edges)[0] for risks in found.risks]) / RUNS
    )
    limits = [marks.vertical(cut, "bad", "oracle + ε" if found.oracle else "ε")]
    if found.oracle:
        limits.append(marks.vertical(epsilon, "bad", "ε", dash="dot"))
    spread = Chart(
        f"True risks of {RUNS:,} runs",
        Axis("true risk", (-0.01, 0.8), percent=True),
        Axis("share of runs", (-0.02, 1.02), percent=True),
        [*marks.histogram(edges, shares, "ink", "runs", width=1.5), *limits],
    )
    levels = [marks.horizontal(delta, name="δ", dash="dot")]
    if enough:
        levels.append(marks.vertical(enough, "good", f"enough in fact: {enough:,}", dash="dash"))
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
    sentences = []
    for i, (n, share) in enumerate(zip(sizes, found.failures, strict=True)):
        said = f"With N = {n:,}, {above_epsilon[i]:.1%} of the runs have risk above ε = {epsilon:g}"
        if found.oracle:
            said += f", and {share:.1%} exceed the oracle's {found.oracle:.1%} by more than ε"
        theorem = "No bound applies: the target is not a noise-free rectangle."
        if found.bound:
            theorem = (
                f"The {'agnostic ' * bool(found.oracle)}bound guarantees at most δ "
                f"from N = {found.bound:,}."
            )
        alive = (
            " Boxes still consistent with the run shown: "
            f"{found.survivors[i]:,} of {found.n_models:,}."
            if found.n_models
            else ""
        )
        holds = (
            "Probably within ε of the oracle."
            if found.oracle
            else "Probably approximately correct."
        )
        lead = holds if share <= delta else "Fails too often."
        sentences.append((lead, f"{said}, where δ = {delta:.0%} is allowed. {theorem}{alive}"))
    return Sheet(
        {"run": _one_run(found), "risks": spread, "failing": failing},
        ["run risks", "run failing"],
        Slider("n", "N", sizes.tolist(), 10, [f"{n:,}" for n in sizes]),
        sentences,
        {
            "n": sizes,
            "epsilon": epsilon,
            "delta": delta,
            "failures": found.failures,
            "above_epsilon": above_epsilon,
            "mean_risk": found.risks.mean(axis=1),
            "least_mean_risk": found.risks.mean(axis=1).min(),
            "bound": found.bound,
            "enough": enough,
            "asks": f"{found.bound:,} examples"
            if found.bound
            else "nothing, since no bound applies",
            "took": f"about {enough:,} were enough" if enough else "no N was enough",
        },
    )


def no_free_lunch(found: NoFreeLunch) -> Sheet:
    n_targets, n_points = found.targets.shape
    unseen, steps = int((~found.seen).sum()), np.arange(1, n_targets + 1)
    labels = np.concatenate([found.targets[None], found.predictions]).transpose(1, 0, 2)
    row, column = np.divmod(np.arange(labels[0].size), n_points)
    flat, seen = labels.reshape(n_targets, -1), np.flatnonzero(found.seen)
    wrong: dict[str, Any] = {
        "ring": True,
        "size": 28,
        "show": (labels != labels[:, :1]).reshape(n_targets, -1),
    }
    columns = np.column_stack([seen - 0.45, seen + 0.45, 0 * seen - 4.4, 0 * seen + 0.4])
    names = ["the target", *found.names]
    table = Chart(
        "One target, and what each learner predicts",
        Axis(
            "input", (-3.6, n_points - 0.3), ticks={float(i): str(i + 1) for i in range(n_points)}
        ),
        marks.bare((-4.6, 0.6)),
        [
            Mark("area", *_outlines(columns), "muted", "seen", opacity=0.18),
            Mark("text", [-0.7] * 5, -np.arange(5), text=names, anchor="right", size=9),
            *(
                Mark(
                    "points",
                    column,
                    -row,
                    name=sign,
                    size=15,
                    show=flat == code,
                    **style.of_class(code),
                )
                for code, sign in enumerate(SIGNS)
            ),
            Mark("points", column, -row, "bad", "wrong", **wrong),
        ],
    )
    means = found.errors.cumsum(axis=1) / steps / unseen
    running = Chart(
        "Mean error on unseen points, over the targets so far",
        Axis("targets, the smoothest first", (0, n_targets + 3)),
        Axis("error", (-0.03, 1.03), percent=True),
        [
            *(
                Mark("line", steps, mean, colour, name, dash=dash)
                for mean, name, (colour, dash) in zip(means, found.names, style.MODELS, strict=True)
            ),
            *marks.cursor(steps),
        ],
    )
    wins = (found.errors == found.errors.min(axis=0)).cumsum(axis=1)
    cells = [
        [[str(found.errors[j, t]), f"{means[j, t]:.1%}", str(wins[j, t])] for j in range(4)]
        for t in range(n_targets)
    ]
    scores = Table(
        ["errors here", "mean so far", "best or tied on"], found.names, cells, corner="learner"
    )
    sentences = []
    for t in range(n_targets):
        best = [
            name
            for name, errors in zip(found.names, found.errors[:, t], strict=True)
            if errors == found.errors[:, t].min()
        ]
        averages = marks.listed(
            [f"{mean:.1%} for {name}" for mean, name in zip(means[:, t], found.names, strict=True)]
        )
        lead = (
            "All targets counted: no learner is ahead."
            if t + 1 == n_targets
            else f"Best on this target: {marks.listed(best)}."
        )
        sentences.append(
            (
                lead,
                f"Over {marks.count(t + 1, 'target')} of {n_targets}, the mean "
                f"errors on unseen points are {averages}.",
            )
        )
    return Sheet(
        {"target": table, "means": running, "scores": Card("Scores", [scores])},
        ["target means", "target scores"],
        Slider("world", "target", steps.tolist(), 6),
        sentences,
        {
            "unseen": unseen,
            "lowest_mean": means.min(axis=0),
            "highest_mean": means.max(axis=0),
            "fewest_wins": wins.min(axis=0),
        },
        rows=(2.4, 1),
    )
