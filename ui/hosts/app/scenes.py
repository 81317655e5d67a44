"""Going from scene to scene, and presenting them. The board itself plays a scene's steps."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

import streamlit as st

from learnlab.ui import course
from learnlab.ui.course.lectures import Stop
from learnlab.ui.course.scenes import OPENING, BoardScene, for_board
from learnlab.ui.course.text import plain
from learnlab.ui.hosts.app import address, navigation
from learnlab.ui.hosts.app.binding import bound
from learnlab.ui.settings import link
from learnlab.ui.view import Shown


def _neighbour(by: int) -> Stop | None:
    here = address.current()
    return course.current().lecture(here.values).neighbour(here.page, here.scene, by)


def _open(stop: Stop | None, stage: int = 0) -> None:
    here = address.current()
    here.keep()
    if stop is None:
        return
    st.session_state["overview"] = False
    if stop.page.name != here.page.name:
        navigation.go(stop.page.name, stop.page.shortened(here.mode() | stop.scene.at(stage)))
    here.start_over(stop.scene.at(stage))


def cue(shown: Shown) -> BoardScene | None:
    here = address.current()
    if here.scene is None:
        return None
    return replace(
        for_board(here.scene, shown),
        id=Stop(here.page, here.scene).name,
        has_previous=bool(_neighbour(-1)),
        has_next=bool(_neighbour(1)),
    )


def follow(scene_id: str, stage: int, sliders: Sequence[str]) -> None:
    """The board has gone to `stage`. One beyond either end asks for the neighbouring scene."""
    here = address.current()
    if here.scene is None or Stop(here.page, here.scene).name != scene_id:
        return  # a click on a scene that we have already left
    if stage >= len(here.scene.stages):
        _open(_neighbour(1))
    elif stage >= 0:
        here.change(here.scene.towards(stage, sliders), on_board=True)
    elif previous := _neighbour(-1):
        _open(previous, len(previous.scene.steps))


def buttons() -> None:
    here = address.current()

    def button(label: str, key: str, changes: link.Changes) -> None:
        st.button(label, key, on_click=here.change, args=(changes,), size="small")

    if here.scene is None:
        ahead = _neighbour(1)
        st.button(
            "Walk through the scenes",
            "scene-next",
            on_click=_open,
            args=(ahead,),
            disabled=not ahead,
            size="small",
        )
    elif not here.presenting and here.scene.id != OPENING:
        button("Leave the scenes", "scene-leave", {link.SCENE: None, link.LECTURE: None})
    if here.presenting or (here.scene and here.scene.id != OPENING):
        _overview()
    switch = {link.PRESENT: None if here.presenting else "1"}
    button("Exit" if here.presenting else "Present", "scene-present", switch)


def _overview() -> None:
    """All scenes of a lecture, to jump to. `clicker.js` opens it on the key O."""
    here = address.current()
    box = st.popover("Overview", key="overview", on_change=here.keep)
    if not box.open:
        return
    titles = {name: lecture.title for name, lecture in course.current().lectures.items()}
    chosen = here.values.get(link.LECTURE, "")
    chosen, lecture = chosen * (chosen in titles), course.current().lecture(here.values)
    now = here.scene and Stop(here.page, here.scene).name
    with box, st.container(key="overview-list", gap="xsmall"):
        st.selectbox(
            "Lecture",
            titles,
            list(titles).index(chosen),
            titles.__getitem__,
            **bound(link.LECTURE, chosen, lambda new: here.change({link.LECTURE: new or None})),
        )
        for part in lecture.parts:
            st.markdown(f"**{plain(part.title)}**" + f" · {part.minutes} min" * bool(part.minutes))
            with st.container(horizontal=True, gap="xxsmall"):
                for stop in part.stops:
                    st.button(
                        plain(stop.scene.name),
                        f"jump-{stop.name}",
                        on_click=_open,
                        args=(stop,),
                        type="primary" if stop.name == now else "secondary",
                        size="small",
                    )


def title() -> bool:
    """The current scene's name and number, if there is one. The board shows its captions."""
    here = address.current()
    if here.scene is None or here.scene.id == OPENING:
        return False
    lecture = course.current().lecture(here.values)
    place, scenes = lecture.place(here.page, here.scene), here.page.scenes
    if lecture is course.current().lectures[""] or place is None:
        number = f"{scenes.index(here.scene) + 1}/{len(scenes)}"
    else:
        number = f"{place + 1}/{len(lecture.stops)}"
    st.html(f'<p class="scene"><strong>{number} · {escape(here.scene.name)}</strong></p>')
    return True
