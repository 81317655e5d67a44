"""The course as data: `pages/text/` holds the order of the pages, and each page's words."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from learnlab.core.errors import InputError

PAGES = Path(__file__).parent.parent / "pages"


@dataclass(frozen=True, kw_only=True)
class View:
    id: str
    link: str = ""  # an address of this page, or only what follows its "?"
    check: str = ""  # what the tests must find true of the computed facts

    @property
    def settings(self) -> dict[str, str]:
        given = dict(parse_qsl(self.link.rpartition("?")[2]))
        return {
            key: value for key, value in given.items() if key not in ("scene", "from", "present")
        }


@dataclass(frozen=True, kw_only=True)
class Scene(View):
    name: str
    watch: str
    controls: list[str] = field(default_factory=list)  # the link keys to offer when presenting


@dataclass(frozen=True, kw_only=True)
class Question(View):
    ask: str
    options: list[list[str]]  # each an answer and its feedback
    right: int  # counted from 1


@dataclass(frozen=True)
class Page:
    name: str  # of its script and its text; also its address, except for the first page
    title: str
    question: str
    minutes: int = 0
    objectives: list[str] = field(default_factory=list)
    tabs: dict[str, str] = field(default_factory=dict)
    scenes: list[Scene] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    task: dict[str, str] = field(default_factory=dict)  # its `ask` and `hint`

    def prose(self, part: str) -> str:
        """The page's Markdown under the line `<!-- part -->`; all of it if it has no such lines."""
        text = (PAGES / "text" / f"{self.name}.md").read_text(encoding="utf-8")
        parts = re.split(r"^<!-- (\S+) -->$", text, flags=re.MULTILINE)
        return dict(zip(parts[1::2], parts[2::2], strict=True)).get(part, text)

    def scene(self, wanted: str | None) -> Scene | None:
        return next((scene for scene in self.scenes if scene.id == wanted), None)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((PAGES / "text" / f"{name}.toml").read_text(encoding="utf-8"))


def _page(name: str) -> Page:
    try:
        text = _read(name)
        text["scenes"] = [Scene(**scene) for scene in text.get("scenes", [])]
        text["questions"] = [Question(**question) for question in text.get("questions", [])]
        return Page(name, **text)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise InputError(f"There is a mistake in pages/text/{name}.toml: {error}") from error


@cache
def groups() -> dict[str, list[Page]]:
    return {group: list(map(_page, names)) for group, names in _read("contents").items()}


@cache
def pages() -> dict[str, Page]:
    return {page.name: page for group in groups().values() for page in group}


def lessons() -> list[Page]:
    return [page for page in pages().values() if page.scenes]
