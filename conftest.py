"""Where every option is tried, the lessons that refit a learner many times make do with less."""

from collections import OrderedDict

import pytest

_PAGES = ("[/cross-validation?", "[/bias-variance?")
_SWEEPS = ("test_every_option", "test_damaged_links", "test_no_traceback")
_EXCUSED = {
    "/cross-validation* inputs_per_split=one: no change": "The square root of 2 rounds to one.",
    "/cross-validation* depth=8: no change": "On wine, deeper trees change no prediction.",
    "/bias-variance* inputs_per_split=*: no change": "One input leaves none to choose among.",
}


@pytest.fixture(autouse=True)
def _sweep_the_refits_briefly(request, monkeypatch):
    """Very few runs, and only the first stops of the slow learners' sliders. These results have a
    cache of their own, because a result's key does not tell a short slider from a whole one."""
    if not (request.node.name.startswith(_SWEEPS) and any(p in request.node.name for p in _PAGES)):
        return
    # NumPy may only be imported after tests/conftest.py has limited its threads.
    from learnlab.core.lessons import (
        bias_variance,
        cross_validation,
        double_descent,
        learning_curves,
    )
    from learnlab.ui import cache

    monkeypatch.setattr(cache, "_results", OrderedDict())
    monkeypatch.setattr(cross_validation, "SHUFFLES", (2, 2))
    monkeypatch.setattr(learning_curves, "RUNS", (1, 1))
    monkeypatch.setattr(bias_variance, "SAMPLES", (3, 3))
    monkeypatch.setattr(double_descent, "SAMPLES", 3)
    for kind in (cross_validation.Folded, bias_variance.Resampled):

        def stops(experiment, every=kind.stops.fget):
            is_quick = experiment.learner.slider.up_to_n and len(experiment.data) < 300
            return every(experiment)[: None if is_quick else 4]

        monkeypatch.setattr(kind, "stops", property(stops))
    for excuse, reason in _EXCUSED.items():
        monkeypatch.setitem(getattr(request.module, "EXCUSED", {}), excuse, reason)
