import numpy as np
import pytest

from learnlab.core.data import Dataset
from tests.apps import cue, facts, mark, notes, open_page, sentence, sheet

AWKWARD = Dataset(
    "t.csv",
    ("x", "flat", "y"),
    np.column_stack([np.arange(9.0), np.ones(9), np.arange(9.0) % 4]),
    input="x",
    target="y",
)


def test_the_slider_reaches_the_best_constant():
    best = facts(open_page("/losses?loss=ape"))["best"]
    app = open_page(f"/losses?loss=ape&p={best}")
    assert sentence(app).startswith("No constant does better")
    assert best < facts(app)["median"] - 1


def test_an_outlier_moves_the_mean_but_not_the_median():
    before, after = (
        facts(open_page(f"/losses?sample=symmetric{moved}")) for moved in ("", "&moved=0,20")
    )
    assert after["mean"] > before["mean"] + 0.4
    assert after["median"] == before["median"]
    assert after["mixed_variance"] == pytest.approx(2 * after["variance"])


def test_zero_targets_and_constant_inputs_get_a_message():
    def opened(query):
        return open_page(f"/losses?data=upload&{query}", {"uploaded": AWKWARD})

    assert "APE is left out" in notes(opened("tab=lines"))
    for query, cause in [
        ("tab=lines&line=ape", "zero"),
        ("tab=lines&input=flat", "constant"),
        ("sample=column&column=y&loss=ape", "zero"),
    ]:
        assert cause in opened(query).warning[0].value


def test_the_drawn_line_is_the_perceptrons_and_the_bound_shows_only_where_it_holds():
    app = open_page("/perceptron?step=5")
    plane, step = sheet(app)["panels"]["plane"], cue(app)["step"]
    region = mark(plane, "predicts +1")
    (x0, x1, *_), (y0, y1, *_) = region["x"][step], region["y"][step]
    wrong = 0
    for name, side in (("A (−1)", -1), ("B (+1)", 1)):
        points = mark(plane, name)
        wrong += (
            side * ((x1 - x0) * (points["y"] - y0) - (y1 - y0) * (points["x"] - x0)) > 0
        ).sum()
    assert wrong == facts(app)["errors"] == mark(plane, "wrong")["show"][step].sum()
    assert "Novikoff allows" in sentence(app)
    for query in ("mode=batch", "start=random"):
        assert "Novikoff allows" not in sentence(open_page(f"/perceptron?{query}"))


def test_the_perceptron_says_why_it_stopped():
    assert "never finish" in sentence(open_page("/perceptron?data=xor"))
    assert "not finished yet" in sentence(
        open_page(
            "/perceptron?data=penguins&positive=Gentoo&y=body mass&x=bill depth&standardise=0"
        )
    )
