"""Best constants of the first 1, 2, ..., K outputs, for many columns at once.

This is the machinery behind `losses.py`. Outputs have shape (K, n): one column for each query,
nearest neighbour first. Every function costs about K·n, not K²·n.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from learnlab.core.arrays import Array, Bools, Floats, Ints


def total(values: Array) -> Array:
    """Cumulative sums down the first axis, in place."""
    if values[0].size < 256:
        return np.cumsum(values, axis=0, dtype=values.dtype, out=values)
    for k in range(1, len(values)):  # on wide rows, whole-row additions beat cumsum many times
        values[k] += values[k - 1]
    return values


def count_votes(y: Ints, n_classes: int) -> Array:
    """Shape (K, C, n): how many of the first k outputs are of class c."""
    is_class = y[:, None, :] == np.arange(n_classes, dtype=y.dtype)[:, None]
    return total(is_class.view(np.uint8).astype(np.min_scalar_type(len(y)), copy=False))


def vote(y: Ints, n_classes: int, cheapest: Callable[[Array], Bools]) -> Array:
    """The winning class. Ties go to the class seen first, or if none was seen, the lowest code.

    Each cheapest class makes a claim: its seniority, then its inverted code in the low bits. So
    the largest claim both settles the tie and names the winner.
    """
    code_type, bits = np.min_scalar_type(n_classes), (n_classes - 1).bit_length()
    votes = count_votes(np.ascontiguousarray(y, dtype=code_type), n_classes)
    tied = cheapest(votes).view(np.uint8)
    seen = (votes != 0).view(np.uint8)
    seniority, most = seen.sum(axis=0, dtype=votes.dtype), len(y)
    if n_classes < 16:  # as ranks, claims fit in single bytes, which halves the work
        seniority, most = (seniority[:, None] >= seniority).sum(axis=1, dtype=np.uint8), n_classes
    mask = 2**bits - 1
    claims = seen.astype(np.min_scalar_type(most << bits | mask), copy=False)
    claims *= seniority.astype(claims.dtype) << bits
    claims |= ~np.arange(n_classes, dtype=claims.dtype)[:, None] & mask
    claims *= tied
    return np.asarray(~claims.max(axis=1) & mask, dtype=code_type)


class Convex(ABC):
    """A total loss that is convex in the prediction, described by sums over the outputs.

    `below` holds the sums of `terms` over the sorted outputs up to and including `value`,
    and `total` the sums over all of them.
    """

    @abstractmethod
    def terms(self, y: Floats) -> Floats:
        """What to sum, stacked along a new first axis."""

    @abstractmethod
    def stops_falling(self, value: Floats, below: Floats, total: Floats) -> Bools:
        """Whether moving the prediction above `value` no longer lowers the total loss."""

    @abstractmethod
    def solve(self, value: Floats, following: Floats, below: Floats, total: Floats) -> Floats:
        """The minimiser, given the first output at which the loss stops falling."""


def minimiser(y: Floats, loss: Convex) -> float:
    """The best constant of one flat sample."""
    values = np.sort(y)
    below = np.cumsum(loss.terms(values), axis=1)
    sums = below[:, -1:]
    stops = loss.stops_falling(values, below, sums)
    stops[-1] = True
    at = stops.argmax(axis=0, keepdims=True)
    following = values[np.minimum(at + 1, len(values) - 1)]
    return float(max(loss.solve(values[at], following, below[:, at], sums)[0], values[0]))


def minimisers(y: Floats, loss: Convex) -> Floats:
    """The best constant of every prefix of every column.

    Each column keeps its outputs so far in a sorted linked list, and a cursor on the first one
    where the loss stops falling. A new output moves the cursor by only a step or two.
    """
    depth, n = y.shape
    # Slots are positions in the flattened sorted columns, each with a sentinel at both ends.
    head = np.arange(n) * (depth + 2)
    tail = head + depth + 1
    order = np.argsort(y.T, axis=1)
    slot = np.empty((depth, n), dtype=np.intp)
    np.put_along_axis(slot.T, order, head[:, None] + np.arange(1, depth + 1), axis=1)
    values = np.pad(np.take_along_axis(y.T, order, axis=1), ((0, 0), (1, 1)), "edge").ravel()
    terms = loss.terms(values)

    # Unlinking the outputs last to first leaves each one pointing at the neighbours it has
    # on arrival, so that linking it back in needs no search.
    before, after = np.arange(values.size) - 1, np.arange(values.size) + 1
    for leaving in slot[:0:-1]:
        left, right = before[leaving], after[leaving]
        after[left], before[right] = right, left

    cursor = slot[0].copy()
    below, sums = terms[:, cursor], terms[:, cursor]
    best = np.empty((depth, n))
    best[0] = lowest = y[0]
    for k in range(1, depth):
        new = slot[k]
        after[before[new]] = before[after[new]] = new
        arriving = terms.take(new, axis=1)
        sums += arriving
        below += arriving * (new < cursor)
        while True:
            left, right = before[cursor], after[cursor]
            own = terms.take(cursor, axis=1)
            back = loss.stops_falling(values[left], below - own, sums) & (left != head)
            if not back.any():
                break
            below -= own * back
            cursor = np.where(back, left, cursor)
        while True:
            on = ~loss.stops_falling(values[cursor], below, sums) & (right != tail)
            if not on.any():
                break
            below += terms.take(right, axis=1) * on
            cursor = np.where(on, right, cursor)
            right = after[cursor]
        following = values[np.where(right == tail, cursor, right)]
        lowest = np.minimum(lowest, y[k])  # rounding must not carry a mean below all its outputs
        best[k] = np.maximum(loss.solve(values[cursor], following, below, sums), lowest)
    return best
