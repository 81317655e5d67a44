"""The shape of every lesson: a question, the board, and the explanation with today's numbers."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any, TypeVarTuple

import streamlit as st

from core.progress import listening

from . import board, controls, course, deferred, link
from .cache import cached, holds
from .figures.marks import number, percent
from .figures.sheet import Overlay, Sheet
from .text import plain

Arguments = TypeVarTuple("Arguments")
_HEAD_START = 0.06  # seconds for the browser to draw a new picture before the rest arrives
_PATIENCE = 0.5  # seconds before a progress bar appears


def page() -> course.Page:
    return course.pages()[link.current().page]


def tab() -> str:
    tabs, wanted = page().tabs, link.current().values.get("tab", "")
    return wanted if wanted in tabs else next(iter(tabs), "")


def begin() -> None:
    st.session_state["notes"] = []
    deferred.later(_lead)


def _lead() -> None:
    st.title(page().question, anchor=False)
    with st.container(key="tabs"):
        if tabs := page().tabs:
            keys = {title: key for key, title in tabs.items()} | {next(iter(tabs.values())): None}
            st.tabs(list(keys), **controls.bind("tab", tabs[tab()], lambda new: {"tab": keys[new]}))


def note(text: str) -> None:
    """One line above the board, for whatever differs from what the user asked for."""
    st.session_state["notes"].append(text)


@contextmanager
def progress() -> Iterator[None]:
    """A bar for slow work. Drawing it is also where Streamlit stops a run that is out of date."""
    due, slot = time.monotonic() + _PATIENCE, st.empty()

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
        slot.empty()


@contextmanager
def without_board() -> Iterator[None]:
    """For the few views that are forms or text."""
    deferred.flush()
    with st.container(key="form"):
        yield


def _prepare(view: Callable[[*Arguments], Sheet], *arguments: *Arguments) -> board.Prepared:
    return board.Prepared.of(view(*arguments))


def show(
    view: Callable[[*Arguments], Sheet],
    *arguments: *Arguments,
    overlay: Callable[[], Overlay | None] | None = None,
    on_pointer: board.PointerHandler | None = None,
) -> dict[str, Any]:
    """Draw `view(*arguments)` and explain it. Returns the sheet's facts at the current step."""
    with progress():
        prepared = cached(_prepare, view, *arguments)
        added = overlay() if overlay else None
    facts = prepared.facts_at(prepared.step())
    with st.container(key="board-holder", gap=None):
        board.draw(prepared, added, on_pointer)
    if st.session_state.get("sheet") not in (None, prepared.id):
        time.sleep(_HEAD_START)
    st.session_state["sheet"] = prepared.id
    deferred.later(lambda: _show_notes(prepared))
    deferred.flush()
    if facts:
        with st.container(key="prose"):
            st.markdown(fill(page().prose(tab()), facts), anchors=False)
    st.session_state["facts"] = facts
    return facts


def show_in_stages(view: Callable[[*Arguments, bool], Sheet], *arguments: *Arguments) -> None:
    """For a long simulation, whose last argument asks for a quick draft. The draft stays up
    while the whole is computed."""
    if holds(_prepare, view, *arguments, False):
        show(view, *arguments, False)
        return
    show(view, *arguments, True)
    with progress():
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
    with st.container(key="notes"):
        if notes:
            st.html(f'<p role="note">{escape(" ".join(notes))}</p>')


def fill(prose: str, facts: dict[str, Any]) -> str:
    """Replace each [[name]], [[name:%]] or [[name:format]] by the fact of that name."""

    def text(found: re.Match[str]) -> str:
        fact, form = facts[found[1]], found[2]
        if isinstance(fact, str):
            return plain(fact)
        return percent(fact) if form == "%" else format(fact, form) if form else number(fact)

    return re.sub(r"\[\[(\w+)(?::([^\]]+))?\]\]", text, prose)
