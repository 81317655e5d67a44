"""The board: one component that draws a sheet, scrubs its sliders and reports the pointer.

It is mounted three times. The first mount holds the board, and carries any draft. The second
carries the sheet, which Streamlit does not send again while it is unchanged. The third, a small cue,
carries the steps, any scene or overlay, and a receipt for the browser's last report.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from typing import Any

import numpy as np
import streamlit as st

from learnlab.ui.board.packing import pack, pack_sheet
from learnlab.ui.hosts.app import address, navigation, scenes
from learnlab.ui.hosts.app.assets import LOADER
from learnlab.ui.settings import sharing
from learnlab.ui.sheet import Chart, Overlay, Sheet, Slider, downloads
from learnlab.ui.view import Elsewhere, Gesture, Shown


@dataclass(frozen=True)
class Prepared:
    """A sheet in the form that is cached and sent."""

    id: str
    payload: bytes  # the id, then the packed sheet
    outline: Sheet  # its slider and facts, and its charts without their marks
    offers: Mapping[str, downloads.Offer]

    @classmethod
    def of(cls, sheet: Sheet) -> "Prepared":
        body = pack_sheet(sheet)
        digest = blake2b(body, digest_size=8).hexdigest()
        outline = replace(sheet, panels=_titles_only(sheet), sentences=())
        return cls(digest, digest.encode() + body, outline, downloads.offers(sheet))


def _titles_only(sheet: Sheet) -> dict[str, Chart]:
    charts = ((name, each) for name, each in sheet.panels.items() if isinstance(each, Chart))
    return {name: Chart(each.title, each.x, each.y, ()) for name, each in charts}


@dataclass(frozen=True)
class Showing:
    """A shared sheet as one visitor sees it."""

    prepared: Prepared
    shown: Shown
    overlay: Overlay | None

    @classmethod
    def of(cls, prepared: Prepared, shown: Shown) -> "Showing":
        return cls(prepared, shown, None if shown.sheet.lacks_steps else shown.overlay)

    def cue(self, **more: object) -> bytes:
        return pack(
            {
                "sheet": self.prepared.id,
                "steps": self.shown.steps,
                "scene": scenes.cue(self.shown),
                "receipt": st.session_state.get("receipt", 0),
                "overlay": self.overlay,
                "lift": st.session_state.get("lift", 0),
                # Streamlit would not deliver the same cue twice, even with a draft in between.
                "drafts": st.session_state.get("drafts", 0),
                **more,
            }
        )


def _carry(part: str, message: bytes, **callbacks: Any) -> None:
    """`main.js` tells the parts apart by their first byte."""
    # Registering on each run is cheap, and works whichever runtime is current.
    component = st.components.v2.component("board", js=LOADER, isolate_styles=False)
    component(key=part, data=part[0].encode() + message, **callbacks)


def mount(first: Showing, is_draft: bool) -> None:
    here = address.current()
    if elsewhere := st.session_state.pop("elsewhere", None):
        navigation.go(elsewhere.page, {**here.mode(), **elsewhere.values})
    draft = b""
    if is_draft:
        st.session_state["drafts"] = st.session_state.get("drafts", 0) + 1
        cue = first.cue(draft="quiet" if first.shown.view.draft_looks_final else "plain")
        draft = len(cue).to_bytes(4, "little") + cue + first.prepared.payload
    _carry("board", draft, on_report_change=partial(_receive, here, first.shown.sheet.every_slider))


def send(whole: Showing) -> None:
    page, settings = address.current().page, whole.shown.settings
    _carry("whole", whole.prepared.payload)
    _carry("cue", whole.cue(share=sharing.of(page, settings) if was_asked("share") else None))


def was_asked(action: str) -> bool:
    """Whether the board has asked for `action` since this was last called. See reports.js."""
    asked = st.session_state.get("asked", set())
    st.session_state["asked"] = asked - {action}
    return action in asked


def _receive(here: address.OpenPage, sliders: Sequence[Slider]) -> None:
    here.keep()
    report = st.session_state.get("board", {}).get("report")
    if not report or report["number"] == st.session_state.get("receipt"):
        return  # from a board that has gone, or sent again with a later request
    st.session_state["receipt"] = report["number"]
    st.session_state["asked"] = {*st.session_state.get("asked", ()), *report.get("asked", ())}
    if walked := report.get("stage"):
        scenes.follow(walked["scene"], walked["number"], [slider.key for slider in sliders])
    for slider in sliders:
        if (value := report["values"].get(slider.key)) is not None:
            text = None if value == slider.default else f"{value:.12g}"
            here.change({slider.key: text}, on_board=True)
    for each in report["gestures"]:
        path, pixel = np.array(each["path"], float), np.array(each["pixel"], float)
        _follow(here, Gesture(each["id"], each["panel"], path, pixel, each["done"]))


def _follow(here: address.OpenPage, gesture: Gesture) -> None:
    began, view = st.session_state.get("gesture", (None, None))
    if began != gesture.id:
        view = here.ask_again()[1]
        st.session_state["gesture"] = gesture.id, view
    if not view or not view.on_pointer:
        return
    answer = view.on_pointer(gesture)
    if isinstance(answer, Elsewhere):
        st.session_state["elsewhere"] = answer  # for the run that follows this callback
    else:
        here.change(answer, on_board=True, mid_drag=not gesture.done)
