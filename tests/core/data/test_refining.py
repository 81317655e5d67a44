"""Maps from few predictions, against asking at every cell."""

import numpy as np
import pytest

from learnlab.core.data.refining import refined

CELLS = 300
UP, ACROSS = np.mgrid[:CELLS, :CELLS]


def mapped(truth, hints=None):
    asked = np.zeros(truth.shape[1:], dtype=int)

    def predict(rows, columns):
        np.add.at(asked, (rows, columns), 1)
        return truth[:, rows, columns]

    maps = refined(predict, truth.shape[1], hints)
    assert asked.max() == 1
    return maps, asked.mean()


@pytest.mark.parametrize("cells", [297, 300, 301])
def test_straight_borders_are_exact_from_a_tenth_of_the_cells(cells):
    rng, (up, across) = np.random.default_rng(cells), np.mgrid[:cells, :cells] - cells / 2
    for a, b in rng.normal(size=(4, 2)):
        truth = (a * up + b * across > 20 * rng.normal())[None].astype(np.uint8)
        maps, share = mapped(truth)
        assert (maps == truth).all() and share < 0.1


def test_each_step_gets_its_own_map():
    truth = np.array([np.hypot(UP - 150, ACROSS - 120) // width % 3 for width in (60, 90)])
    assert (mapped(truth.astype(np.uint8))[0] == truth).mean(axis=(1, 2)).min() > 0.9995


@pytest.mark.parametrize(
    "between",
    [ACROSS % 8 == 4, (ACROSS == 101) | (ACROSS == 203), (UP % 8 == 3) & (ACROSS % 8 == 5)],
)
def test_the_audit_finds_what_lies_between_the_lattices(between):
    truth = between[None].astype(np.uint8)
    assert (mapped(truth)[0] == truth).mean() >= 0.995


def test_an_island_around_an_example_is_found():
    truth = ((abs(UP - 100) < 2) & (abs(ACROSS - 52) < 2))[None].astype(np.uint8)
    assert (mapped(truth)[0] != truth).any()
    assert (mapped(truth, (np.array([100]), np.array([52]), np.array([[1]])))[0] == truth).all()
