"""Where every option is tried, the pages that fit many models make do with fewer."""

import re
from collections import OrderedDict

import pytest

from learnlab.core.learners import LEARNERS
from learnlab.core.lessons import (
    bias_variance,
    cross_validation,
    double_descent,
    learning_curves,
    pitfalls,
)
from learnlab.core.lessons.pitfalls import dimensions, leakage, units
from learnlab.ui import cache

_SWEEP = re.compile(r"(test_every_option|test_damaged_links|test_no_traceback)\w*\[.*?/([\w-]*)")
_SHORTENED_BY = {
    **dict.fromkeys(["", "regression", "compare", "trees"], "short_training"),
    **dict.fromkeys(["cross-validation", "bias-variance"], "few_refits"),
    "pitfalls": "brief_pitfalls",
}


@pytest.fixture(autouse=True)
def _sweep_briefly(request):
    if not (sweep := _SWEEP.match(request.node.name)):
        return
    request.getfixturevalue("coarse_maps")
    if sweep[2] in _SHORTENED_BY:
        request.getfixturevalue(_SHORTENED_BY[sweep[2]])


@pytest.fixture
def own_cache(monkeypatch):
    """A result's key does not tell a short slider from a whole one."""
    monkeypatch.setattr(cache, "_results", OrderedDict())


@pytest.fixture
def coarse_maps(own_cache, monkeypatch):
    monkeypatch.setattr("learnlab.core.evaluation.experiment.MAP_CELLS", 100)
    monkeypatch.setattr("learnlab.ui.figures.networks.training.MAP_CELLS", 40)


@pytest.fixture
def short_training(own_cache, monkeypatch):
    """The sliders that only train for longer end at their defaults."""
    for kind in (LEARNERS[name] for name in ("forest", "boosting", "network")):

        def values(learner, rows, whole=kind.values):
            return [each for each in whole(learner, rows) if each <= learner.slider.default]

        monkeypatch.setattr(kind, "values", values)


@pytest.fixture
def few_refits(own_cache, monkeypatch):
    """Very few runs, and only the first stops of the slow learners' sliders."""
    monkeypatch.setattr(cross_validation, "SHUFFLES", (2, 2))
    monkeypatch.setattr(learning_curves, "RUNS", (1, 1))
    monkeypatch.setattr(bias_variance, "SAMPLES", (3, 3))
    monkeypatch.setattr(double_descent, "SAMPLES", 3)
    for kind in (cross_validation.Folded, bias_variance.Resampled):

        def stops(experiment, every=kind.stops.fget):
            is_quick = experiment.learner.slider.up_to_n and len(experiment.data) < 300
            return every(experiment)[: None if is_quick else 4]

        monkeypatch.setattr(kind, "stops", property(stops))


@pytest.fixture
def brief_pitfalls(own_cache, monkeypatch):
    """The sliders have two steps, and there are two folds."""
    for module in (pitfalls, leakage):
        monkeypatch.setattr(module, "FOLDS", 2)
    monkeypatch.setattr(leakage, "CANDIDATES", 200)
    monkeypatch.setattr(leakage, "KEPT", (2, 10))
    monkeypatch.setattr(leakage, "COPIES", (0, 25))
    monkeypatch.setattr(dimensions, "JUNK", (0, 10))
    monkeypatch.setattr(units, "FACTORS", (1, 10))
