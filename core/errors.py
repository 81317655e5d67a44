"""The one error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The input cannot be used. The message names the cause and is fit to show a user."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """For a misspelt name. It suggests the nearest of those that are `known`."""
    nearest = get_close_matches(name, list(known), 1)
    return InputError(f"There is no {kind} “{name}”." + "".join(f" Is it “{n}”?" for n in nearest))
