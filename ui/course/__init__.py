"""The course as data: `pages/text/` holds each page's words, and `pages/` its views."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from urllib.parse import parse_qsl, urlencode, urlsplit

from learnlab import ROOT
from learnlab.core.errors import InputError
from learnlab.ui.course.tasks import Task
from learnlab.ui.settings import Settings, link
from learnlab.ui.view import Shown, View
from learnlab.ui.work.store import Store

TEXT = ROOT / "pages" / "text"
HOME = "lab"  # the page at the bare address


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Settings of a page, and something that is true of them."""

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
class Scene(Claim):
    name: str
    watch: str
    controls: list[str] = field(default_factory=list)  # the link keys to offer when presenting


@dataclass(frozen=True, kw_only=True)
class Question(Claim):
    ask: str
    options: list[list[str]]  # each an answer and its feedback
    right: int  # counted from 1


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
        return next((scene for scene in self.scenes if scene.id == wanted), None)

    def expanded(self, query: link.Values) -> dict[str, str]:
        """`scene=id` is short for that scene's settings; any others in the query come on top."""
        values = dict(query)
        scene = self.scene(values.pop("scene", None))
        return scene.settings | {link.SCENE: scene.id} | values if scene else values

    def shortened(self, values: link.Values) -> dict[str, str]:
        """`values`, or the name of the scene that stands for them."""
        short = {key: values[key] for key in (link.PRESENT,) if key in values}
        short["scene"] = values.get(link.SCENE, "")
        return (
            short if self.scene(short["scene"]) and self.expanded(short) == values else dict(values)
        )

    def address(self, query: link.Values) -> str:
        return f"/{self.name * (self.name != HOME)}?{urlencode(query)}".removesuffix("?")


def _page(name: str) -> Page:
    try:
        text = tomllib.loads((TEXT / f"{name}.toml").read_text(encoding="utf-8"))
        text["scenes"] = [Scene(**scene) for scene in text.get("scenes", [])]
        text["questions"] = [Question(**question) for question in text.get("questions", [])]
        return Page(name, **text)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise InputError(f"There is a mistake in pages/text/{name}.toml: {error}") from error


@cache
def pages() -> dict[str, Page]:
    found = (_page(path.stem) for path in TEXT.glob("*.toml"))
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
