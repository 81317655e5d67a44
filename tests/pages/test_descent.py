"""The lesson on gradient descent: its words, its pointer and the visitor's own tables."""

import re

import numpy as np
import pytest

from learnlab.core.data import Dataset
from learnlab.ui import course
from tests.pages.test_awkward_data import awkward_tables
from tests.sample_tables import mixed_table
from tests.views import Visit, mark, visit


@pytest.mark.parametrize("query", ["", "standardise=1", "data=engel", "data=sine&start_at=3,-2"])
def test_the_words_on_each_learning_rate_describe_its_path(query):
    here = visit(f"/descent?tab=rate&{query}")
    path, facts = mark(here.panels["contours"], "path"), here.sheet.facts
    moves = np.diff([path.x, path.y], axis=2)
    for place, word in enumerate(facts["verdict"]):
        first, second = moves[:, place, :2].T
        growth = np.linalg.norm(second) / np.linalg.norm(first)
        rose = facts["training_risk"][place] > facts["starting_risk"] * (1 + 1e-9)
        assert (word == "It diverges.") == rose == (facts["eta"][place] > facts["limit"] + 1e-15)
        if word == "It zigzags.":
            assert growth < 1
        if word == "It converges.":
            assert facts["training_risk"][place] <= 1.01 * facts["least_risk"]
    assert {"It zigzags.", "It diverges."} <= set(facts["verdict"])


@pytest.mark.parametrize(
    ("query", "lead"),
    [
        ("step=0", "The start."),
        ("step=5", "Going downhill."),
        ("eta=0.16", "Zigzagging."),
        ("eta=0.17", "Diverging."),
        ("eta=0.21&step=100", "Diverged."),
        ("standardise=1", "Converged."),
        ("standardise=1&eta=1", "Zigzagging."),
        ("method=momentum&step=3", "The risk went up."),
        ("method=momentum&eta=0.21&step=100", "Converged."),
    ],
)
def test_the_lead_of_each_step(query, lead):
    assert visit(f"/descent?{query}").sentence.startswith(lead)


@pytest.mark.parametrize("method", ["full", "momentum", "stochastic&shrink=1"])
def test_the_table_adds_up_to_the_next_weights(method):
    sheet = visit(f"/descent?method={method}").sheet
    values = sheet.panels["update"].tables[0].values
    assert values[:-1, :, -1] == pytest.approx(values[1:, :, 0])
    assert values[:, 1, 0] == pytest.approx(sheet.facts["w"])


def test_the_start_follows_the_pointer_until_the_map_changes():
    here = visit("/descent?step=0").point("contours", (0, 0), (2, -0.5))
    assert (here.facts["b"], here.facts["w"]) == (2, -0.5)
    line = mark(here.panels["line"], "model")
    assert line.y[0] == pytest.approx(2 - 0.5 * line.x)
    assert here.press("Start from zero").facts["b"] == 0
    assert "start_at" not in here.point("contours", (1, 1)).set("standardise", True).values
    assert visit("/descent?start_at=1e300,-1e300")


def test_separable_classes_have_no_minimum():
    for tab in ("steps", "rate", "methods"):
        here = visit(f"/descent?tab={tab}&data=iris&task=classes")
        assert "do not overlap" in here.sentence and here.facts["limit"] is None


def test_the_penalty_sentence_names_the_input_that_is_dropped():
    here = visit("/descent?tab=penalty&input2=blood+sugar&strength=30")
    assert "corner, so blood sugar has weight 0" in here.sentence
    assert "touches a side" in here.change({"strength": "1"}).sentence


@pytest.mark.parametrize("name", awkward_tables())
def test_awkward_values_give_a_finite_picture_or_a_message(name):
    for tab in ("steps", "rate", "penalty"):
        for task in ("target=y", "task=classes"):
            here = Visit(f"/descent?tab={tab}&{task}", data=awkward_tables()[name])
            assert here.refusal or not re.findall(r"\b(?:nan|inf)\b", repr(here.sheet.facts))


def test_text_and_dates_as_inputs():
    line = visit("/descent?input=region&xvalue=north", data=mixed_table()).panels["line"]
    assert line.x.levels == ("not north", "north")
    assert visit("/descent?input=joined&task=classes", data=mixed_table()).panels["line"].x.dates
    paths = visit("/descent?tab=penalty&input2=region", data=mixed_table()).panels["paths"]
    assert {"age", "smoker is yes", "region is north"} <= {each.name for each in paths.marks}


def test_a_large_table_is_sampled_and_says_so():
    values = np.random.default_rng(0).normal(size=(100_000, 3)).cumsum(axis=1)
    values[:10, 0] = np.nan
    data = Dataset("large", ("x", "y", "z"), values, input="x", target="z")
    for tab in ("steps", "penalty"):
        notes = visit(f"/descent?tab={tab}", data=data).notes
        assert "a random 2,000" in notes and "10 rows with a blank" in notes


def test_the_task_is_one_step_by_hand():
    for seed in range(6):
        task = course.pages()["descent"].task_for(seed)
        x1, y1, x2, y2 = task.given.values()
        answer = 1 - 0.1 * ((1 + x1 - y1) * x1 + (1 + x2 - y2) * x2)
        assert task.is_solved_by(round(answer, 2)) and not task.is_solved_by(answer + 0.05)
