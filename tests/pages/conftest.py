from collections import OrderedDict

import pytest

from learnlab.core.lessons import pitfalls
from learnlab.core.lessons.pitfalls import dimensions, leakage, units
from learnlab.ui import cache

_TRY_EVERYTHING = ("test_every_option", "test_damaged_links", "test_no_traceback")


@pytest.fixture
def brief_pitfalls(monkeypatch):
    """The pitfalls' sliders have two steps, and there are two folds. These results have
    a cache of their own, because a sheet's key does not tell a short slider from a whole one."""
    monkeypatch.setattr(cache, "_results", OrderedDict())
    for module in (pitfalls, leakage):
        monkeypatch.setattr(module, "FOLDS", 2)
    monkeypatch.setattr(leakage, "CANDIDATES", 200)
    monkeypatch.setattr(leakage, "KEPT", (2, 10))
    monkeypatch.setattr(leakage, "COPIES", (0, 25))
    monkeypatch.setattr(dimensions, "JUNK", (0, 10))
    monkeypatch.setattr(units, "FACTORS", (1, 10))


@pytest.fixture(autouse=True)
def _sweep_the_pitfalls_briefly(request):
    if request.node.name.startswith(_TRY_EVERYTHING) and "/pitfalls" in request.node.name:
        request.getfixturevalue("brief_pitfalls")
