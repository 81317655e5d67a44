"""The lesson on margins and kernels: dragging, its words and the visitor's own tables."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from learnlab.core.data import Dataset
from learnlab.ui import course
from tests.pages.test_awkward_data import awkward_tables
from tests.sample_tables import mixed_table
from tests.views import Visit, frame, mark, visit


@pytest.mark.parametrize("seed", range(3))
def test_only_a_support_vector_moves_the_boundary(seed):
    here = visit(f"/svm?C=100&seed={seed}")
    rings, step = mark(here.panels["plane"], "support vector"), here.shown.step
    points, is_support = np.column_stack([rings.x, rings.y]), rings.show[step]
    line = mark(here.panels["plane"], "boundary").x[step]

    outermost = points[np.abs(points @ [1.1, 0.7]).argmax()]
    here.point("plane", outermost, 1.3 * outermost)
    assert here.sentence.startswith("The boundary did not move.")
    assert mark(here.panels["plane"], "boundary").x[step] == pytest.approx(line, abs=0.01)

    here.point("plane", points[is_support][0], 0.5 * points[is_support][0])
    assert here.sentence.startswith("The boundary moved.")
    assert mark(here.panels["plane"], "boundary").x[step] != pytest.approx(line, abs=0.01)
    assert here.press("Put the points back").sentence.startswith("A hard margin.")


def test_the_drawn_margin_has_its_width_and_each_violation_ends_on_its_edge():
    here = visit("/svm?C=0.1")
    chart, step = here.panels["plane"], here.shown.step
    band, red = (mark(chart, name) for name in ("margin", "violation"))
    corners = np.column_stack([band.x[step], band.y[step]])
    across = corners[3] - corners[0]
    assert np.linalg.norm(across) == pytest.approx(here.facts["width"])
    ends = np.column_stack([red.x[step], red.y[step]])[1::3]
    shares = (ends[~np.isnan(ends[:, 0])] - corners[0]) @ across / (across @ across)
    assert len(shares) == here.facts["violations"] > 0
    assert np.minimum(np.abs(shares), np.abs(shares - 1)).max() < 1e-9


def test_the_words_follow_the_new_example_and_no_line_beats_the_0_1_line():
    sheet = visit("/svm?tab=losses").sheet
    facts, leads = sheet.facts, [lead for lead, _ in sheet.sentences]
    assert (leads[0], leads[-1]) == ("Outside the margin.", "On the wrong side.")
    ignored = np.array(leads) == "Outside the margin."
    assert facts["hinge_shift"][ignored].max() < 1e-3 < facts["hinge_shift"][~ignored].min()
    for name in ("hinge", "logistic", "perceptron"):
        assert (facts["zero_one_mistakes"] <= facts[f"{name}_mistakes"]).all()


def test_the_lifted_map_puts_each_ring_in_its_own_region():
    here = visit("/svm?tab=lift")
    chart = here.panels["map"]
    regions, (across, up) = frame(chart.raster, 0), chart.raster.ranges
    for code, name in enumerate("AB"):
        rows, columns = (
            ((values - low) / (high - low) * len(regions)).astype(int)
            for values, (low, high) in ((mark(chart, name).y, up), (mark(chart, name).x, across))
        )
        assert (regions[rows, columns] == code).all()
    assert here.sentence.startswith("Separable after the lift.")
    assert visit("/svm?tab=lift&data=iris").sentence.startswith("Separable even without")


def test_the_kernel_is_one_half_on_the_ring_and_the_support_vectors_are_scikit_learns():
    here = visit("/svm?tab=kernel&gamma=2")
    chart, step = here.panels["map"], here.shown.step
    training = here.shown.view.compute.args[0].parts[0]
    ring, centre = (each for each in chart.marks if "reach" in (each.name, *each.layers))
    away = np.column_stack([ring.x[step] - centre.x, ring.y[step] - centre.y])
    assert np.exp(-2 * ((away / training.X.std(axis=0)) ** 2).sum(axis=1)) == pytest.approx(0.5)
    theirs = SVC(gamma=2).fit(training.X / training.X.std(axis=0), training.y)
    assert set(np.flatnonzero(mark(chart, "support vector").show[step])) == set(theirs.support_)
    assert "support vectors" in here.point("map", (0, 0)).shown.overlay.cards["probe"].notes[step]


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("name", awkward_tables())
def test_awkward_values_give_a_finite_picture_or_a_message(name):
    for tab in course.pages()["svm"].tabs:
        here = Visit(f"/svm?tab={tab}", data=awkward_tables()[name])
        assert here.refusal or not re.findall(r"\b(?:nan|inf)\b", repr(here.sheet.facts))


def test_text_inputs_keep_their_names():
    chart = visit("/svm?x=region&xvalue=north&y=age", data=mixed_table()).panels["plane"]
    assert list(chart.x.ticks.values()) == ["not north", "north"]
    assert visit("/svm?tab=kernel&x=region&y=age", data=mixed_table()).panels["map"].x.levels


def test_a_large_table_is_sampled_and_says_so():
    values = np.random.default_rng(0).normal(size=(100_000, 2))
    data = Dataset("large", ("x", "y"), values, "c", ("a", "b"), (values[:, 0] > 0).astype(int))
    assert "a random 300 of the 100,000" in visit("/svm", data=data).notes
    values = np.where(data.codes[:, None] == 1, np.nan, values)
    assert "Only one class" in Visit("/svm", data=replace(data, values=values)).refusal


def test_the_task_has_the_closed_form_of_its_hint():
    for seed in range(6):
        task = course.pages()["svm"].task_for(seed)
        d = np.subtract(eval(task.given["second"]), eval(task.given["first"]))
        answer = round(2 * d[0] / (d @ d), 2)
        assert task.is_solved_by(answer) and not task.is_solved_by(answer / 2)
