"""The address holds every setting, so that a link reproduces the experiment.

A run that a control started keeps the session's settings, since the browser's address may lag
behind fast changes. Any other run (a reload, Back, Forward, a link) reads the address.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import streamlit as st

# These follow the visitor from page to page. Each page remembers the others for itself.
SHARED = frozenset(
    {"data", "x", "y", "input", "input2", "target", "size", "noise", "seed"}
    | {"file", "label", "predicts", "check", "points"}
)
# These refer to the classes or places of one data set: a page forgets them if the data changes.
_OF_ITS_DATA = frozenset({"costs", "probe", "moved"})
# Any other change makes a new experiment, whose test risk is sealed again.
_KEEP_REVEALED = frozenset({"step", "tab", "present"})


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
            self.values = st.query_params.to_dict()
        self.page = page

    def publish(self) -> None:
        """Write the address, once a run: each write is a step for the Back button."""
        if self._kept and not self._draft and st.query_params.to_dict() != self.values:
            st.query_params.from_dict(self.values)
        self._kept = self._draft = False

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


def current() -> Link:
    link: Link = st.session_state.setdefault("link", Link())
    return link


def place(point: Iterable[float], pixel: Iterable[float]) -> str:
    """A point for a link, with no more digits than a pixel can tell apart."""
    digits = (1 - math.floor(math.log10(abs(size))) for size in pixel)
    return ",".join(f"{round(float(x), n):.15g}" for x, n in zip(point, digits, strict=True))
