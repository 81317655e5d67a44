"""Walking through the scenes, and presenting them."""

from html import escape

import streamlit as st

from learnlab.ui import course
from learnlab.ui.hosts.app import address, navigation


def _neighbour(by: int) -> tuple[str, course.Scene] | None:
    """The path runs through every lesson. Off it, Next leads to this page's first scene."""
    here = address.current()
    path = [(page.name, scene) for page in course.lessons() for scene in page.scenes]
    if here.scene is None:
        ahead = list(course.pages())[list(course.pages()).index(here.page.name) :]
        return next((stop for stop in path if stop[0] in ahead), None) if by > 0 else None
    place = path.index((here.page.name, here.scene)) + by
    return path[place] if 0 <= place < len(path) else None


def _step(by: int) -> None:
    if stop := _neighbour(by):
        (page, scene), here = stop, address.current()
        if page != here.page.name:
            navigation.go(page, here.mode() | {"scene": scene.id})
        here.start_over(scene.settings | {"from": scene.id})


def buttons() -> None:
    here = address.current()
    on_path, presenting = here.scene is not None, here.presenting
    if on_path:
        st.button(
            "Previous",
            "scene-previous",
            on_click=_step,
            args=(-1,),
            disabled=not _neighbour(-1),
            size="small",
        )
    label = "Next" if on_path else "Walk through the scenes"
    st.button(
        label, "scene-next", on_click=_step, args=(1,), disabled=not _neighbour(1), size="small"
    )
    if on_path and not presenting:
        st.button(
            "Leave the scenes",
            "scene-leave",
            on_click=here.change,
            args=({"from": None},),
            size="small",
        )
    switch = {"present": None if presenting else "1"}
    st.button(
        "Exit" if presenting else "Present",
        "scene-present",
        on_click=here.change,
        args=(switch,),
        size="small",
    )


def caption() -> bool:
    """What to watch in the current scene, if there is one."""
    here = address.current()
    if scene := here.scene:
        scenes = here.page.scenes
        name = f"{scenes.index(scene) + 1}/{len(scenes)} · {escape(scene.name)}"
        st.html(f'<p class="scene"><strong>{name}.</strong> {escape(scene.watch)}</p>')
    return scene is not None
