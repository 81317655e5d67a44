"""The visit's settings, and the browser's address that shows them.

A run that a control started keeps the visit's settings, since the address may lag behind fast
changes. Any other run (a reload, Back, Forward, a link) reads the address.
"""

from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from learnlab.core.errors import InputError
from learnlab.ui import course
from learnlab.ui.course.scenes import Scene
from learnlab.ui.settings import Settings, choose_data, link  # noqa: F401 (it declares link keys)
from learnlab.ui.view import View
from learnlab.ui.work.store import FileOnItsWay, Store


@dataclass
class _Visit:
    """One browser tab. Each page has settings of its own, since a click on the page that is still
    showing can reach us after we have moved on to the next."""

    pages: dict[str, "OpenPage"] = field(default_factory=dict)  # by Streamlit's id of the page
    latest: "OpenPage | None" = None
    published: tuple[str, link.Values] | None = (
        None  # the page and settings last put in the address
    )


@dataclass
class OpenPage:
    page: course.Page
    _visit: _Visit
    values: dict[str, str] = field(default_factory=dict)
    _control_started_run: bool = False
    _mid_drag: bool = False

    @property
    def scene(self) -> Scene | None:
        return self.page.scene(self.values.get(link.SCENE))

    @property
    def presenting(self) -> bool:
        return self.values.get(link.PRESENT) == "1"

    @property
    def is_as_the_scene_has_it(self) -> bool:
        scene = self.scene
        return bool(scene and self.values == self.mode() | scene.at(scene.stage_in(self.values)))

    def keep(self) -> None:
        """Say, from a callback, that a control started this run."""
        self._control_started_run = True

    def change(self, changes: link.Changes, on_board: bool = False, mid_drag: bool = False) -> None:
        """From a callback. A scene's captions hold only for what is done on the board or with the
        scene's own controls, so any other control leaves it."""
        scene = self.scene
        if scene and not (on_board or changes.keys() & {*scene.controls, *link.MODES}):
            changes = {link.SCENE: None, **changes}
        self.values = link.changed(self.values, changes)
        self._control_started_run, self._mid_drag = True, mid_drag

    def start_over(self, values: link.Values) -> None:
        """From a callback: these settings, and defaults for the rest."""
        self.values = {**self.mode(), **values}
        self.keep()

    def mode(self) -> dict[str, str]:
        return {key: self.values[key] for key in link.MODES if key in self.values}

    def ask_again(self) -> tuple[Settings, View | None]:
        """From a callback: the view on the present settings. A quick second click or stroke comes
        from a page that has not shown the first one yet."""
        ask = Settings(self.values, store())
        with suppress(InputError, FileOnItsWay):
            return ask, self.page.view(ask)
        return ask, None

    def towards(self, name: str) -> dict[str, str]:
        """The query of a link to the page `name`."""
        left = (each.values for each in self._visit.pages.values() if each.page.name == name)
        return course.pages()[name].arriving(self.page.chosen(self.values), next(left, None))

    def publish(self) -> None:
        """Write the address, once a run. Each new one is a step for the Back button, so a drag
        writes only where it ends."""
        if not self._mid_drag:
            self._write_address()
        self._control_started_run = self._mid_drag = False

    def _write_address(self) -> None:
        in_request, now = st.query_params.to_dict(), (self.page.name, self.values)
        if self.page.expanded(in_request) != self.values:
            st.query_params.from_dict(self.page.shortened(self.values))
        elif self._visit.published not in (None, now):
            # The request's address is right, but an earlier answer may be about to overwrite it.
            st.query_params.from_dict(in_request)
        self._visit.published = now


_current: ContextVar[OpenPage] = ContextVar("open page")


def store() -> Store:
    found: Store = st.session_state.setdefault("store", Store())
    return found


def _page_id() -> str:
    """Callbacks run before `st.navigation`, and only this internal says which page they are for."""
    context = get_script_run_ctx()
    assert context is not None
    return context.page_script_hash


def arrive(page: course.Page) -> None:
    """Begin a run on `page`, which Streamlit has just chosen."""
    visit: _Visit = st.session_state.setdefault("visit", _Visit())
    here = visit.latest = visit.pages.setdefault(_page_id(), OpenPage(page, visit))
    here.page = page  # the teacher may have edited it
    for other in visit.pages.values():
        other._control_started_run &= other is here
    if not here._control_started_run:
        here.values = page.expanded(st.query_params.to_dict())
    _current.set(here)


def current() -> OpenPage:
    """The page that is running; in a callback, the page that was asked for."""
    if (here := _current.get(None)) is None:
        visit = st.session_state["visit"]
        here = visit.pages.get(_page_id(), visit.latest)
    return here
