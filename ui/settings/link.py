"""The address holds every setting, so that a link reproduces the experiment.

A run that a control started keeps the session's settings, since the browser's address may lag
behind fast changes. Any other run (a reload, Back, Forward, a link) reads the address.
"""

import math
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from learnlab.ui import course
from learnlab.ui.work.tables import LINK_KEYS

# These follow the visitor from page to page. Each page remembers the others for itself.
SHARED = frozenset(
    {"data", "x", "y", "input", "input2", "target", "size", "noise", "seed"}
    | {*LINK_KEYS, "present"}
)
# A page that shows the visitor's drawing finds the latest one for itself.
_NOT_CARRIED = frozenset({"points"})
# These refer to the classes or places of one data set: a page forgets them if the data changes.
_OF_ITS_DATA = frozenset({"costs", "probe", "moved"})
# Any other change makes a new experiment, whose test risk is sealed again.
_KEEP_REVEALED = frozenset({"step", "tab", "present", "from"})


@dataclass
class _Visit:
    """One browser tab. Each page has a link of its own, since a click on the page that is still
    showing can reach us after we have moved on to the next."""

    links: dict[str, "Link"] = field(default_factory=dict)  # by Streamlit's id of the page
    latest: "Link | None" = None
    sent: tuple[str, dict[str, str]] | None = None  # the page and settings last put in the address


@dataclass
class Link:
    page: str
    _visit: _Visit
    values: dict[str, str] = field(default_factory=dict)  # without defaults
    shows_own_data: bool = False  # whether this run has used the link's table or drawing
    _kept: bool = False
    _draft: bool = False

    def publish(self) -> None:
        """Write the address, once a run: each new one is a step for the Back button."""
        address, now = st.query_params.to_dict(), (self.page, self.values)
        differs = _expanded(self.page, address) != self.values
        if differs:
            address = self.address(self.values)
        # Even the request's own address is written again if another may be on its way.
        if not self._draft:
            if differs or self._visit.sent not in (None, now):
                st.query_params.from_dict(address)
            self._visit.sent = now
        self._kept = self._draft = False

    @property
    def scene(self) -> course.Scene | None:
        """The scene that the user is in, or set out from."""
        return course.pages()[self.page].scene(self.values.get("from"))

    @property
    def presenting(self) -> bool:
        return self.values.get("present") == "1"

    def address(self, values: dict[str, str]) -> dict[str, str]:
        """`values`, or the name of the scene that stands for them."""
        short = {key: values[key] for key in ("present",) if key in values}
        short["scene"] = values.get("from", "")
        return short if self.scene and _expanded(self.page, short) == values else values

    def lasting(self) -> dict[str, str]:
        """What even a new scene keeps."""
        return {"present": "1"} if self.presenting else {}

    def replace(self, settings: Mapping[str, str]) -> None:
        """From a callback: these settings, and defaults for the rest."""
        self.values = self.lasting() | dict(settings)
        self._kept, self._draft = True, False

    def keep(self) -> None:
        """Say, from a callback, that a control started this run."""
        self._kept = True

    def set(self, changes: Mapping[str, str | None], draft: bool = False) -> None:
        """From a callback. None restores a default. A draft, in mid-drag, skips the address."""
        merged = {**self.values, **changes}
        if "reveal" not in changes and set(changes) - _KEEP_REVEALED:
            merged["reveal"] = None
        self.values = {key: value for key, value in merged.items() if value is not None}
        self._kept, self._draft = True, draft

    def number(self, key: str, default: float) -> float:
        numbers = self.numbers(key)
        return numbers[0] if len(numbers) == 1 else default

    def numbers(self, key: str) -> list[float]:
        """A list written with commas, or nothing if it is missing or damaged."""
        try:
            numbers = [float(part) for part in self.values.get(key, "").split(",")]
        except ValueError:
            return []
        return numbers if all(map(math.isfinite, numbers)) else []

    def towards(self, page: str) -> dict[str, str]:
        """The settings for a link to `page`: its own as they were left, and the shared ones."""
        own = next((each.values for each in self._visit.links.values() if each.page == page), {})
        same_data = all(own.get(key) == self.values.get(key) for key in ("data", "check", "x", "y"))
        dropped = SHARED | _NOT_CARRIED | (frozenset() if same_data else _OF_ITS_DATA)
        dropped |= {"reveal"} if page != self.page else set()
        return {key: value for key, value in own.items() if key not in dropped} | {
            key: value for key, value in self.values.items() if key in SHARED
        }


_current: ContextVar[Link] = ContextVar("link")


def _expanded(page: str, address: Mapping[str, str]) -> dict[str, str]:
    """`scene=id` is short for that scene's settings; any others in the address come on top."""
    values = dict(address)
    scene = course.pages()[page].scene(values.pop("scene", None))
    return scene.settings | {"from": scene.id} | values if scene else values


def _page_id() -> str:
    context = get_script_run_ctx()
    assert context is not None
    return context.page_script_hash


def arrive(page: str) -> None:
    """Begin a run on `page`, which Streamlit has just chosen."""
    visit: _Visit = st.session_state.setdefault("visit", _Visit())
    link = visit.latest = visit.links.setdefault(_page_id(), Link(page, visit))
    for other in visit.links.values():
        other._kept &= other is link
    link.shows_own_data = False
    if not link._kept:
        link.values = _expanded(page, st.query_params.to_dict())
    _current.set(link)


def current() -> Link:
    """The link of the page that is running; in a callback, of the page that was asked for."""
    if (link := _current.get(None)) is None:
        visit = st.session_state["visit"]
        link = visit.links.get(_page_id(), visit.latest)
    return link


def place(point: Iterable[float], pixel: Iterable[float]) -> str:
    """A point for a link, with no more digits than a pixel can tell apart."""
    digits = (1 - math.floor(math.log10(abs(size))) for size in pixel)
    return ",".join(f"{round(float(x), n):.15g}" for x, n in zip(point, digits, strict=True))
