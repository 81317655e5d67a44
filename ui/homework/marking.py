"""Marking one answer, by computing the student's own view again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any
from urllib.parse import parse_qsl

from learnlab.core.errors import InputError
from learnlab.ui.course import claims
from learnlab.ui.homework.assignment import MOST_CHARACTERS, Problem
from learnlab.ui.settings import link

BLANK, UNREADABLE = "no answer", "an answer of the wrong kind"


@dataclass(frozen=True)
class Mark:
    points: float | None  # None is left for the teacher
    given: str | float = ""
    expected: str | float = ""
    mistake: str = ""  # in words that other students' mistakes can share


def facts_at(problem: Problem, seed: int, chosen: link.Values) -> Callable[[str], claims.Facts]:
    """A claim's `at` may change any setting, starting from the student's board."""

    def facts(query: str) -> claims.Facts:
        if problem.page is None:
            return {"seed": seed}
        shown = problem.shown(seed, chosen)
        if query:
            keys = [slider.key for slider in shown.sheet.every_slider]
            values = problem.settings(seed, chosen) | {k: chosen[k] for k in keys if k in chosen}
            changes = dict(parse_qsl(query, keep_blank_values=True))
            shown = claims.shown_at(problem.page, values | changes)
        return {**shown.facts, "seed": seed}

    return facts


def right_number(problem: Problem, seed: int) -> float:
    answer = problem.text.answer
    if isinstance(answer, str):
        return claims.number(answer, facts_at(problem, seed, problem.start(seed)))
    return answer


def mark(problem: Problem, seed: int, answer: Any) -> Mark:
    """An `InputError` is a fault of the question, never of the answer."""
    text = problem.text
    match text.kind, answer:
        case _, None | "":
            return Mark(0, mistake=BLANK)
        case _, bool():
            pass
        case "text", str():
            return Mark(None, answer[:MOST_CHARACTERS])
        case "choice", int() if 1 <= answer <= len(text.options):
            mistake = f"chose “{text.options[answer - 1]}”" * (answer != text.right)
            return Mark(0 if mistake else text.points, answer, text.right, mistake)
        case "number", int() | float() if abs(answer) < 1e300:
            right = right_number(problem, seed)
            mistake = _how_wrong(answer, right, text.tolerance)
            return Mark(0 if mistake else text.points, answer, float(f"{right:.10g}"), mistake)
        case "board", dict() if all(isinstance(value, str) for value in answer.values()):
            return _of_board(problem, seed, answer)
    return Mark(0, mistake=UNREADABLE)


def _how_wrong(answer: float, right: float, tolerance: float) -> str:
    def is_near(value: float) -> bool:
        return abs(value - right) <= tolerance + 1e-9 * abs(right)

    if is_near(answer):
        return ""
    if is_near(100 * answer) or is_near(answer / 100):
        return "off by a factor of 100"
    return "too high" if answer > right else "too low"


def solutions(problem: Problem, seed: int, chosen: link.Values) -> Iterator[dict[str, str]]:
    """The places of the board's sliders that solve a board question, with the controls as `chosen`."""
    sliders = problem.shown(seed, chosen).sheet.every_slider
    for places in product(*(slider.values for slider in sliders)):
        moved = {each.key: f"{place:.12g}" for each, place in zip(sliders, places, strict=True)}
        if not _of_board(problem, seed, {**chosen, **moved}).mistake:
            yield moved


def _of_board(problem: Problem, seed: int, chosen: dict[str, str]) -> Mark:
    try:
        shown = problem.shown(seed, chosen)
    except InputError:
        return Mark(0, mistake="settings that give no picture")
    counted = (*problem.text.controls, *shown.steps)
    given = "&".join(f"{key}={chosen[key][:64]}" for key in counted if key in chosen)
    try:
        is_right = claims.holds(problem.text.check, facts_at(problem, seed, chosen))
    except InputError:
        # Another learner's view may lack a fact. The claim is at fault if it fails at the start too.
        claims.holds(problem.text.check, facts_at(problem, seed, problem.start(seed)))
        is_right = False
    return Mark(problem.text.points * is_right, given, mistake=f"set {given!r}" * (not is_right))
