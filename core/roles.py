"""Which column of a table is the target, and which are inputs."""

from dataclasses import dataclass

import pandas as pd

from . import uploads


@dataclass(frozen=True)
class Roles:
    target: str
    inputs: tuple[str, ...]
    classify: bool


def guess_roles(frame: pd.DataFrame, target: str | None = None) -> Roles:
    target = target or uploads.guess_target(frame)
    unused = (target, *uploads.counters(frame))
    inputs = tuple(name for name in frame.columns if name not in unused)
    return Roles(target, inputs, uploads.looks_like_classes(frame[target]))
