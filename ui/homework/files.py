"""From a TOML file in a course's `assignments/` to an `Assignment`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from learnlab.core.errors import InputError
from learnlab.ui.course.addresses import view_at
from learnlab.ui.course.folder import Folder, Place, converted, require_name
from learnlab.ui.course.page import Page
from learnlab.ui.course.text import without_pictures
from learnlab.ui.homework.assignment import Assignment, Exercise, Problem

_SOLUTIONS = {"choice": "right", "number": "answer", "board": "check", "text": ""}


@dataclass(frozen=True, kw_only=True)
class _Text:
    title: str
    intro: str = ""
    questions: list[Any]


def read(
    folder: Folder, file: str, pages: Mapping[str, Page], places: dict[str, Place]
) -> Assignment:
    require_name(name := PurePath(file).stem)
    if name in pages:
        raise InputError(f"A lesson is called “{name}” too. Give this file another name.")
    text, problems = converted(folder.toml(file), _Text), dict[str, Problem]()
    for place, table in folder.each(file, "questions", text.questions):
        with folder.noting(place):
            exercise = _checked(converted(table, Exercise))
            if exercise.id in problems:
                raise InputError(f"An earlier one has the id “{exercise.id}” too.")
            problems[exercise.id] = _problem(exercise, pages)
            places[f"{name}/problem/{exercise.id}"] = place
    if not problems:
        raise InputError("An assignment needs at least one question that works.")
    return Assignment(name, text.title, without_pictures(text.intro), problems)


def _checked(exercise: Exercise) -> Exercise:
    require_name(exercise.id)
    given = {"right": exercise.right, "answer": exercise.answer != "", "check": exercise.check}
    for key, is_given in given.items():
        if bool(is_given) != (key == _SOLUTIONS[exercise.kind]):
            has = "has no" if is_given else "needs"
            raise InputError(f"A question of the kind “{exercise.kind}” {has} “{key}”.")
    if exercise.kind == "choice" and not 1 <= exercise.right <= len(exercise.options):
        raise InputError("“right” must be the number of one of its “options”, counted from 1.")
    if exercise.kind == "board" and not exercise.link:
        raise InputError("A question of the kind “board” needs a “link”.")
    if not (0 <= exercise.points < 1e6 and 0 <= exercise.tolerance < float("inf")):
        raise InputError("“points” and “tolerance” must be ordinary numbers, not below 0.")
    options = list(map(without_pictures, exercise.options))
    return replace(exercise, ask=without_pictures(exercise.ask), options=options)


def _problem(exercise: Exercise, pages: Mapping[str, Page]) -> Problem:
    if not exercise.link:
        return Problem(exercise)
    return Problem(exercise, *view_at(exercise.link, pages))
