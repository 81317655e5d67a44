"""Walking through the scenes, and presenting them."""

from html import escape

import streamlit as st

from learnlab.ui import course
from learnlab.ui.hosts.app import navigation
from learnlab.ui.settings import link


def _neighbour(by: int) -> tuple[str, course.Scene] | None:
    """The path runs through every lesson. Off it, Next leads to this page's first scene."""
    settings = link.current()
    path = [(page.name, scene) for page in course.lessons() for scene in page.scenes]
    if settings.scene is None:
        ahead = list(course.pages())[list(course.pages()).index(settings.page) :]
        return next((stop for stop in path if stop[0] in ahead), None) if by > 0 else None
    place = path.index((settings.page, settings.scene)) + by
    return path[place] if 0 <= place < len(path) else None


def _step(by: int) -> None:
    if stop := _neighbour(by):
        (page, scene), settings = stop, link.current()
        if page != settings.page:
            navigation.go(page, settings.lasting() | {"scene": scene.id})
        settings.replace(scene.settings | {"from": scene.id})


def buttons() -> None:
    settings = link.current()
    on_path, presenting = settings.scene is not None, settings.presenting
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
            on_click=settings.set,
            args=({"from": None},),
            size="small",
        )
    switch = {"present": None if presenting else "1"}
    st.button(
        "Exit" if presenting else "Present",
        "scene-present",
        on_click=settings.set,
        args=(switch,),
        size="small",
    )


def caption() -> bool:
    """What to watch in the current scene, if there is one."""
    settings = link.current()
    if scene := settings.scene:
        scenes = course.pages()[settings.page].scenes
        name = f"{scenes.index(scene) + 1}/{len(scenes)} · {escape(scene.name)}"
        st.html(f'<p class="scene"><strong>{name}.</strong> {escape(scene.watch)}</p>')
    return scene is not None
