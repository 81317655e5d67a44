from dataclasses import replace
from itertools import combinations
from math import comb

import numpy as np
import pytest
from scipy import stats

from learnlab.core import catalogue
from learnlab.core.evaluation import comparison
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import CostMatrix, Quantile, Squared, ZeroOne
from learnlab.pages import compare
from learnlab.ui import cache, course
from learnlab.ui.settings import Settings
from learnlab.ui.sheet import downloads
from learnlab.ui.view import Gesture
from tests.sample_tables import mixed_table
from tests.views import Visit, visit


def word(first, second, level, unbounded):
    """From SciPy's paired test of two rows of losses."""
    if (first != second).sum() < 6 or not stats.ttest_rel(first, second).pvalue < level:
        if unbounded and max(first.mean(), second.mean()) > 1.5 * min(first.mean(), second.mean()):
            return f"possibly much {'better' if first.mean() < second.mean() else 'worse'}"
        return "too close to call"
    return "better" if first.mean() < second.mean() else "worse"


@pytest.mark.parametrize(
    ("query", "data", "loss"),
    [
        ("data=moons&count=2", "moons", ZeroOne()),
        ("data=rings&count=4", "rings", ZeroOne()),
        ("data=xor&count=3&loss=costs", "xor", CostMatrix([[0, 5], [1, 0]])),
        ("data=sine&count=3", "sine", Squared()),
        ("data=growing&count=4&loss=quantile", "growing", Quantile(0.9)),
    ],
)
def test_every_risk_and_answer_agrees_with_scipy(query, data, loss):
    rng, seen = np.random.default_rng(0), set()
    for seed in range(2):
        here = visit(f"/compare?{query}&seed={seed}&size=100")
        made, sliders = catalogue.generate(data, 100, seed=seed), here.sheet.sliders
        common = Experiment(made, made.pair or ("x",), loss, made.target or None, seed=seed)
        held_out, losses = common.parts[1], {}
        for letter, name in zip(sliders, compare.DEFAULTS, strict=False):
            experiment = replace(common, learner=compare.LEARNERS[name]())
            losses[letter] = loss(experiment.predict(held_out.X), held_out.y)
        for _ in range(12):
            steps = {letter: rng.integers(len(each)) for letter, each in losses.items()}
            here.change({s.key: f"{s.values[steps[x]]:g}" for x, s in sliders.items()})
            now = {letter: losses[letter][step] for letter, step in steps.items()}
            head, *rows = downloads.panel_rows(here.panels["answers"], 0, here.shown.steps)
            table = {row[0][0]: dict(zip(head, row, strict=True)) for row in rows[:-1]}
            for a, b in ("AB", "BA") if not made.target else ():
                assert here.facts[f"only_{a}_wrong"] == ((now[a] > 0) & (now[b] == 0)).sum()
            for a, b in combinations(now, 2):
                level = 0.05 / comb(len(now), 2)
                seen.add(expected := word(now[a], now[b], level, bool(made.target)))
                assert table[a][f"against {b}"] == expected
                said = (
                    f"A and {b} are {expected}."
                    if "close" in expected
                    else f"A is {expected} than {b}."
                )
                assert a != "A" or said in here.sentence
                assert here.facts[f"validation_risk_{b}"] == pytest.approx(now[b].mean())
    assert len(seen) > 1


@pytest.mark.parametrize(
    ("address", "lab"),
    [
        ("/compare?all=1&share=70&learner2=tree&depth2=2&min_leaf2=5", "/?all=1&share=70"),
        ("/compare?task=number&learner2=tree&depth2=2&min_leaf2=5", "/regression?data=wine"),
    ],
)
def test_a_slot_has_the_labs_risks(address, lab):
    ours, theirs = visit(address).facts, visit(f"{lab}&learner=tree&depth=2&min_leaf=5").facts
    for part in ("training", "validation"):
        assert ours[f"{part}_risk_B"] == theirs[f"{part}_risk"]
    assert ours["baseline_risk"] == pytest.approx(theirs["baseline_risk"])


@pytest.mark.parametrize("classify", [True, False])
@pytest.mark.parametrize("query", ["x=region&input=region&disagree=1", "all=1"])
def test_text_inputs_and_all_variables_give_a_picture(classify, query):
    here = visit(f"/compare?{query}", data=mixed_table(classify=classify))
    assert list(here.sheet.sliders) == ["A", "B", "C"]


def test_changing_one_slot_fits_only_that_learner(monkeypatch):
    fitted, enter = [], comparison.enter
    monkeypatch.setattr(comparison, "enter", lambda e: fitted.append(e.learner) or enter(e))
    visit("/compare?seed=731").set("metric1", "manhattan").set("disagree", True)
    assert fitted[3:] == [Knn("manhattan")]


def test_a_long_slider_is_thinned_but_keeps_its_ends():
    data = catalogue.generate("moons", 5000)
    experiment = Experiment(data, data.pair, ZeroOne())
    stops = comparison.stops(experiment)
    assert len(stops) <= 41 < len(experiment.stops)
    assert (stops[:5], stops[-1]) == ([1, 2, 3, 4, 5], experiment.stops[-1])


def test_the_minute_is_for_all_learners_together(monkeypatch):
    monkeypatch.setattr(comparison, "seconds", lambda *_: 25)
    assert "compare fewer learners" in Visit("/compare?seed=732").refusal
    assert visit("/compare?seed=732&count=2").sheet


@pytest.mark.parametrize("task", ["classes", "number"])
def test_a_tile_opens_the_lab_at_its_best_setting_and_risk(task, monkeypatch):
    few = {name: compare.LEARNERS[name] for name in ("knn", "discriminant", "tree")}
    monkeypatch.setattr(compare, "LEARNERS", few)
    here = visit(f"/compare?tab=gallery&task={task}&seed=3")
    risks = np.array(here.facts["risks"])

    def click(x, y, done=True):
        gesture = Gesture(1, "gallery", np.array([[x, y]]), np.full(2, 0.01), done)
        return here.shown.view.on_pointer(gesture)

    for (row, column), risk in np.ndenumerate(risks):
        elsewhere = click(column + 0.5, len(risks) - row - 0.5)
        lab = course.show(course.pages()[elsewhere.page].address(elsewhere.values)).facts
        assert lab["validation_risk"] == risk == lab["best_risk"]
    assert click(0.5, len(risks) + 0.1) == click(0.5, 0.5, done=False) == {}


def test_the_gallerys_draft_fits_only_the_first_learner():
    view = compare.every_learner(Settings({"seed": "733"}))
    assert "4 of 36 tiles" in view.draft().sentences[0][1]
    wine = view.draft.args[0][0]
    held = [cache.holds(comparison.best, each, compare.gallery.CELLS) for each in wine]
    assert held == [True] + [False] * 8
