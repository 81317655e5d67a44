"""Opens every scene, question and task of a course, and tests what it says."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import Any

from learnlab.core.errors import InputError, unknown
from learnlab.ui.course import claims
from learnlab.ui.course.folder import Place, Slip
from learnlab.ui.course.page import Page
from learnlab.ui.course.reading import Course
from learnlab.ui.course.scenes import OPENING, Claim, Scene, for_board
from learnlab.ui.course.text import fill
from learnlab.ui.homework import marking
from learnlab.ui.homework.assignment import Problem
from learnlab.ui.settings import Settings, link
from learnlab.ui.settings.controls import Choice, Field
from learnlab.ui.sheet import Chart
from learnlab.ui.view import Shown

Check = Callable[[], Iterator[str]]  # gives what is wrong
_TASK_SEEDS = (1, 2, 3)


def checks(course: Course) -> list[tuple[Place, Check]]:
    """One for each part that the course's own folder holds."""
    found: dict[str, Check] = {}
    for page in course.pages.values():
        if page.opening:
            found[f"{page.name}/{OPENING}/{OPENING}"] = partial(_of_scene, page, page.opening)
        found |= {f"{page.name}/scene/{s.id}": partial(_of_scene, page, s) for s in page.scenes}
        for question in page.questions:
            home = course.pages[page.home_of(question.settings)]
            found[f"{page.name}/question/{question.id}"] = partial(_of_claim, home, question)
        if page.written_task:
            found[f"{page.name}/task/task"] = partial(_of_task, page)
    for name, assignment in course.assignments.items():
        for key, problem in assignment.problems.items():
            found[f"{name}/problem/{key}"] = partial(_of_problem, problem, assignment.site_seeds)
    return [(course.places[key], check) for key, check in found.items() if key in course.places]


def slips(place: Place, check: Check) -> list[Slip]:
    found: list[str] = []
    try:
        found += check()
    except InputError as error:
        found.append(str(error))
    return [Slip(place, message) for message in dict.fromkeys(found)]


def marks_in(shown: Shown, panels: Sequence[str]) -> set[str]:
    """The names by which a scene can hide the marks of these panels."""
    overlay, names = shown.overlay, set()
    for name in panels:
        if isinstance(chart := shown.sheet.panels.get(name), Chart):
            for mark in (*chart.marks, *(overlay.marks.get(name, ()) if overlay else ())):
                names |= {mark.name, *mark.layers}
            names |= {"regions"} if chart.raster else set()
    return names - {""}


class _Watched(dict[str, str]):
    """Settings that note which keys a view looks at."""

    asked: set[str]

    def get(self, key: str, default: Any = None) -> Any:
        self.asked.add(key)
        return super().get(key, default)


def settings_read(page: Page, shown: Shown) -> set[str]:
    watched = _Watched(shown.settings.values)
    watched.asked = {slider.key for slider in shown.sheet.every_slider}
    page.view(Settings(watched))
    return watched.asked


def of_settings(page: Page, values: link.Values, shown: Shown) -> Iterator[str]:
    """The app would ignore these without a word, and show its defaults."""
    known = settings_read(page, shown)
    yield from (str(unknown("setting", key, known)) for key in values if key not in known)
    yield from shown.settings.notes
    for control in shown.settings.controls:
        if not isinstance(control, Field) or control.key not in values or shown.settings.notes:
            continue
        wanted = values[control.key]
        if isinstance(control, Choice):
            if wanted not in control.options:
                yield str(unknown(f"option of “{control.key}” called", wanted, control.options))
        elif shown.settings.numbers(control.key) != [control.value]:
            yield f"“{control.key}” cannot be {wanted}, so {control.value:g} is shown."
    for slider in shown.sheet.every_slider:
        low, high = min(slider.values), max(slider.values)
        given = shown.settings.numbers(slider.key)
        if slider.key in values and not (given and low - 1e-9 <= given[0] <= high * (1 + 1e-9)):
            yield f"“{slider.key}” runs from {low:g} to {high:g}, so it cannot be {values[slider.key]}."


def _of_check(page: Page, values: link.Values, check: str) -> Iterator[str]:
    try:
        if check and not claims.holds(check, facts_at := claims.elsewhere(page, values)):
            facts = facts_at("")
            quoted = (f"{name} = {facts[name]}" for name in claims.names_in(check) if name in facts)
            yield f"The claim “{check}” is false. {', '.join(quoted)}".strip()
    except InputError as error:
        yield str(error)


def _of_claim(page: Page, claim: Claim) -> Iterator[str]:
    shown = claims.shown_at(page, claim.settings)
    yield from of_settings(page, claim.settings, shown)
    yield from _of_check(page, claim.settings, claim.check)
    try:
        fill(page.explanation(shown.settings), shown.facts)
    except InputError as error:
        yield f"In the prose under this view: {error}"


def _of_scene(page: Page, scene: Scene) -> Iterator[str]:
    yield from _of_claim(page, scene)
    shown = claims.shown_at(page, scene.settings)
    panels, sliders = list(shown.sheet.panels), [each.key for each in shown.sheet.every_slider]

    yield from _among("control", scene.controls, _controls(shown))
    for number, stage in enumerate(scene.stages):
        yield from _among("panel", stage.panels, panels)
        yield from _among("mark", sorted(stage.hidden), marks_in(shown, panels))
        yield from _among("slider to move called", list(stage.moved), sliders)
        if number:
            values = scene.at(number)
            moved = {key: value for key, value in stage.moved.items() if key in sliders}
            faults = (
                *of_settings(page, moved, claims.shown_at(page, values)),
                *_of_check(page, values, stage.check),
            )
            yield from (f"In step {number}: {fault}" for fault in faults)
    for_board(scene, shown)


def _of_task(page: Page) -> Iterator[str]:
    for seed in _TASK_SEEDS:
        task = page.task_for(seed)
        shown = claims.shown_at(page, task.settings)
        chosen = {key: value for key, value in task.settings.items() if value != str(seed)}
        yield from of_settings(page, chosen, shown)
        fill(page.task["ask"], task.given)
        if task.on_board and task.is_solved_by(shown.facts):
            yield "The board solves it as soon as it is set up."


def _of_problem(problem: Problem, seeds: Sequence[int]) -> Iterator[str]:
    text = problem.text
    for seed in seeds:
        problem.wording(seed)
        if text.kind == "number":
            marking.right_number(problem, seed)
        if problem.page is None:
            continue
        shown = claims.shown_at(problem.page, start := problem.start(seed))
        panels = list(shown.sheet.panels)
        yield from of_settings(problem.page, problem.given, shown)
        yield from _among("control", text.controls, _controls(shown))
        yield from _among("panel", text.panels, panels)
        yield from _among("mark", text.hide, marks_in(shown, panels))
        if text.kind != "board":
            continue
        if claims.holds(text.check, marking.facts_at(problem, seed, start)):
            yield "For some students, the board solves it from the start. Change its link or its check."
        elif (
            set(text.controls) <= shown.steps.keys()
            and next(marking.solutions(problem, seed, start), None) is None
        ):
            yield "For some students, no place of the slider solves it."


def _controls(shown: Shown) -> set[str]:
    """The board's sliders are always offered, so naming one does no harm."""
    return {control.key for control in shown.settings.controls} | shown.steps.keys()


def _among(kind: str, names: Sequence[str], known: Collection[str]) -> Iterator[str]:
    return (str(unknown(kind, name, known)) for name in names if name not in known)
