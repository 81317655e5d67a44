"""Computing a view for one visitor among many, and sending it: the picture first, then the rest."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from learnlab.core.loops import listening
from learnlab.ui import course
from learnlab.ui.cache import cached, holds, keep
from learnlab.ui.hosts.app import address, board, footer, long_views, startup, turns
from learnlab.ui.hosts.app.heading import Heading
from learnlab.ui.settings import Settings
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import Shown, View

_PATIENCE = 0.5  # seconds before a progress bar appears


def show(ask: Settings, view: View, heading: Heading) -> Shown:
    """A draft stays up while the whole is computed."""
    bar, prepare = st.empty(), _prepare_long if view.is_long else _prepare
    long_views.note_visitor(id(ask.store))

    def computed(draft: Callable[[], Sheet] | None = None) -> board.Showing:
        with _progress(bar, heading):
            prepared = cached(_prepare, draft) if draft else cached(prepare, view.compute)
            return board.Showing.of(prepared, Shown(ask, view, prepared.outline))

    is_known = holds(prepare, view.compute)
    draft = None if is_known or (view.is_quick and not turns.is_crowded()) else view.draft
    with nullcontext() if is_known else turns.making_a_picture():
        first = computed(draft)
        with turns.sending:
            board.mount(first, is_draft=bool(draft))
    if draft:
        _let_it_be_drawn(first)
        with turns.sending:
            heading.draw()
    whole = computed() if draft else first
    with turns.sending:
        board.send(whole)
    if not draft:
        _let_it_be_drawn(whole)
    st.session_state["sheet"] = whole.prepared.id
    if address.current().is_as_the_scene_has_it:
        keep(prepare, view.compute)  # a class will ask for it, and no visitor's data is in it
    with turns.sending:
        heading.draw()
        heading.add_notes(whole.shown.notes)
        if whole.shown.facts and not address.current().presenting:
            footer.show(address.current().page, whole.shown, whole.prepared)
    return whole.shown


def show_form(form: Callable[[], object], heading: Heading) -> None:
    heading.draw()
    startup.first_picture.set()
    st.session_state["sheet"] = ""  # whichever comes next is new, and gets its head start
    with st.container(key="form"):
        form()


def prepare_opening() -> None:
    """What the first visitor will see, while their browser is still loading the page."""
    page = course.built_in().pages[course.HOME]
    cached(_prepare, page.view(Settings(page.expanded({}))).compute)


def _prepare(compute: Callable[[], Sheet]) -> board.Prepared:
    with turns.take():  # inside the cache: those who wait for this result need no turn
        return board.Prepared.of(compute())


def _prepare_long(compute: Callable[[], Sheet]) -> board.Prepared:
    return board.Prepared.of(long_views.compute(compute))


def _let_it_be_drawn(picture: board.Showing) -> None:
    if st.session_state.get("sheet") != picture.prepared.id:
        turns.let_pictures_pass()
    startup.first_picture.set()


@contextmanager
def _progress(slot: DeltaGenerator, heading: Heading) -> Iterator[None]:
    """A bar for slow work. Drawing it is also where Streamlit stops a run that is out of date."""
    start = time.monotonic()
    due = start + _PATIENCE

    def listener(share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.15
            heading.draw()  # the user may want to change their mind
            slot.progress(min(share, 1.0), "Computing…")

    try:
        with listening(listener):
            yield
    finally:
        if time.monotonic() > start + _PATIENCE:
            slot.empty()
