"""The shape of every lesson: a question, the board, and the explanation with today's numbers."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import TypeVarTuple

import streamlit as st

from learnlab.core.loops import listening
from learnlab.ui import board, course
from learnlab.ui.cache import cached, holds
from learnlab.ui.hosts.app import deferred, footer, keeper, scenes, startup, turns
from learnlab.ui.settings import controls, link
from learnlab.ui.sheet import Overlay, Sheet

Arguments = TypeVarTuple("Arguments")
_HEAD_START = 0.06  # seconds for the browser to draw a new picture before the rest arrives
_PATIENCE = 0.5  # seconds before a progress bar appears
_REFUSED = (
    "This browser refuses to store your work, perhaps because it is full or set to block site "
    "data. Everything still works, but new answers, drawings and tables end with this tab."
)


def page() -> course.Page:
    return course.pages()[link.current().page]


def tab() -> str:
    tabs, wanted = page().tabs, link.current().values.get("tab", "")
    return wanted if wanted in tabs else next(iter(tabs), "")


def begin() -> None:
    st.session_state["notes"] = []
    keeper.store().begin_run()
    deferred.later(_lead)


def _lead() -> None:
    settings, tabs = link.current(), page().tabs
    if not settings.presenting:
        st.title(page().question, anchor=False)
    if tabs and not (settings.presenting and settings.scene):
        keys = {title: key for key, title in tabs.items()} | {next(iter(tabs.values())): None}
        # A scene's words belong to their own tab, and so does a sample size.
        st.tabs(
            list(keys),
            default=tabs[tab()],
            **controls.bind(
                "tab", tabs[tab()], lambda new: {"tab": keys[new], "from": None, "n": None}
            ),
        )
    if not settings.presenting:
        scenes.caption()
        if keeper.store().refused:
            _print_notes([_REFUSED])


def note(text: str) -> None:
    """One line above the board, for whatever differs from what the user asked for."""
    st.session_state["notes"].append(text)


@contextmanager
def _progress() -> Iterator[None]:
    """A bar for slow work. Drawing it is also where Streamlit stops a run that is out of date."""
    start, slot = time.monotonic(), st.empty()
    due = start + _PATIENCE

    def listener(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.15
            deferred.flush()  # the user may want to change their mind
            slot.progress(min(share, 1.0), "Computing…")

    try:
        with listening(listener):
            yield
    finally:
        if time.monotonic() > start + _PATIENCE:
            slot.empty()


@contextmanager
def without_board() -> Iterator[None]:
    """For the few views that are forms or text."""
    deferred.flush()
    startup.first_picture.set()
    st.session_state["sheet"] = ""  # whichever comes next is new, and gets its head start
    with st.container(key="form"):
        yield


def _prepare(view: Callable[[*Arguments], Sheet], *arguments: *Arguments) -> board.Prepared:
    with turns.take():  # inside the cache: those who wait for this result need no turn
        return board.Prepared.of(view(*arguments))


def show(
    view: Callable[[*Arguments], Sheet],
    *arguments: *Arguments,
    overlay: Callable[[], Overlay | None] | None = None,
    on_pointer: board.PointerHandler | None = None,
    script: footer.Script | None = None,
) -> None:
    """Draw `view(*arguments)` and explain it."""
    with _progress():
        prepared = cached(_prepare, view, *arguments)
        added = overlay() if overlay else None
    facts = prepared.facts_at(prepared.step())
    with turns.sending:
        board.draw(prepared, added, on_pointer)
    if st.session_state.get("sheet") not in (None, prepared.id):
        time.sleep(_HEAD_START)
    st.session_state["sheet"], st.session_state["facts"] = prepared.id, facts
    startup.first_picture.set()
    deferred.later(lambda: _show_notes(prepared))
    with turns.sending:
        deferred.flush()
        if facts and not link.current().presenting:
            sheet = partial(view, *arguments)
            footer.show(
                page(), page().prose(tab()), facts, prepared.offers, sheet, prepared.step(), script
            )


def show_in_stages(view: Callable[[*Arguments, bool], Sheet], *arguments: *Arguments) -> None:
    """For a long simulation, whose last argument asks for a quick draft. The draft stays up
    while the whole is computed."""
    if holds(_prepare, view, *arguments, False):
        show(view, *arguments, False)
        return
    show(view, *arguments, True)
    with _progress():
        cached(_prepare, view, *arguments, False)
    st.rerun()


def _show_notes(prepared: board.Prepared) -> None:
    notes = [*st.session_state["notes"], *prepared.facts.get("notes", ())]
    if slider := prepared.slider:
        highest = max(slider.values)
        wanted = link.current().number(slider.key, highest)
        if wanted > highest + 1e-9 * abs(highest):
            notes.append(
                f"{slider.name} is lowered from {wanted:g} to {highest:g}, the most possible here."
            )
    _print_notes(notes)


def _print_notes(notes: list[str]) -> None:
    if notes:
        st.html(f'<p role="note" class="note">{escape(" ".join(notes))}</p>')
