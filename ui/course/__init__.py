"""The course as data: `pages/text/` holds each page's words, and `pages/` its views."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from learnlab import ROOT
from learnlab.core.errors import InputError
from learnlab.ui.course.scenes import NO_SCENE, OPENING, Question, Scene, Step
from learnlab.ui.course.tasks import Task
from learnlab.ui.settings import Settings, link
from learnlab.ui.view import Shown, View
from learnlab.ui.work.store import Store

TEXT = ROOT / "pages" / "text"
HOME = "lab"  # the page at the bare address


@dataclass(frozen=True)
class Page:
    name: str  # of its module and its text; also its address, except for the first page
    title: str
    group: str  # its menu
    place: int  # pages come in this order
    question: str
    minutes: int = 0
    objectives: list[str] = field(default_factory=list)
    tabs: dict[str, str] = field(default_factory=dict)
    opening: Scene | None = None  # what the bare address shows, in place of the defaults
    scenes: list[Scene] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    task: dict[str, str] = field(default_factory=dict)  # its `ask` and `hint`
    prose: dict[str, str] = field(default_factory=dict)  # Markdown, for each tab or for "all"

    def tab(self, values: link.Values) -> str:
        wanted = values.get(link.TAB, "")
        return wanted if wanted in self.tabs else next(iter(self.tabs), "")

    @property
    def _module(self) -> str:
        return self.name.replace("-", "_")

    @property
    def views(self) -> dict[str, Callable[[Settings], View]]:
        """By tab. The course map and the Data page's forms are not views."""
        if not (ROOT / "pages" / f"{self._module}.py").exists():
            return {}
        return dict(import_module(f"learnlab.pages.{self._module}").VIEWS)

    def view(self, ask: Settings) -> View:
        if (view := self.views.get(self.tab(ask.values))) is None:
            raise InputError(f"This address of the {self.title} page has no picture.")
        return view(ask)

    def heading(self, ask: Settings) -> str:
        return _topics().get(ask.topic, {}).get("question", self.question)

    def explanation(self, ask: Settings) -> str:
        if topic := _topics().get(ask.topic):
            return f"## The model\n\n{topic['prose']}\n\n{self.prose['learners']}"
        return self.prose.get(self.tab(ask.values)) or self.prose.get("all", "")

    def task_for(self, seed: int) -> Task:
        task: Task = import_module(f"learnlab.pages.{self._module}").task(seed)
        return task

    def scene(self, wanted: str | None) -> Scene | None:
        if wanted == OPENING:
            return self.opening
        return next((scene for scene in self.scenes if scene.id == wanted), None)

    def expanded(self, query: link.Values) -> dict[str, str]:
        """`scene=id` is short for that scene's settings; any others in the query come on top."""
        values = dict(query)
        scene = self.scene(values.pop("scene", None) if query else OPENING)
        return scene.at(scene.stage_in(values)) | values if scene else values

    def shortened(self, values: link.Values) -> dict[str, str]:
        """`values`, or the name of the scene that stands for them."""
        if not values and self.opening:
            return {"scene": NO_SCENE}
        short = {key: values[key] for key in link.MODES if key in values}
        short["scene"] = values.get(link.SCENE, "")
        short |= {key: values[key] for key in (link.STAGE,) if key in values}
        return (
            short if self.scene(short["scene"]) and self.expanded(short) == values else dict(values)
        )

    def chosen(self, values: link.Values) -> dict[str, str]:
        """`values` without what only the opening has set, which should not follow the visitor."""
        given = self.opening.at(0) if self.opening and values.get(link.SCENE) == OPENING else {}
        return {key: value for key, value in values.items() if given.get(key) != value}

    def arriving(self, chosen: link.Values, left: link.Values | None) -> dict[str, str]:
        """The query for a visitor who has `chosen` settings elsewhere, and may have `left` this page
        before. They are still in its scene if they bring only changes that its controls offer."""
        left = self.expanded({}) if left is None else left
        scene, own = self.scene(left.get(link.SCENE)), self.chosen(left)
        brought = link.differences(own, link.following(chosen))
        if scene and brought.keys() <= {*link.MODES, *scene.controls}:
            values = link.changed(left, brought)
        else:
            values = link.changed(link.carried(chosen, own), {link.SCENE: None})
        return {} if values == self.expanded({}) else self.shortened(values)

    def address(self, query: link.Values) -> str:
        return f"/{self.name * (self.name != HOME)}?{urlencode(query)}".removesuffix("?")


def read_scene(table: dict[str, Any]) -> Scene:
    fields = dict(table)
    return Scene(steps=[Step(**step) for step in fields.pop("steps", [])], **fields)


def _page(name: str) -> Page:
    try:
        text = tomllib.loads((TEXT / f"{name}.toml").read_text(encoding="utf-8"))
        text["scenes"] = [read_scene(scene) for scene in text.get("scenes", [])]
        if "opening" in text:
            text["opening"] = read_scene({"id": OPENING, "name": text["title"]} | text["opening"])
        text["questions"] = [Question(**question) for question in text.get("questions", [])]
        return Page(name, **text)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise InputError(f"There is a mistake in pages/text/{name}.toml: {error}") from error


@cache
def pages() -> dict[str, Page]:
    found = (_page(path.stem) for path in TEXT.glob("*.toml") if path.stem != "glossary")
    return {page.name: page for page in sorted(found, key=lambda page: page.place)}


@cache
def _topics() -> dict[str, dict[str, str]]:
    """The words of each learner but K-nn, which the labs' own files describe."""
    files = (TEXT / "learners").glob("*.toml")
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in files}


def groups() -> dict[str, list[Page]]:
    names = dict.fromkeys(page.group for page in pages().values())
    return {name: [page for page in pages().values() if page.group == name] for name in names}


def lessons() -> list[Page]:
    return [page for page in pages().values() if page.scenes]


def locate(address: str) -> tuple[Page, dict[str, str]]:
    """The page and settings of a link, or of its end, such as `/regression?k=9`."""
    parts = urlsplit(address)
    name = parts.path.rstrip("/").rpartition("/")[2]
    # A whole link may end in the folder that the app is served under.
    if name not in pages() and name and not parts.netloc:
        raise InputError(f"There is no page “{name}”. The pages are {', '.join(pages())}.")
    page = pages().get(name) or pages()[HOME]
    return page, page.expanded(dict(parse_qsl(parts.query, keep_blank_values=True)))


def show(address: str, store: Store | None = None) -> Shown:
    """Compute the view at a link, without any host."""
    page, values = locate(address)
    view = page.view(ask := Settings(values, store))
    return Shown(ask, view, view.compute())
