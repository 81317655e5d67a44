"""From a lesson's TOML file to its `Page`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, TypeVar
from urllib.parse import urlencode

from learnlab.core.errors import InputError
from learnlab.ui.course.addresses import view_at
from learnlab.ui.course.folder import Folder, Place, converted, require_name
from learnlab.ui.course.page import Page
from learnlab.ui.course.scenes import NO_SCENE, OPENING, Claim, Question, Scene, Step
from learnlab.ui.course.text import without_pictures
from learnlab.ui.course.written_tasks import WrittenTask
from learnlab.ui.settings import SEED, link

Part = TypeVar("Part", bound=Claim)


@dataclass(frozen=True, kw_only=True)
class _Lesson:
    title: str
    question: str = ""
    group: str = "This course"
    place: int = 50
    minutes: int = 0
    objectives: list[str] = field(default_factory=list)
    tabs: dict[str, str] = field(default_factory=dict)
    moved: dict[str, str] = field(default_factory=dict)
    opening: dict[str, Any] | None = None
    scenes: list[Any] = field(default_factory=list)
    questions: list[Any] = field(default_factory=list)
    task: dict[str, Any] = field(default_factory=dict)
    prose: dict[str, str] = field(default_factory=dict)


class Sources:
    """The built-in views that a teacher's links lead to. Each becomes a tab of their page."""

    def __init__(self, base: Mapping[str, Page]) -> None:
        self._base = base
        self.found: dict[str, tuple[Page, str]] = {}

    def adopted(self, part: Part) -> Part:
        """`part`, with a link that leads to the same view within the teacher's page."""
        if not self._base:
            return part
        page, values = view_at(part.link, self._base)
        tab = page.tab(values)
        self.found[key := f"{page.name}.{tab}".rstrip(".")] = page, tab
        return replace(part, link=urlencode(values | {link.TAB: key}))

    def titles(self, given: Mapping[str, str]) -> dict[str, str]:
        """A page with one view has no tabs."""
        titles = {
            key: given.get(key) or ": ".join(filter(None, [page.title, page.tabs.get(tab)]))
            for key, (page, tab) in self.found.items()
        }
        return titles if len(titles) > 1 else {}

    def by_tab(self) -> dict[str, tuple[Page, str]]:
        return (
            self.found
            if len(self.found) > 1
            else dict(zip([""], self.found.values(), strict=False))
        )


def read(folder: Folder, file: str, base: Mapping[str, Page], places: dict[str, Place]) -> Page:
    """`base` has the built-in pages, unless this is one of them. `places` gains those of its parts."""
    require_name(name := PurePath(file).stem)
    if name in base:
        raise InputError(f"A built-in page is called “{name}”. Give this file another name.")
    text, sources = converted(folder.toml(file), _Lesson), Sources(base)

    def parts(
        key: str, tables: Iterator[tuple[Place, Any]], make: Callable[[Any], Part]
    ) -> list[Part]:
        found: dict[str, Part] = {}
        for place, table in tables:
            with folder.noting(place):
                require_name((part := make(table)).id)
                if part.id in found:
                    raise InputError(f"An earlier one has the id “{part.id}” too.")
                found[part.id], places[f"{name}/{key}/{part.id}"] = sources.adopted(part), place
        return list(found.values())

    def single(key: str, table: Any, make: Callable[[Any], Part]) -> Part | None:
        found = parts(key, iter([(Place(file, key), table)] * bool(table)), make)
        return found[0] if found else None

    opening = single(OPENING, text.opening, lambda table: _opening(table, text.title))
    scenes = parts("scene", folder.each(file, "scenes", text.scenes), _listed_scene)
    questions = parts("question", folder.each(file, "questions", text.questions), _question)
    task = single(
        "task", text.task, lambda table: converted(table, WrittenTask).checked(bool(base))
    )
    if base and not scenes:
        raise InputError("The lesson is left out until it has a scene that works.")
    if base and not opening:
        start = "Walk through the scenes"
        opening = Scene(
            id=OPENING,
            name=text.title,
            watch="",
            link=scenes[0].link,
            controls=[SEED],
            invitation=start,
        )
    return Page(
        name,
        text.title,
        text.group,
        text.place,
        text.question or text.title,
        text.minutes,
        text.objectives,
        sources.titles(text.tabs) if base else text.tabs,
        opening,
        scenes,
        questions,
        {"ask": without_pictures(task.ask), "hint": without_pictures(task.hint)} if task else {},
        {key: without_pictures(prose) for key, prose in text.prose.items()},
        moved={} if base else text.moved,
        sources=sources.by_tab(),
        written_task=task.for_student if task and base else None,
    )


def _scene(table: Any) -> Scene:
    steps = table.get("steps") if isinstance(table, Mapping) else None
    for number, step in enumerate(steps if isinstance(steps, Sequence) else (), 1):
        try:
            converted(step, Step)
        except InputError as error:
            raise InputError(f"In step {number}: {error}") from None
    return converted(table, Scene)


def _opening(table: dict[str, Any], title: str) -> Scene:
    return _scene({"name": title} | table | {"id": OPENING})


def _listed_scene(table: Any) -> Scene:
    if (scene := _scene(table)).id in (OPENING, NO_SCENE):
        raise InputError(f"The id “{scene.id}” has a meaning of its own. Choose another.")
    return scene


def _question(table: Any) -> Question:
    question = converted(table, Question)
    if len(question.options) < 2 or any(len(option) != 2 for option in question.options):
        raise InputError('It needs two or more options, each like ["an answer", "its feedback"].')
    if not 1 <= question.right <= len(question.options):
        raise InputError(f"“right” must be a number from 1 to {len(question.options)}.")
    options = [list(map(without_pictures, option)) for option in question.options]
    return replace(question, ask=without_pictures(question.ask), options=options)
