import pytest

from learnlab.core.lessons import consistency as growth
from learnlab.ui import cache


@pytest.fixture
def two_runs(monkeypatch):
    """For tests of every setting: the longest simulations repeat twice, not 8 or 16 times."""
    grow = growth.grow

    def briefly(truth, learners, sizes, runs, cells, seed):
        return grow(truth, learners, sizes, min(runs, 2), cells, seed)

    monkeypatch.setattr(growth, "grow", briefly)
    yield
    cache.clear()
