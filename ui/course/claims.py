"""A claim is an expression on a view's facts, such as `validation_risk < at('k=1').validation_risk`.

It may come from anyone's folder, so `simpleeval` evaluates it, with only arithmetic in reach.
"""

import ast
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
from simpleeval import AttributeDoesNotExist, EvalWithCompoundTypes, NameNotDefined

from learnlab.core.errors import InputError, unknown
from learnlab.ui.cache import cached
from learnlab.ui.course.page import Page
from learnlab.ui.settings import Settings, link
from learnlab.ui.view import Shown

Facts = Mapping[str, Any]
_MOST_STEPS = 1000  # of a range
_MOST_VIEWS = 100  # that one claim may ask for


def shown_at(page: Page, values: link.Values) -> Shown:
    view = page.view(ask := Settings(dict(values)))
    return Shown(ask, view, cached(view.compute))


def elsewhere(page: Page, values: link.Values) -> Callable[[str], Facts]:
    """From a query with changes to the facts that they give."""
    return lambda query: (
        shown_at(page, {**values, **dict(parse_qsl(query, keep_blank_values=True))}).facts
    )


def value(expression: str, facts_at: Callable[[str], Facts]) -> Any:
    """`facts_at("")` gives the facts that its names refer to."""
    facts = facts_at("")
    names, asked = set(facts), set[str]()

    def at(query: str = "") -> _Facts:
        asked.add(query)
        if len(asked) > _MOST_VIEWS:
            raise InputError(f"A claim may look at {_MOST_VIEWS} settings at most.")
        names.update(found := facts_at(query))
        return _Facts(found)

    functions = {each.__name__: each for each in (abs, all, any, len, max, min, sum, sorted, at)}
    evaluator = EvalWithCompoundTypes(
        functions=functions | {"range": _range, "round": _round},
        names=deepcopy(dict(facts)),
        allowed_attrs={_Facts: _AnyName(), np.ndarray: {"all", "any", "max", "mean", "min", "sum"}},
    )
    try:
        with np.errstate(all="ignore"):
            return evaluator.eval(expression)
    except InputError:
        raise
    except NameNotDefined as error:
        raise unknown("fact", error.name, names) from None
    except AttributeDoesNotExist as error:
        raise unknown("fact", error.attr, names) from None
    except Exception as error:  # whatever Python's operators raise on the wrong kind of value
        raise InputError(f"“{expression}” cannot be worked out: {error}") from None


def holds(expression: str, facts_at: Callable[[str], Facts]) -> bool:
    found = value(expression, facts_at)
    if not isinstance(found, bool | np.bool_):
        raise InputError(f"“{expression}” is neither true nor false. Compare it with something.")
    return bool(found)


def number(expression: str, facts_at: Callable[[str], Facts]) -> float:
    found = value(expression, facts_at)
    if not isinstance(found, int | float | np.integer | np.floating) or not -1e300 < found < 1e300:
        raise InputError(f"“{expression}” does not give one finite number.")
    return float(found)


def names_in(expression: str) -> list[str]:
    tree = EvalWithCompoundTypes.parse(expression)
    return list(dict.fromkeys(node.id for node in ast.walk(tree) if isinstance(node, ast.Name)))


class _Facts:
    """Gives copies, since the facts themselves are cached and shared."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    def __getitem__(self, name: str) -> Any:
        return deepcopy(self._facts[name])


class _AnyName:
    """Every name of a `_Facts` may be asked for, so that a misspelt one is reported as such."""

    def __contains__(self, name: str) -> bool:
        return True


def _range(*limits: int) -> list[int]:
    if len(steps := range(*limits)) > _MOST_STEPS:
        raise InputError(f"A range may have {_MOST_STEPS:,} steps at most.")
    return list(steps)


def _round(x: float, digits: int = 0) -> float:
    return round(float(x), digits)
