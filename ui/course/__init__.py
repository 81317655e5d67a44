"""The course as data: `pages/text/` holds each page's words, and `pages/` its views.

A teacher's folder, in the same format, can add to it. See docs/course-folder.md.
"""

import os
from functools import cache, lru_cache
from pathlib import Path

from learnlab import ROOT
from learnlab.core.errors import InputError
from learnlab.ui.course import reading
from learnlab.ui.course.addresses import Address
from learnlab.ui.course.folder import Folder, signature
from learnlab.ui.course.page import HOME, Page
from learnlab.ui.course.reading import Course
from learnlab.ui.settings import Settings
from learnlab.ui.view import Shown
from learnlab.ui.work.store import Store

__all__ = ["HOME", "Page"]

TEXT = ROOT / "pages" / "text"
FOLDER = "LEARNLAB_COURSE"  # the environment variable that names a teacher's folder
_signatures: dict[str, object] = {}  # of that folder, when it was last looked at


@cache
def built_in() -> Course:
    found = reading.built_in(Folder(TEXT))
    if found.slips:
        raise InputError(f"There is a mistake in pages/text/{found.slips[0]}")
    return found


@lru_cache(maxsize=1)
def _with_folder(path: str, _signature: object) -> Course:
    return reading.added_to(built_in(), Folder(Path(path)))


def refresh() -> None:
    """Takes notice of any edits to the teacher's folder."""
    if path := os.environ.get(FOLDER):
        _signatures[path] = signature(Path(path))


def current() -> Course:
    if not (path := os.environ.get(FOLDER)):
        return built_in()
    if path not in _signatures:
        refresh()
    return _with_folder(path, _signatures[path])


def pages() -> dict[str, Page]:
    return current().pages


def groups() -> dict[str, list[Page]]:
    shown = [page for page in pages().values() if not page.is_hidden]
    names = dict.fromkeys(page.group for page in shown)
    return {name: [page for page in shown if page.group == name] for name in names}


def lessons() -> list[Page]:
    return current().lessons


def locate(address: str) -> tuple[Page, dict[str, str]]:
    """The page and settings of a link, or of its end, such as `/regression?k=9`."""
    return Address.of(address).among(pages())


def show(address: str, store: Store | None = None) -> Shown:
    """Compute the view at a link, without any host."""
    page, values = locate(address)
    view = page.view(ask := Settings(values, store))
    return Shown(ask, view, view.compute())
