"""A map of classes from the predictions at a small share of its cells.

Regions are large, so a square whose four corners have one class is probably all of that class.
Ask at every 8th cell, fill those squares, halve the others, and repeat. That can miss an island
or a thin strip, so the result is audited on random cells. If it fails, start from a finer lattice.
"""

from collections.abc import Callable

import numpy as np

from learnlab.core.arrays import Array, Bools, Ints

Predict = Callable[[Ints, Ints], Array]  # from n cells' rows and columns, to shape (steps, n)
Hints = tuple[Ints, Ints, Array]  # rows, columns, and the (steps, n) classes seen inside them

_STRIDES = (8, 4, 2)
# A map that is wrong on 0.5% of its cells passes this audit about 1 time in 100.
_AUDITED, _FORGIVEN = 2000, 3


class _Answers:
    """The predictions so far. No cell is asked twice."""

    def __init__(self, predict: Predict, cells: int, first: Bools) -> None:
        self._predict, self.asked = predict, first.copy()
        found = predict(*first.nonzero())
        self.classes = np.zeros((len(found), cells, cells), dtype=np.uint8)
        self.classes[:, first] = found

    def ask(self, wanted: Bools) -> None:
        if (new := wanted & ~self.asked).any():
            self.classes[:, new] = self._predict(*new.nonzero())
            self.asked |= new


def refined(predict: Predict, cells: int, hints: Hints | None = None) -> Array:
    """Shape (steps, cells, cells). `hints` are the predictions at the examples, where islands are
    most likely."""
    audited = np.zeros((cells, cells), dtype=bool)
    audited.flat[np.random.default_rng(0).integers(cells**2, size=_AUDITED)] = True
    first = audited.copy()
    first[np.ix_(*[_lattice(cells, _STRIDES[0])] * 2)] = True
    answers = _Answers(predict, cells, first)
    for stride in _STRIDES:
        maps = _halving(answers, stride, hints)
        wrong = (maps[:, audited] != answers.classes[:, audited]).sum(axis=1)
        if wrong.max() <= _FORGIVEN:
            return np.where(answers.asked, answers.classes, maps)
    answers.ask(np.ones_like(audited))
    return answers.classes


def _lattice(cells: int, stride: int) -> Ints:
    """Every so many cells, and the last one."""
    return np.append(np.arange(0, cells - 1, stride), cells - 1)


def _halving(answers: _Answers, stride: int, hints: Hints | None) -> Array:
    cells = len(answers.asked)
    maps, unsure = np.zeros_like(answers.classes), np.ones((cells, cells), dtype=bool)
    while True:
        lines = _lattice(cells, stride)
        wanted = np.zeros_like(unsure)
        wanted[np.ix_(lines, lines)] = unsure[np.ix_(lines, lines)]
        answers.ask(wanted)
        np.copyto(maps, answers.classes, where=wanted)
        if stride == 1:
            return maps
        corners = maps[:, lines][:, :, lines]
        first = corners[:, :-1, :-1]
        others = corners[:, 1:, :-1], corners[:, :-1, 1:], corners[:, 1:, 1:]
        mixed = np.any([other != first for other in others], axis=(0, 1))
        square = np.minimum(np.arange(cells) // stride, len(lines) - 2)  # of each cell
        if hints:
            rows, columns = square[hints[0]], square[hints[1]]
            surprising = (first[:, rows, columns] != hints[2]).any(axis=0)
            mixed[rows[surprising], columns[surprising]] = True
        maps = first[:, square][:, :, square]
        maps[:, lines[:, None], lines] = corners
        # A square also holds its far edges, which are the near edges of its neighbours.
        unsure = mixed[square][:, square]
        unsure[1:] |= unsure[:-1].copy()
        unsure[:, 1:] |= unsure[:, :-1].copy()
        stride //= 2
