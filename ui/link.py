"""The address holds every setting, so that a link reproduces the experiment.

A run that a control started keeps the session's settings, since the browser's address may lag
behind fast changes. Any other run (a reload, Back, Forward, a link) reads the address.
"""

import math
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field

import streamlit as st

from . import course

# These follow the visitor from page to page. Each page remembers the others for itself.
SHARED = frozenset(
    {"data", "x", "y", "input", "input2", "target", "size", "noise", "seed"}
    | {"file", "label", "predicts", "check", "points", "present"}
)
# These refer to the classes or places of one data set: a page forgets them if the data changes.
_OF_ITS_DATA = frozenset({"costs", "probe", "moved"})
# Any other change makes a new experiment, whose test risk is sealed again.
_KEEP_REVEALED = frozenset({"step", "tab", "present", "from"})


@dataclass
class Link:
    page: str = ""
    values: dict[str, str] = field(default_factory=dict)  # without defaults
    _left: dict[str, dict[str, str]] = field(default_factory=dict)
    _kept: bool = False
    _draft: bool = False

    def arrive(self, page: str) -> None:
        """Begin a run on `page`."""
        if page != self.page:
            self._left[self.page] = self.values
        if page != self.page or not self._kept:
            self.values = _expanded(page, st.query_params.to_dict())
        self.page = page

    def publish(self) -> None:
        """Write the address, once a run: each write is a step for the Back button."""
        address = st.query_params.to_dict()
        if self._kept and not self._draft and _expanded(self.page, address) != self.values:
            short = self.lasting() | {"scene": self.values.get("from", "")}
            is_scene = self.scene and _expanded(self.page, short) == self.values
            st.query_params.from_dict(short if is_scene else self.values)
        self._kept = self._draft = False

    @property
    def scene(self) -> course.Scene | None:
        """The scene that the user is in, or set out from."""
        return course.pages()[self.page].scene(self.values.get("from"))

    @property
    def presenting(self) -> bool:
        return self.values.get("present") == "1"

    def lasting(self) -> dict[str, str]:
        """What even a new scene keeps: the mode, and the user's drawing."""
        return {key: self.values[key] for key in ("present", "points") if key in self.values}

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
        own = self.values if page == self.page else self._left.get(page, {})
        same_data = all(own.get(key) == self.values.get(key) for key in ("data", "file", "x", "y"))
        dropped = SHARED if same_data else SHARED | _OF_ITS_DATA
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


def current() -> Link:
    """The session's link. Each script thread serves one session, so it looks this up only once."""
    if (link := _current.get(None)) is None:
        link = st.session_state.setdefault("link", Link())
        _current.set(link)
    return link


def place(point: Iterable[float], pixel: Iterable[float]) -> str:
    """A point for a link, with no more digits than a pixel can tell apart."""
    digits = (1 - math.floor(math.log10(abs(size))) for size in pixel)
    return ",".join(f"{round(float(x), n):.15g}" for x, n in zip(point, digits, strict=True))
