"""The view on the screen as a `[[scenes]]` block, to paste into a lesson's file."""

from dataclasses import asdict, replace
from hashlib import blake2b
from typing import Any

import tomli_w

from learnlab.core.errors import InputError
from learnlab.ui.course.page import Page
from learnlab.ui.course.scenes import OPENING, Scene
from learnlab.ui.settings import SEED, link, sharing
from learnlab.ui.view import Shown
from learnlab.ui.work import drawings


def of(page: Page, shown: Shown) -> str:
    values = shown.settings.values
    is_drawn = values.get("data") == drawings.DRAWN
    if shown.settings.uses_own_data and not (
        is_drawn and drawings.fits_in_link(values.get("points", ""))
    ):
        raise InputError(
            "This data is only in your browser. Put its file in your course's folder, under "
            "tables/, and choose it in the Data set menu."
        )
    scene, settings = page.scene(values.get(link.SCENE)), link.without_place(values)
    if scene is None or scene.id == OPENING:
        scene = _new(page, shown)
    else:
        if any(stage.moved for stage in scene.stages):  # the sliders begin where its steps expect
            start = scene.towards(0, [slider.key for slider in shown.sheet.every_slider])
            settings = {key: value for key, value in {**settings, **start}.items() if value}
        if settings != scene.settings:  # its claims were made on other settings
            scene = replace(
                scene, check="", steps=[replace(each, check="") for each in scene.steps]
            )
    if not shown.settings.uses_own_data:
        settings = sharing.without_own_data(settings)
    address = _address(page, settings)
    name = f"{scene.id}-{blake2b(address.encode(), digest_size=2).hexdigest()}"
    table = {"id": name, "name": scene.name, "link": address} | _given(
        asdict(scene), "watch", "panels", "hide", "controls", "check"
    )
    steps = (_given(step, *step) for step in map(asdict, scene.steps))
    blocks = [("scenes", table), *(("scenes.steps", step) for step in steps)]
    return "\n".join(f"[[{header}]]\n{tomli_w.dumps(block)}" for header, block in blocks)


def _new(page: Page, shown: Shown) -> Scene:
    slider = shown.sheet.slider
    return Scene(
        id="scene",
        name=page.heading(shown.settings),
        watch=f"What happens as {slider.name} changes?" if slider else "What does this show?",
        panels=list(shown.sheet.charts)[:2],
        controls=[SEED] * any(each.key == SEED for each in shown.settings.controls),
    )


def _address(page: Page, values: dict[str, str]) -> str:
    """On the built-in page that has this view, so that the block suits any lesson."""
    if page.sources:
        page, tab = page.sources[page.tab(values)]
        values = {key: value for key, value in (values | {link.TAB: tab}).items() if value}
    return page.address(page.shortened(values))


def _given(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: table[key] for key in keys if table[key]}
