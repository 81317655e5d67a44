import numpy as np
import pytest

from learnlab.core.data.grid import Grid
from learnlab.ui.sheet import Raster
from tests.views import frame


@pytest.mark.parametrize(("n_frames", "cells"), [(1, 1), (3, 16), (25, 300)])
def test_a_raster_s_runs_expand_to_its_frames(n_frames, cells):
    changes = np.random.default_rng(cells).random(n_frames * cells**2) < 0.004
    frames = (changes.cumsum() % 3).reshape(n_frames, -1)  # runs go on from frame to frame
    raster = Raster.of(frames, Grid(((0, 1), (0, 1)), cells))
    assert len(raster.first_runs) == n_frames + 1
    for step, expected in enumerate(frames):
        assert np.array_equal(frame(raster, step).ravel(), expected)
