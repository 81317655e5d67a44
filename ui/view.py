"""A view is a function from `Settings` to a `View`, which says how to compute a sheet.

Asking for settings is quick, and computing may be slow. Keeping the two apart lets a host share the
results among visitors, and answer a click or a gesture without computing anything.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.ui.settings import Settings
from learnlab.ui.settings.link import Changes, Values
from learnlab.ui.sheet import Overlay, Sheet, Slider, looked_up

_GRAB_PIXELS = 18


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

    def grabs(self, points: Floats) -> int | None:
        """The point under the press, if any."""
        away = np.hypot(*((points - self.path[0]) / self.pixel).T)
        return int(away.argmin()) if len(away) and away.min() <= _GRAB_PIXELS else None


@dataclass(frozen=True)
class Elsewhere:
    """A pointer handler's answer that opens another page, with exactly these settings."""

    page: str
    values: Values


@dataclass(frozen=True)
class Script:
    code: str
    files: Mapping[str, Callable[[], bytes]]  # that it reads, by name


@dataclass(frozen=True)
class View:
    # A `functools.partial` of a module-level function. Results are cached by its arguments, so it
    # may depend on nothing else, and they must be hashable.
    compute: Callable[[], Sheet]
    _: KW_ONLY
    draft: Callable[[], Sheet] | None = None  # the same, quick and rough, to show meanwhile
    is_quick: bool = False  # its draft would only flicker, unless many visitors are waiting
    draft_looks_final: bool = False  # it has the same numbers, so need not say at once what it is
    is_long: bool = False  # it always takes a second or two, and holds no visitor's data
    overlay: Callable[[], Overlay] | None = None
    # All reports of one gesture go to the view that was showing when it began.
    on_pointer: Callable[[Gesture], Changes | Elsewhere] | None = None
    script: Callable[[dict[str, Any]], str] | None = None  # from the facts to Python code
    scikit_script: Callable[[dict[str, Any]], Script] | None = None  # the same without LearnLab


@dataclass(frozen=True)
class Shown:
    """A computed view, at the sliders' steps in the link."""

    settings: Settings
    view: View
    sheet: Sheet

    @cached_property
    def steps(self) -> dict[str, int]:
        """Of every slider, by its key."""
        return {slider.key: self._nearest(slider) for slider in self.sheet.every_slider}

    def _nearest(self, slider: Slider) -> int:
        values, wanted = np.asarray(slider.values), self.settings.number(slider.key, slider.default)
        return int(np.abs(values - np.clip(wanted, values.min(), values.max())).argmin())

    @property
    def step(self) -> int:
        return self.step_of("")

    def step_of(self, panel: str) -> int:
        slider = self.sheet.sliders.get(panel, self.sheet.slider)
        return self.steps[slider.key] if slider else 0

    @cached_property
    def facts(self) -> dict[str, Any]:
        return {
            name: fact[self.step]
            if isinstance(fact, np.ndarray | list)
            else looked_up(fact, self.steps)
            for name, fact in self.sheet.facts.items()
        }

    @cached_property
    def overlay(self) -> Overlay | None:
        return self.view.overlay() if self.view.overlay else None

    @property
    def notes(self) -> list[str]:
        notes = [*self.settings.notes, *self.sheet.facts.get("notes", ())]
        for slider in self.sheet.every_slider:
            highest = max(slider.values)
            wanted = self.settings.number(slider.key, highest)
            if wanted > highest + 1e-9 * abs(highest):
                lowered = f"{slider.name} is lowered from {wanted:g} to {highest:g}"
                notes.append(f"{lowered}, the most possible here.")
        return notes
