"""One page of the course: its words, its views, and the meaning of its addresses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from urllib.parse import urlencode

from learnlab import ROOT
from learnlab.core.data import Dataset
from learnlab.core.errors import InputError
from learnlab.ui.cache import cached
from learnlab.ui.course.scenes import NO_SCENE, OPENING, Question, Scene
from learnlab.ui.course.tasks import Task
from learnlab.ui.settings import Settings, link
from learnlab.ui.view import View

HOME = "lab"  # the page at the bare address
MAP = "course"
_LABS = (HOME, "regression")


@dataclass(frozen=True, eq=False)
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
    moved: Mapping[str, str] = field(default_factory=dict)  # former tabs and scenes, to their pages
    is_hidden: bool = False  # from the menus and the map; its links still work
    is_homework: bool = False
    # A teacher's lesson has no module. Each of its tabs shows a tab of a built-in page.
    sources: Mapping[str, tuple["Page", str]] = field(default_factory=dict)
    written_task: Callable[["Page", int], Task] | None = None
    tables: Mapping[str, Dataset] = field(default_factory=dict)  # the course's own
    topics: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # each learner's words

    @property
    def is_lab(self) -> bool:
        return self.name in _LABS

    def tab(self, values: link.Values) -> str:
        wanted = values.get(link.TAB, "")
        return wanted if wanted in self.tabs else next(iter(self.tabs), "")

    def home_of(self, query: link.Values) -> str:
        """The name of the page that shows this query, which is this one unless its tab has moved."""
        named = (query.get(key, "") for key in (link.TAB, "scene"))
        return next((self.moved[name] for name in named if name in self.moved), self.name)

    @property
    def _module(self) -> str:
        return self.name.replace("-", "_")

    @property
    def views(self) -> dict[str, Callable[[Settings], View]]:
        """By tab. The course map and the Data page's forms are not views."""
        if self.sources:
            return {tab: page.views[theirs] for tab, (page, theirs) in self.sources.items()}
        if not (ROOT / "pages" / f"{self._module}.py").exists():
            return {}
        return dict(import_module(f"learnlab.pages.{self._module}").VIEWS)

    def view(self, ask: Settings) -> View:
        if (view := self.views.get(self.tab(ask.values))) is None:
            raise InputError(f"This address of the {self.title} page has no picture.")
        ask.course_tables = self.tables
        return view(ask)

    def heading(self, ask: Settings) -> str:
        return self.topics.get(ask.topic, {}).get("question", self.question)

    def explanation(self, ask: Settings) -> str:
        return self._explanation(self.tab(ask.values), ask.topic)

    def _explanation(self, tab: str, topic: str) -> str:
        if topic in self.topics and "learners" in self.prose:
            return f"## The model\n\n{self.topics[topic]['prose']}\n\n{self.prose['learners']}"
        own = self.prose.get(tab) or self.prose.get("all", "")
        if own or tab not in self.sources:
            return own
        page, theirs = self.sources[tab]
        return page._explanation(theirs, topic)

    def task_for(self, seed: int) -> Task:
        if self.written_task:  # the views that it quotes are cached
            return self.written_task(self, seed)
        task: Task = cached(import_module(f"learnlab.pages.{self._module}").task, seed)
        return task

    def scene(self, wanted: str | None) -> Scene | None:
        if wanted == OPENING:
            return self.opening
        return next((scene for scene in self.scenes if scene.id == wanted), None)

    def expanded(self, query: link.Values) -> dict[str, str]:
        """`scene=id` is short for that scene's settings; any others in the query come on top."""
        values = dict(query)
        scene = self.scene(values.pop("scene", None) if query else OPENING)
        if scene:
            values = scene.at(scene.stage_in(values)) | values
        if (scene := self.scene(values.get(link.SCENE))) and not scene.suits(values):
            return link.changed(values, {link.SCENE: None})
        return values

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
        if self.sources or self.is_homework:  # its words are about its own data
            values = link.changed(left, {key: chosen.get(key) for key in link.MODES})
        elif scene and brought.keys() <= {*link.MODES, *scene.controls}:
            values = link.changed(left, brought)
        else:
            values = link.changed(link.carried(chosen, own), {link.SCENE: None})
        return {} if values == self.expanded({}) else self.shortened(values)

    def address(self, query: link.Values) -> str:
        return f"/{self.name * (self.name != HOME)}?{urlencode(query)}".removesuffix("?")
