"""What a view asks for its settings. Each question returns the link's value and records a control.

Controls are recorded as they are asked for, because their options depend on the data. A missing or
damaged value means the default.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from learnlab.core.data import Dataset
from learnlab.ui.settings import link
from learnlab.ui.settings.controls import (
    Button,
    Choice,
    Control,
    Group,
    Range,
    Stops,
    Switch,
    flattened,
)
from learnlab.ui.work.record import MAX_SEED
from learnlab.ui.work.store import Store

Number = TypeVar("Number", int, float)
SEED = link.key("seed", follows=True)


class Settings:
    def __init__(self, values: dict[str, str], store: Store | None = None) -> None:
        self.values = values  # the link's
        self.store = store or Store()  # the visitor's tables and drawings
        self.layout: list[Control | Group] = []
        self.notes: list[str] = []  # on whatever differs from what the link asks for
        self.uses_own_data = False  # whether the view shows the visitor's table or drawing
        self.datasets: list[Dataset] = []  # those that the view shows, for their credits
        self.course_tables: Mapping[str, Dataset] = {}  # of a teacher's folder, by their `data`
        self.topic = ""  # names words in `pages/text/learners/` that take the place of the page's
        self._open = self.layout

    @property
    def controls(self) -> list[Control]:
        return list(flattened(self.layout))

    def changed(self, changes: link.Changes) -> "Settings":
        """Other values, on which no view has asked anything yet."""
        return Settings(link.changed(self.values, changes), self.store)

    def add(self, control: Control) -> None:
        self._open.append(control)

    @contextmanager
    def group(self, label: str = "") -> Iterator[None]:
        """Controls folded away under `label` or, without one, side by side."""
        outer, group = self._open, Group(label)
        outer.append(group)
        self._open = group.controls
        try:
            yield
        finally:
            self._open = outer

    def numbers(self, key: str) -> list[float]:
        """A list written with commas, or nothing if it is missing or damaged. No control."""
        try:
            numbers = [float(part) for part in self.values.get(key, "").split(",")]
        except ValueError:
            return []
        return numbers if all(map(math.isfinite, numbers)) else []

    def number(self, key: str, default: float) -> float:
        """No control."""
        numbers = self.numbers(key)
        return numbers[0] if len(numbers) == 1 else default

    def choice(
        self,
        key: str,
        label: str,
        options: Mapping[str, str] | Sequence[str],
        default: str | None = None,
        *,
        buttons: bool = False,
        implies: Mapping[str, link.Changes] | None = None,
    ) -> str:
        """One of `options`, which may map values to their names. Without a `default`, the first."""
        names = options if isinstance(options, Mapping) else {option: option for option in options}
        if default is None or default not in names:
            default = next(iter(names))
        value = self.values[key] if self.values.get(key) in names else default
        self.add(Choice(key, label, value, default, names, buttons, implies or {}))
        return value

    def switch(self, key: str, label: str, default: bool = False, help: str | None = None) -> bool:
        value = {"1": True, "0": False}.get(self.values.get(key, ""), default)
        self.add(Switch(key, label, value, default, help=help))
        return value

    def slider(
        self,
        key: str,
        label: str,
        low: Number,
        high: Number,
        default: Number,
        step: Number,
        format: str | None = None,
    ) -> Number:
        value = self._within(key, low, high, default, step)
        self.add(Range(key, label, value, default, low, high, step, format))
        return value

    def stops(self, key: str, label: str, values: Sequence[Number], default: Number) -> Number:
        """A slider over unevenly spaced values."""
        wanted = self.number(key, default)
        value = next((value for value in values if value == wanted), default)
        self.add(Stops(key, label, value, default, values))
        return value

    @property
    def current_seed(self) -> int:
        """The seed, for use before its control is asked for."""
        return self._within(SEED, 0, MAX_SEED, 0, 1)

    def seed(self, again: str = "New split") -> int:
        value = self.current_seed
        with self.group():
            self.add(Range(SEED, "Seed", value, 0, 0, MAX_SEED, 1, typed=True))
            self.add(Button(SEED, again, {SEED: str((value + 1) % (MAX_SEED + 1))}))
        return value

    def _within(self, key: str, low: Number, high: Number, default: Number, step: Number) -> Number:
        wanted = self.number(key, default)
        if not low <= wanted <= high:
            return default
        return round(low + round((wanted - low) / step) * step, 10)
