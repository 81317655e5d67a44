"""A host without a server: the course as a folder of static files.

`index.html` is the one page, and the part of the address after its "#" says what it shows. It loads a
script for each lesson that is opened, and one for each sheet.
"""

import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from learnlab import ROOT
from learnlab.core.errors import InputError
from learnlab.core.loops import THREADS, listening
from learnlab.ui import board, course
from learnlab.ui.board.packing import pack
from learnlab.ui.course import lectures
from learnlab.ui.hosts.site import markup, pictures, prose, variants
from learnlab.ui.hosts.site.folder import Folder
from learnlab.ui.hosts.web_page import about, embedding

_STATIC = markup.HERE / "static"
_FONT = markup.HERE / "font" / "latinmodern-math.otf"  # not every system has one for MathML
_NOTICES = ROOT / "datasets" / "NOTICES.md", _FONT.with_name("NOTICE.txt")


def build(path: Path, names: Sequence[str] = ()) -> int:
    """Writes the lessons of these `names`, or all. Returns the site's size in bytes."""
    lessons, folder = _chosen(names), Folder(path)
    for name in ("index.html", "NOTICES.txt"):
        folder.require_free(name)
    starts = [start for page in lessons for start in variants.starts(page)]
    described: dict[str, list[dict[str, Any]]] = {page.name: [] for page in lessons}
    explanations: dict[str, set[str]] = {page.name: set() for page in lessons}
    with folder.building():
        for start, found in zip(starts, _computed(starts), strict=True):
            described[start.page].append(found.description)
            explanations[start.page] |= found.explanations
            for name, content in found.files.items():
                folder.write(name, content)
        files = {}
        for page, following in zip(lessons, [*lessons[1:], None], strict=True):
            words = {
                pictures.name_of(text.encode()): prose.html(text)
                for text in sorted(explanations[page.name])
            }
            around = markup.lesson(page, following) | {"title": page.title}
            message = pack(around | {"starts": described[page.name], "explanations": words})
            name = files[page.name] = pictures.name_of(message)
            folder.write(f"data/{name}.js", pictures.script(name, message))
        _write_page(folder, lessons, files)
    return sum((path / name).stat().st_size for name in folder.written)


def _chosen(names: Sequence[str]) -> list[course.Page]:
    known = {page.name: page for page in course.lessons()}
    for name in names:
        if name not in known:
            raise InputError(f"There is no lesson “{name}”. The lessons are {', '.join(known)}.")
    return [page for name, page in known.items() if name in names or not names]


def _computed(starts: Sequence[variants.Start]) -> Iterator[pictures.Pictures]:
    pool = ProcessPoolExecutor(THREADS, multiprocessing.get_context("spawn"))
    try:
        yield from tqdm(pool.map(_on_one_core, starts), "Computing", len(starts), unit="view")
    finally:
        pool.shutdown(cancel_futures=True)


def _on_one_core(start: variants.Start) -> pictures.Pictures:
    with threadpool_limits(1), listening(lambda _: None, threads=lambda: 1):
        return pictures.of(start)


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
        contents={"lessons": files, "lectures": stops},
        plotly=plotly_name,
        styles=embedding.styles(_STATIC / "site.css"),
        scripts=embedding.modules(_STATIC / "site.js"),
    )
    folder.write("index.html", page.encode())


def _lectures_within(lessons: Sequence[course.Page]) -> dict[str, lectures.Lecture]:
    """The whole course has the empty name. A lecture that needs a missing lesson is left out."""
    return {"": lectures.through(lessons)} | {
        name: lecture
        for name, lecture in course.current().lectures.items()
        if name and all(stop.page in lessons for stop in lecture.stops)
    }
