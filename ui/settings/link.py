"""A link holds every setting, so that it reproduces the experiment.

Settings are a dictionary from link keys to text. A default is left out, so a default must never
change. Most keys simply belong to their page; `key` declares the ones that do more.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

Values = Mapping[str, str]
Changes = Mapping[str, str | None]  # None restores a default


@dataclass(frozen=True)
class _Rule:
    follows: bool = False
    remembered: bool = True
    reset_by: Collection[str] = ()
    survives_only: Collection[str] | None = None

    def is_reset_by(self, key: str) -> bool:
        return key in self.reset_by if self.survives_only is None else key not in self.survives_only


_rules: dict[str, _Rule] = {}
_PLAIN = _Rule()


def key(
    name: str,
    *,
    follows: bool = False,
    remembered: bool = True,
    reset_by: Collection[str] = (),
    survives_only: Collection[str] | None = None,
) -> str:
    """Declares how the setting `name` behaves, and returns `name`.

    It `follows` the visitor to other pages, or else its own page has it `remembered` when they come
    back. It returns to its default when a key in `reset_by` changes, or any key but those that it
    `survives_only`.
    """
    rule = _Rule(follows, remembered, reset_by, survives_only)
    if _rules.setdefault(name, rule) != rule:
        raise ValueError(f"The link key {name!r} is declared twice, in different ways.")
    return name


PRESENT = key("present", follows=True)
LECTURE = key("lecture", follows=True)  # the list of scenes that the clicker follows
FLIP = key("flip", follows=True)  # which way round confusion matrices are
MODES = (PRESENT, LECTURE, FLIP)  # what even a new scene keeps
TAB = "tab"
SCENE = key("from", reset_by=[TAB])  # the scene that the visitor is in, or set out from
STAGE = key("stage", reset_by=[TAB, SCENE])  # how many of its steps have been taken
OF_THE_DATA = (
    "data",
    "check",
)  # a change in either means other data; `check` is a table's checksum


def changed(values: Values, changes: Changes) -> dict[str, str]:
    """`values` with `changes`, and without the settings that these reset."""
    kept = {
        name: value
        for name, value in values.items()
        if not any(map(_rules.get(name, _PLAIN).is_reset_by, changes))
    }
    return {name: value for name, value in {**kept, **changes}.items() if value is not None}


def differences(old: Values, new: Changes) -> dict[str, str | None]:
    """Only what really changes, so that nothing is reset without need."""
    return {name: value for name, value in new.items() if old.get(name) != value}


def without_place(values: Values) -> dict[str, str]:
    """The settings themselves, without where the visitor is in a scene or a lecture."""
    place = ("scene", SCENE, STAGE, PRESENT, LECTURE)
    return {name: value for name, value in values.items() if name not in place}


def following(values: Values) -> dict[str, str | None]:
    return {name: values.get(name) for name, rule in _rules.items() if rule.follows}


def carried(values: Values, left_there: Values) -> dict[str, str]:
    """The settings on arriving at another page: its own as they were left, and those that follow."""
    brought = following(values)
    own = {name: v for name, v in left_there.items() if _rules.get(name, _PLAIN).remembered}
    return changed(own, differences(own, brought)) | changed({}, brought)


def place(point: Iterable[float], pixel: Iterable[float]) -> str:
    """A point for a link, with no more digits than a pixel can tell apart."""
    digits = (1 - math.floor(math.log10(abs(size))) for size in pixel)
    return ",".join(f"{round(float(x), n):.15g}" for x, n in zip(point, digits, strict=True))
