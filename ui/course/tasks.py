"""One exercise for each lesson. Its numbers come from the student's seed, and it checks the answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learnlab.core import catalogue
from learnlab.core.arrays import ROUNDING, Floats
from learnlab.core.data.distributions import Curve
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.evaluation.truth import bayes_risk
from learnlab.core.lessons import polynomials
from learnlab.core.lessons.perceptron import train
from learnlab.core.lessons.reinforcement import DISCOUNT
from learnlab.core.lessons.spam import threshold
from learnlab.core.losses import AbsolutePercentage, ZeroOne
from learnlab.core.pac import sample_size


@dataclass(frozen=True)
class Task:
    given: dict[str, Any]  # the numbers in its wording
    is_solved_by: Callable[[Any], bool]
    settings: dict[str, str] = field(default_factory=dict)  # of a view that helps
    on_board: bool = False  # the answer is the facts of the sheet on the board, not a number


def _near(value: float, tolerance: float) -> Callable[[ArrayLike], bool]:
    return lambda answer: bool(abs(np.asarray(answer, dtype=float) - value) <= tolerance)


def _least(risks: Floats, first: int) -> Callable[[ArrayLike], bool]:
    best = first + np.flatnonzero(risks <= risks.min() * (1 + ROUNDING))
    return lambda answer: bool(np.isin(answer, best))


def _choose_k(seed: int, _: np.random.Generator) -> Task:
    wine = catalogue.load("wine")
    risks = evaluate(
        Experiment(wine, ("colour intensity", "proline"), ZeroOne(), seed=seed)
    ).validation.risk
    return Task(
        {"seed": seed},
        _least(risks, 1),
        {"x": "colour intensity", "y": "proline", "seed": str(seed)},
    )


def _ape_minimiser(_: int, rng: np.random.Generator) -> Task:
    outputs = rng.choice(np.arange(2, 30), 5, replace=False)
    totals = AbsolutePercentage()(outputs[:, None], outputs).sum(axis=1)

    def is_least(answer: ArrayLike) -> bool:
        return bool(AbsolutePercentage()(answer, outputs).sum() <= totals.min() * (1 + ROUNDING))

    return Task({"outputs": ", ".join(map(str, outputs))}, is_least)


def _cost_threshold(_: int, rng: np.random.Generator) -> Task:
    fp, fn = rng.choice(np.arange(2, 13), 2, replace=False).tolist()
    return Task({"fp": fp, "fn": fn}, _near(threshold(fp, fn), 0.0051))


def _one_update(_: int, rng: np.random.Generator) -> Task:
    beta, x = rng.integers(1, 5, 3), rng.integers(1, 5, 2)  # all positive, so it predicts +1
    after = train([x], [-1], 0.5, start=beta, max_updates=1).weights[-1]
    return Task(
        {"beta": str(tuple(beta.tolist())), "x": str(tuple(x.tolist()))}, _near(after[1], 1e-9)
    )


def _floor(_: int, rng: np.random.Generator) -> Task:
    noise = int(rng.integers(5, 21)) / 10
    floor = bayes_risk(catalogue.mixture("gaussians", noise), ZeroOne())
    return Task({"noise": noise}, _near(100 * floor, 0.51), {"tab": "bayes", "data": "gaussians"})


def _best_degree(seed: int, _: np.random.Generator) -> Task:
    risks = polynomials.study(Curve("sine", 0.3), 50, 0, seed, others=0).true
    return Task({"seed": seed}, _least(risks, 0), {"n": "50", "seed": str(seed)})


def _number_to_report(_: int, rng: np.random.Generator) -> Task:
    validation, test = np.sort(rng.choice(np.arange(5, 25), 6, replace=False)).reshape(2, 3)
    order, test = rng.permutation(3), test[[1, 0, 2]]  # the winner is not the best on the test set
    rows = [
        f"{name}: {validation[i]}% and {test[i]}%" for name, i in zip("ABC", order, strict=True)
    ]
    return Task({"scores": "; ".join(rows)}, _near(float(test[0]), 1e-9))


def _enough_examples(_: int, rng: np.random.Generator) -> Task:
    models, epsilon = 100 * int(rng.integers(2, 100)), int(rng.integers(2, 11)) / 100
    return Task(
        {"models": models, "epsilon": epsilon}, _near(sample_size(models, epsilon, 0.05), 0)
    )


def _shatter_four(_: int, rng: np.random.Generator) -> Task:
    # Points that rise from left to right are never shattered.
    start = np.sort(rng.uniform(-0.8, 0.8, (4, 2)), axis=0).round(2)

    def is_shattered(board: Mapping[str, Any]) -> bool:
        return [board.get(fact) for fact in ("family", "n", "count")] == ["rectangles", 4, 16]

    return Task(
        {},
        is_shattered,
        {"family": "rectangles", "at": ",".join(map(str, start.ravel()))},
        on_board=True,
    )


def _q_update(_: int, rng: np.random.Generator) -> Task:
    old, following = (rng.choice(np.arange(1, 10), 2, replace=False) / 10).tolist()
    return Task(
        {"old": old, "following": following},
        _near(old + 0.5 * (-0.04 + DISCOUNT * following - old), 0.0051),
    )


_MAKERS = {
    "lab": _choose_k,
    "regression": _ape_minimiser,
    "losses": _cost_threshold,
    "perceptron": _one_update,
    "risk": _floor,
    "erm": _best_degree,
    "selection": _number_to_report,
    "pac": _enough_examples,
    "vc": _shatter_four,
    "beyond": _q_update,
}


def task(lesson: str, seed: int) -> Task:
    return _MAKERS[lesson](seed, np.random.default_rng(seed))
