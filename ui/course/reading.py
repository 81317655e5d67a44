"""From a folder to a `Course`. docs/course-folder.md describes the format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from learnlab.core.data import Dataset
from learnlab.core.errors import InputError, unknown
from learnlab.ui.course import lectures, lesson_files
from learnlab.ui.course.folder import Folder, Place, Slip, converted, require_name
from learnlab.ui.course.lectures import Lecture, Part
from learnlab.ui.course.page import MAP, Page
from learnlab.ui.course.text import without_pictures
from learnlab.ui.homework import files as homework_files
from learnlab.ui.homework.assignment import Assignment
from learnlab.ui.settings import link

FORMAT = 1
FRONT = f"{MAP}.toml"
_LAST = 10_000  # as a place
_NOT_LESSONS = (FRONT, "glossary.toml")


@dataclass(frozen=True)
class Course:
    pages: dict[str, Page]  # in their order
    lectures: dict[str, Lecture]  # the whole course has the empty name
    slips: Sequence[Slip]
    places: Mapping[str, Place]  # where the folder has each "PAGE/KIND/ID"
    assignments: Mapping[str, Assignment] = field(default_factory=dict)  # each has a page too

    @property
    def lessons(self) -> list[Page]:
        return _lessons(self.pages)

    def lecture(self, values: link.Values) -> Lecture:
        return self.lectures.get(values.get(link.LECTURE, ""), self.lectures[""])


@dataclass(frozen=True, kw_only=True)
class _Front:
    learnlab_course: int
    title: str = "Course map"
    group: str = "Course"
    place: int = 0
    question: str = ""  # the heading of the course map
    order: Sequence[str] = ()
    hide: Sequence[str] = ()
    tables: dict[str, Any] = field(default_factory=dict)
    prose: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class _Part:
    title: str
    scenes: Sequence[str]
    minutes: int = 0


@dataclass(frozen=True, kw_only=True)
class _Lecture:
    title: str
    parts: list[Any]


def built_in(folder: Folder) -> Course:
    topics = {PurePath(file).stem: folder.toml(file) for file in folder.files("learners/*.toml")}
    front, places = _front(folder), dict[str, Place]()
    pages = [Page(MAP, front.title, front.group, front.place, front.question, prose=front.prose)]
    pages += [replace(page, topics=topics) for page in _lessons_in(folder, {}, places)]
    arranged = _arranged(pages, front, folder)
    return Course(arranged, _lectures(folder, arranged, {}), folder.slips, places)


def added_to(base: Course, folder: Folder) -> Course:
    from learnlab.ui.course import course_tables  # brings in pandas

    front, places = _Front(learnlab_course=FORMAT), dict[str, Place]()
    with folder.noting(Place(FRONT)):
        front = _front(folder)
    tables: Mapping[str, Dataset] = course_tables.read(folder, front.tables)
    old_map = base.pages[MAP]
    prose = old_map.prose | {key: without_pictures(text) for key, text in front.prose.items()}
    new_map = replace(old_map, question=front.question or old_map.question, prose=prose)
    pages = [*(base.pages | {MAP: new_map}).values(), *_lessons_in(folder, base.pages, places)]
    by_name, assignments = {page.name: replace(page, tables=tables) for page in pages}, {}
    for file in folder.files("assignments/*.toml"):
        with folder.noting(Place(file)):
            each = homework_files.read(folder, file, by_name, places)
            assignments[each.name] = each
    homework = [
        Page(each.name, each.title, "Homework", _LAST, each.title, is_homework=True)
        for each in assignments.values()
    ]
    arranged = _arranged([*by_name.values(), *homework], front, folder)
    found = _lectures(folder, arranged, base.lectures)
    return Course(arranged, found, [*base.slips, *folder.slips], places, assignments)


def _front(folder: Folder) -> _Front:
    table = folder.toml(FRONT)
    if (version := table.get("learnlab_course", FORMAT)) != FORMAT:
        raise InputError(f"This LearnLab reads format {FORMAT}, and the folder has {version!r}.")
    return converted(table, _Front)


def _lessons_in(folder: Folder, base: Mapping[str, Page], places: dict[str, Place]) -> list[Page]:
    found = []
    for file in folder.files("*.toml"):
        if file not in _NOT_LESSONS:
            with folder.noting(Place(file)):
                found.append(lesson_files.read(folder, file, base, places))
    return found


def _lessons(pages: Mapping[str, Page]) -> list[Page]:
    return [page for page in pages.values() if page.scenes and not page.is_hidden]


def _arranged(pages: Sequence[Page], front: _Front, folder: Folder) -> dict[str, Page]:
    """The map, then the pages in `order`, then the others by their `place`."""
    names = [page.name for page in pages if page.name != MAP]
    for key, listed in (("order", front.order), ("hide", front.hide)):
        for name in listed:
            if name not in names and f"{name}.toml" not in folder.files("*.toml"):
                folder.slips.append(Slip(Place(FRONT, key), str(unknown("lesson", name, names))))
    first = [MAP, *front.order]
    ranked = sorted(
        pages,
        key=lambda page: (first.index(page.name) if page.name in first else len(first), page.place),
    )
    return {
        page.name: replace(page, place=place, is_hidden=page.name in {*front.hide} - {MAP})
        for place, page in enumerate(ranked)
    }


def _lectures(
    folder: Folder, pages: Mapping[str, Page], inherited: Mapping[str, Lecture]
) -> dict[str, Lecture]:
    """An inherited lecture is dropped if it needs a hidden lesson."""
    found = {"": lectures.through(_lessons(pages))}
    stops = {stop.name: stop for stop in found[""].stops}
    for name, lecture in inherited.items():
        if name and all(stop.name in stops for stop in lecture.stops):
            parts = [replace(p, stops=[stops[s.name] for s in p.stops]) for p in lecture.parts]
            found[name] = replace(lecture, parts=parts)
    for file in folder.files("lectures/*.toml"):
        with folder.noting(Place(file)):
            require_name(name := PurePath(file).stem)
            found[name] = _lecture(folder, file, stops)
    return found


def _lecture(folder: Folder, file: str, stops: Mapping[str, lectures.Stop]) -> Lecture:
    text, parts, seen = converted(folder.toml(file), _Lecture), [], set()
    for place, table in folder.each(file, "parts", text.parts):
        with folder.noting(place):
            part, found = converted(table, _Part), []
            for name in part.scenes:
                with folder.noting(place):
                    if name not in stops:
                        raise unknown("scene of a shown lesson called", name, stops)
                    if name in seen:
                        raise InputError(f"The scene “{name}” comes twice in this lecture.")
                    seen.add(name)
                    found.append(stops[name])
            parts.append(Part(part.title, found, part.minutes))
    return Lecture(text.title, parts)
