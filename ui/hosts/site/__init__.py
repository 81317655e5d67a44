"""A host without a server: the course as a folder of static files.

`index.html` is the one page, and the part of the address after its "#" says what it shows. It loads a
script for each lesson that is opened, and one for each sheet.
"""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from learnlab import ROOT
from learnlab.core.errors import InputError
from learnlab.ui import board, course
from learnlab.ui.board.packing import pack
from learnlab.ui.course import lectures
from learnlab.ui.hosts import workers
from learnlab.ui.hosts.site import homework, markup, pictures, prose, variants
from learnlab.ui.hosts.site.folder import Folder
from learnlab.ui.hosts.web_page import about, embedding

_STATIC = markup.HERE / "static"
_FONT = markup.HERE / "font" / "latinmodern-math.otf"  # not every system has one for MathML
_NOTICES = ROOT / "datasets" / "NOTICES.md", _FONT.with_name("NOTICE.txt")


def build(path: Path, names: Sequence[str] = ()) -> int:
    """Writes the lessons and assignments of these `names`, or all. Returns the size in bytes."""
    pages, folder = _chosen(names), Folder(path)
    for name in ("index.html", "NOTICES.txt"):
        folder.require_free(name)
    jobs = [(page.name, job) for page in pages for job in _jobs(page)]
    starts: dict[str, list[dict[str, Any]]] = {page.name: [] for page in pages}
    explanations: dict[str, set[str]] = {page.name: set() for page in pages}
    with folder.building():
        results = workers.each(_pictures, [job for _, job in jobs], "Computing", "view")
        for (name, _), found in zip(jobs, results, strict=True):
            starts[name].append(found.description)
            explanations[name] |= found.explanations
            for file, content in found.files.items():
                folder.write(file, content)
        files = {}
        for page, following in zip(pages, [*pages[1:], None], strict=True):
            words = _words(page, following, explanations[page.name], starts.keys())
            message = pack(words | {"title": page.title, "starts": starts[page.name]})
            name = files[page.name] = pictures.name_of(message)
            folder.write(f"data/{name}.js", pictures.script(name, message))
        _write_page(folder, pages, files)
    return sum((path / name).stat().st_size for name in folder.written)


def _chosen(names: Sequence[str]) -> list[course.Page]:
    pages = (page for page in course.pages().values() if not page.is_hidden)
    known = {page.name: page for page in pages if page.scenes or page.is_homework}
    for name in names:
        if name not in known:
            raise InputError(f"There is no lesson “{name}”. The lessons are {', '.join(known)}.")
    return [page for name, page in known.items() if name in names or not names]


def _jobs(page: course.Page) -> Sequence[variants.Start | homework.Job]:
    if page.is_homework:
        return list(homework.jobs(course.current().assignments[page.name]))
    return variants.starts(page)


def _pictures(job: variants.Start | homework.Job) -> pictures.Pictures:
    return homework.pictures_of(job) if isinstance(job, homework.Job) else pictures.of(job)


def _words(
    page: course.Page, following: course.Page | None, texts: set[str], names: Collection[str]
) -> dict[str, Any]:
    if page.is_homework:
        assignment = course.current().assignments[page.name]
        return {"form": markup.homework(assignment), "homework": homework.about(assignment)}
    explanations = {
        pictures.name_of(text.encode()): prose.html(prose.linked_within(text, names))
        for text in sorted(texts)
    }
    return markup.lesson(page, following) | {"explanations": explanations}


def _write_page(folder: Folder, lessons: Sequence[course.Page], files: dict[str, str]) -> None:
    plotly = board.PLOTLY.read_bytes()
    plotly_name = f"plotly-{pictures.name_of(plotly)}.js"
    folder.write(plotly_name, plotly)
    folder.write(_FONT.name, _FONT.read_bytes())
    notices = [path.read_text(encoding="utf-8") for path in _NOTICES] + [about.code_notices()]
    folder.write("NOTICES.txt", "\n\n".join(notices).encode())
    plans = _lectures_within(lessons)
    stops = {
        name: [[stop.page.name, stop.scene.id, len(stop.scene.steps)] for stop in plan.stops]
        for name, plan in plans.items()
    }
    page = markup.index(
        lessons,
        lectures=plans,
        contents={"lessons": files, "lectures": stops, "plotly": plotly_name},
        styles=embedding.styles(_STATIC / "site.css", ROOT / "ui" / "course" / "glossary.css"),
        scripts=embedding.modules(_STATIC / "site.js"),
    )
    folder.write("index.html", page.encode())


def _lectures_within(lessons: Sequence[course.Page]) -> dict[str, lectures.Lecture]:
    """The whole course has the empty name. A lecture that needs a missing lesson is left out."""
    return {"": lectures.through([page for page in lessons if page.scenes])} | {
        name: lecture
        for name, lecture in course.current().lectures.items()
        if name and all(stop.page in lessons for stop in lecture.stops)
    }
