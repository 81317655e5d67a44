"""Controls as plain data. A host draws them, and puts their `changes` into the link."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from learnlab.core.arrays import Floats
from learnlab.ui.settings.link import Changes

MAX_COST = 1000.0


@dataclass(frozen=True)
class Field:
    """A control with one value, which the link holds under `key`."""

    key: str
    label: str
    value: Any
    default: Any
    _: KW_ONLY
    help: str | None = None

    def changes(self, new: Any) -> Changes:
        text = new if isinstance(new, str) else f"{new:.10g}"
        return {self.key: None if new == self.default else text}

    @property
    def text(self) -> str:
        """The value as the visitor reads it."""
        return f"{self.value:,.10g}"


@dataclass(frozen=True)
class Choice(Field):
    options: Mapping[str, str]  # from values to their names
    buttons: bool = False  # in place of a menu; for our own words only, as buttons read Markdown
    implies: Mapping[str, Changes] = field(default_factory=dict)  # further changes, by option

    def changes(self, new: str) -> Changes:
        return {**super().changes(new), **self.implies.get(new, {})}

    @property
    def text(self) -> str:
        return self.options[self.value]


@dataclass(frozen=True)
class Switch(Field):
    @property
    def text(self) -> str:
        return "on" if self.value else "off"


@dataclass(frozen=True)
class Range(Field):
    low: float
    high: float
    step: float
    format: str | None = None  # for the % operator
    typed: bool = False  # a box to type in, in place of a slider

    @property
    def text(self) -> str:
        return self.format % self.value if self.format else str(self.value)


@dataclass(frozen=True)
class Stops(Field):
    """A slider over unevenly spaced values."""

    values: Sequence[float]


@dataclass(frozen=True, eq=False)
class CostGrid:
    key: str
    classes: Sequence[str]
    costs: Floats  # [predicted][true]
    row: int | None  # with many classes, only this row is shown

    def changes(self, predicted: int, true: int, cost: float) -> Changes:
        costs = self.costs.copy()
        costs[predicted, true] = cost
        return {self.key: ",".join(f"{each:.10g}" for each in costs.ravel())}


@dataclass(frozen=True)
class Button:
    key: str  # of the setting that it belongs to; a scene that offers that setting shows it
    label: str
    action: Changes | Callable[[], Changes]  # a function, if it also changes the visitor's work
    _: KW_ONLY
    help: str | None = None
    enabled: bool = True
    primary: bool = False

    def changes(self) -> Changes:
        return self.action() if callable(self.action) else self.action


@dataclass(frozen=True)
class Download:
    key: str
    label: str
    file_name: str
    content: Callable[[], bytes]


@dataclass(frozen=True)
class PageLink:
    key: str
    label: str
    page: str


@dataclass(frozen=True)
class Group:
    """Controls folded away under a label or, without one, side by side."""

    label: str
    controls: list["Control | Group"] = field(default_factory=list)


Control = Field | CostGrid | Button | Download | PageLink


def flattened(controls: Sequence[Control | Group]) -> Iterator[Control]:
    for control in controls:
        yield from flattened(control.controls) if isinstance(control, Group) else [control]
