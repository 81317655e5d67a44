"""Array types, and the checks that turn what a user passes into them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from learnlab.core.errors import InputError

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

# Two quantities whose relative difference is below this differ only by rounding.
ROUNDING = 1e-10


def as_numbers(values: ArrayLike, what: str) -> Floats:
    """Finite floats of any shape."""
    try:
        numbers = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(f"The {what} must be numbers, in rows of equal length.") from None
    if not np.isfinite(numbers).all():
        raise InputError(f"The {what} must not contain blanks (NaN) or infinities.")
    return numbers


def as_points(values: ArrayLike, what: str) -> Floats:
    """Shape (n, d). A flat list is n points of one variable."""
    points = as_numbers(values, what)
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2 or points.shape[1] == 0:
        raise InputError(f"The {what} must be a table with one row for each point.")
    return points


def as_codes(values: ArrayLike, what: str, n_classes: int | None = None) -> Ints:
    """Class codes 0..C-1 of any shape."""
    codes = np.asarray(values)
    whole = codes.dtype.kind in "iub" or (
        codes.dtype.kind == "f" and np.isfinite(codes).all() and (codes % 1 == 0).all()
    )
    if not whole or codes.min(initial=0) < 0:
        raise InputError(f"The {what} must be class codes: whole numbers from 0.")
    if n_classes is not None and codes.max(initial=0) >= n_classes:
        raise InputError(
            f"The {what} include class {codes.max():g}, but the classes are 0 to {n_classes - 1}."
        )
    return codes if codes.dtype.kind in "iu" else codes.astype(np.intp)


def require_one_each(inputs: Array, outputs: Array) -> None:
    """A data set has at least one example, and one output for each input."""
    if outputs.shape != (len(inputs),):
        raise InputError(
            f"There are {len(inputs)} inputs, so the outputs must be a flat list of "
            f"{len(inputs)} values; their shape is {outputs.shape}."
        )
    if len(inputs) == 0:
        raise InputError("There are no examples to learn from.")


def count_by_row(codes: Ints, n_codes: int) -> Ints:
    """Shape (len(codes), n_codes): how often each code occurs in each row."""
    bins = codes + n_codes * np.arange(len(codes))[:, None]  # each row has its own
    return np.bincount(bins.ravel(), minlength=len(codes) * n_codes).reshape(-1, n_codes)
