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
        rows, columns = _places(first)
        found = predict(rows, columns)
        self.classes = np.zeros((len(found), cells, cells), dtype=np.uint8)
        self.classes[:, rows, columns] = found

    def ask(self, wanted: Bools) -> None:
        if (new := wanted & ~self.asked).any():
            rows, columns = _places(new)
            self.classes[:, rows, columns] = self._predict(rows, columns)
            self.asked |= new


def _places(cells: Bools) -> tuple[Ints, Ints]:
    """As `cells.nonzero()`, which is several times slower on two axes."""
    return np.divmod(np.flatnonzero(cells), len(cells))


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
        wrong = np.count_nonzero((maps != answers.classes) & audited, axis=(1, 2))
        if wrong.max() <= _FORGIVEN:
            np.copyto(maps, answers.classes, where=answers.asked)
            return maps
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
        on_line = np.zeros(cells, dtype=bool)
        on_line[lines] = True
        wanted = unsure & on_line & on_line[:, None]
        answers.ask(wanted)
        np.copyto(maps, answers.classes, where=wanted)
        if stride == 1:
            return maps
        corners = maps.take(lines, axis=1).take(lines, axis=2)
        first = corners[:, :-1, :-1]
        others = corners[:, 1:, :-1], corners[:, :-1, 1:], corners[:, 1:, 1:]
        mixed = np.any([other != first for other in others], axis=(0, 1))
        square = np.minimum(np.arange(cells) // stride, len(lines) - 2)  # of each cell
        if hints:
            rows, columns = square[hints[0]], square[hints[1]]
            surprising = (first[:, rows, columns] != hints[2]).any(axis=0)
            mixed[rows[surprising], columns[surprising]] = True
        maps = first.take(square, axis=2).take(square, axis=1)
        maps[:, lines[:, None], lines] = corners
        # A square also holds its far edges, which are the near edges of its neighbours.
        unsure = mixed.take(square, axis=1).take(square, axis=0)
        unsure[1:] |= unsure[:-1].copy()
        unsure[:, 1:] |= unsure[:, :-1].copy()
        stride //= 2
