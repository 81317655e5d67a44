"""An estimator's parameter as a slider: where its values go, and which end is the flexible one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from numbers import Real
from typing import Any

import numpy as np

from learnlab.core.errors import InputError
from learnlab.core.learners.base import Flexible, Setting

# A larger value makes a model more flexible, or more rigid. Any other parameter has no such order.
_LOOSENS = {"C", "degree", "max_depth", "max_leaf_nodes", "n_knots", "hidden_layer_sizes"}
_TIGHTENS = {
    *("n_neighbors", "radius", "alpha", "ccp_alpha", "l2_regularization", "reg_param"),
    *("min_samples_leaf", "min_samples_split", "min_impurity_decrease", "min_weight_fraction_leaf"),
}
_LONGEST_LABEL = 30


@dataclass(frozen=True)
class Parameter(Setting):
    """Values that are not numbers in order, such as [2, 5, None], stand at places 0, 1, 2..."""

    labels: dict[float, str] = field(default_factory=dict)  # by place
    is_numeric: bool = True

    def label(self, value: float) -> str:
        return f"{self.name} = {self.labels[value]}"


def listed(values: Any) -> list[Any]:
    if isinstance(values, str) or not np.iterable(values):
        raise InputError(f"values must be a list, such as [1, 2, 3], not {values!r}.")
    if not (found := [each.item() if isinstance(each, np.generic) else each for each in values]):
        raise InputError("values is empty: a slider needs at least one value.")
    return found


def require_known(estimator: Any, name: Any) -> None:
    known = sorted(estimator.get_params())
    if name in known:
        return
    own = str(name).rpartition("__")[2]
    near = [each for each in known if each.rpartition("__")[2] == own]
    near = near or get_close_matches(str(name), known, n=3)
    advice = f"Its parameters are: {', '.join(known)}."
    if near:
        advice = f"Did you mean {' or '.join(map(repr, near))}?"
    raise InputError(f"{type(estimator).__name__} has no parameter {name!r}. {advice}")


def as_slider(name: str, values: Sequence[Any], flexible: Flexible, is_time: bool) -> Parameter:
    numbers = np.array([each if _is_number(each) else np.nan for each in values], dtype=float)
    is_numeric = bool(np.isfinite(numbers).all()) and _direction(numbers) != 0
    places = numbers if is_numeric else np.arange(len(values), dtype=float)
    return Parameter(
        "value",
        name,
        places[0],
        flexible,
        log=is_numeric and _is_more_even_in_logs(numbers),
        is_time=is_time,
        labels=dict(zip(places.tolist(), _labels(values), strict=True)),
        is_numeric=is_numeric,
    )


def flexibility(estimator: Any, name: str, values: Sequence[Any]) -> tuple[Flexible, bool]:
    """The flexible end of `values`, if it is known; and whether they are stages of training."""
    path, _, own = name.rpartition("__")
    siblings = (estimator.get_params()[path] if path else estimator).get_params(deep=False)
    is_boosting = "learning_rate" in siblings
    is_time = is_boosting and own in ("n_estimators", "max_iter")  # or a network's epochs
    loosens = is_time or own in _LOOSENS or (own == "gamma" and "kernel" in siblings)
    # In gradient boosting, alpha is the level of a quantile.
    tightens = own in _TIGHTENS and not (own == "alpha" and "n_estimators" in siblings)
    sign = (loosens - tightens) * _direction(np.array([_size(own, each) for each in values]))
    ends: dict[int, Flexible] = {1: "last", -1: "first", 0: None}
    return ends[sign], is_time


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _size(name: str, value: Any) -> float:
    if value is None and name.startswith("max_"):
        return np.inf
    if name == "hidden_layer_sizes" and isinstance(value, tuple | list):
        return float(sum(value)) if all(map(_is_number, value)) else np.nan
    return float(value) if _is_number(value) else np.nan


def _direction(numbers: Any) -> int:
    """1 if they rise all the way, -1 if they fall, and otherwise 0."""
    return int((numbers[1:] > numbers[:-1]).all()) - int((numbers[1:] < numbers[:-1]).all())


def _is_more_even_in_logs(numbers: Any) -> bool:
    if numbers.min() <= 0 or numbers.max() < 10 * numbers.min():
        return False
    widest = [np.abs(np.diff(each)).max() / np.ptp(each) for each in (np.log(numbers), numbers)]
    return bool(widest[0] < widest[1])


def _labels(values: Sequence[Any]) -> list[str]:
    """With three digits, or as many more as it takes to tell the values apart."""
    for digits in range(3, 18):
        labels = [_label(value, digits) for value in values]
        if len(set(labels)) == len({_label(value, 17) for value in values}):
            break
    return labels


def _label(value: Any, digits: int) -> str:
    if isinstance(value, float):
        return f"{float(f'{value:.{digits}g}'):.{max(digits, 6)}g}"
    text = " ".join(str(getattr(value, "__name__", value)).split())
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
