"""The board: one component that draws a sheet, scrubs its slider and reports the pointer.

It is mounted twice. The first mount carries the sheet, which Streamlit does not send again while
it is unchanged. The second, a small cue, carries the step, any overlay, and a receipt for the
browser's last report.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

import numpy as np
import streamlit as st

from learnlab.core.arrays import Floats
from learnlab.ui.board.packing import pack
from learnlab.ui.hosts.app import keeper
from learnlab.ui.hosts.app.assets import LOADER
from learnlab.ui.settings import link, sharing
from learnlab.ui.sheet import Overlay, Sheet, Slider, downloads, style

_CUE = b"cue".ljust(16)  # where a sheet has its 16-character id


@dataclass(frozen=True)
class Gesture:
    """One press of the pointer so far. It is reported again, longer, until it is `done`."""

    id: int
    panel: str
    path: Floats  # (n, 2), in the chart's units
    pixel: Floats  # (2,): the size of one pixel in those units
    done: bool

    @property
    def is_click(self) -> bool:
        return bool(np.abs((self.path - self.path[0]) / self.pixel).max() < 4)

    def grabs(self, points: Floats, pixels: float = 18) -> int | None:
        """The point under the press, if any."""
        away = np.hypot(*((points - self.path[0]) / self.pixel).T)
        return int(away.argmin()) if len(away) and away.min() <= pixels else None


PointerHandler = Callable[[Gesture], None]


@dataclass(frozen=True)
class Prepared:
    """A sheet in the form that is cached and sent."""

    id: str
    payload: bytes
    slider: Slider | None
    facts: Mapping[str, Any]
    offers: Mapping[str, downloads.Offer]

    @classmethod
    def of(cls, sheet: Sheet) -> "Prepared":
        look = {"colours": style.COLOURS, "symbols": style.SYMBOLS, "scale": style.SCALE}
        body = pack({"sheet": replace(sheet, facts={}), "style": look | {"levels": style.LEVELS}})
        digest = blake2b(body, digest_size=8).hexdigest()
        return cls(
            digest, digest.encode() + body, sheet.slider, sheet.facts, downloads.offers(sheet)
        )

    def step(self) -> int:
        """The step nearest to the link's value."""
        if self.slider is None:
            return 0
        values = np.asarray(self.slider.values)
        wanted = link.current().number(self.slider.key, self.slider.default)
        return int(np.abs(values - np.clip(wanted, values.min(), values.max())).argmin())

    def facts_at(self, step: int) -> dict[str, Any]:
        return {
            name: fact[step] if isinstance(fact, np.ndarray | list) else fact
            for name, fact in self.facts.items()
        }


def draw(
    prepared: Prepared, overlay: Overlay | None = None, on_pointer: PointerHandler | None = None
) -> None:
    settings, slider = link.current(), prepared.slider

    def receive() -> None:
        settings.keep()
        report = st.session_state.get("board", {}).get("report")
        if not report or report["number"] == st.session_state.get("receipt"):
            return  # from a board that has gone, or sent again with a later request
        st.session_state["receipt"] = report["number"]
        if report.get("share"):
            st.session_state["asked to share"] = True
        if slider and (value := report["values"].get(slider.key)) is not None:
            settings.set({slider.key: None if value == slider.default else f"{value:.12g}"})
        for gesture in report["gestures"] if on_pointer else ():
            path, pixel = np.array(gesture["path"], float), np.array(gesture["pixel"], float)
            if on_pointer:
                on_pointer(Gesture(gesture["id"], gesture["panel"], path, pixel, gesture["done"]))

    # Registering on each run is cheap, and works whichever runtime is current.
    mount = st.components.v2.component("board", js=LOADER, isolate_styles=False)
    asked_to_share = st.session_state.pop("asked to share", False)
    mount(key="board", data=prepared.payload, on_report_change=receive)
    cue = {
        "sheet": prepared.id,
        "step": prepared.step(),
        "receipt": st.session_state.get("receipt", 0),
        "overlay": overlay,
        "share": sharing.of_this_view(keeper.store()) if asked_to_share else None,
        "lift": st.session_state.get("lift", 0),
    }
    mount(key="cue", data=_CUE + pack(cue))
