import re
from fractions import Fraction

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.lessons import elicitation, spam
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Quantile, Squared
from learnlab.ui.course.text import fill
from learnlab.ui.figures.losses.constants import best_constant
from tests.oracles import clearly_lower
from tests.sample_tables import mixed_table
from tests.stores import store_with
from tests.views import Visit, mark, visit

AWKWARD = Dataset(
    "t.csv",
    ("x", "flat", "y"),
    np.column_stack([np.arange(9.0), np.ones(9), np.arange(9.0) % 4]),
    input="x",
    target="y",
)
LOSSES = {
    "squared": Squared(),
    "absolute": Absolute(),
    "ape": AbsolutePercentage(),
    "quantile": Quantile(0.9),
    "expectile&tau=0.2": Expectile(0.2),
}
CLASSES, NUMBERS = mixed_table(), mixed_table(classify=False)


@pytest.mark.parametrize("k", [15, 20])
def test_the_stated_threshold_is_the_one_that_decides(k):
    found = spam.filters(k, seed=0)
    sentences = visit(f"/losses?tab=costs&k={k}").sheet.sentences
    for (lead, _), (fp, fn), blocked in zip(sentences, spam.PRICES, found.predictions, strict=True):
        stated = Fraction(re.search(r"over (\d+/\d+)", lead)[1])
        assert stated * Fraction(fn) == (1 - stated) * Fraction(fp)
        excess = found.votes * stated.denominator - k * stated.numerator
        np.testing.assert_array_equal(blocked[excess != 0], excess[excess != 0] > 0)


def test_the_slider_reaches_the_best_constant():
    best = visit("/losses?loss=ape").facts["best"]
    here = visit(f"/losses?loss=ape&p={best}")
    assert here.sentence.startswith("No constant does better")
    assert best < here.facts["median"] - 1


def test_a_drag_along_the_risk_curve_moves_the_prediction_and_no_value():
    here = visit("/losses?scene=mean")
    assert here.panels["risk"].pointer
    on_a_value = mark(here.panels["sample"], "sample").x.max(), 0
    assert here.point("risk", on_a_value, (7, 30)).facts["p"] == 7
    assert "moved" not in here.values


@pytest.mark.parametrize("loss", LOSSES)
def test_the_predictions_dot_never_leaves_the_risk_chart(loss):
    sheet = visit(f"/losses?sample=symmetric&loss={loss}").sheet
    chart = sheet.panels["risk"]
    dot, arrow = (each for each in chart.marks if each.kind == "points" and "cursor" in each.layers)
    assert arrow.show.any() and (dot.show != arrow.show).all()
    assert (np.where(dot.show, dot.y, arrow.y) < chart.y.range[1]).all()
    assert (dot.y[:, 0] == sheet.facts["risk"]).all()


def test_the_explanation_writes_the_risk_as_the_board_does():
    here = visit("/losses?loss=ape")
    on_the_board = re.search(r"risk of ([\d.]+%)", here.sentence)[1]
    assert on_the_board in fill(here.page.explanation(here.ask), here.facts)


def test_large_losses_are_counted_in_whole_phrases():
    sheet = visit("/losses?tab=tails").sheet
    for (_, said), *marked in zip(
        sheet.sentences, sheet.facts["rough_marked"], sheet.facts["smooth_marked"], strict=True
    ):
        words = {0: "no example", 100: "every example"}
        expected = [words.get(len(each), f"{len(each)} of the 100 examples") for each in marked]
        assert re.findall(r" on ([^.]+)\.", said) == expected
    assert "every example" in sheet.sentences[0][1]
    assert "no example" in sheet.sentences[-1][1]


def test_an_outlier_moves_the_mean_but_not_the_median():
    before, after = (
        visit(f"/losses?sample=symmetric{moved}").facts for moved in ("", "&moved=0,20")
    )
    assert after["mean"] > before["mean"] + 0.4
    assert after["median"] == before["median"]
    assert after["mixed_variance"] == pytest.approx(2 * after["variance"])


def test_zero_targets_and_constant_inputs_get_a_message():
    def opened(query):
        return Visit(f"/losses?data=upload&{query}", store_with(AWKWARD))

    assert "APE is left out" in opened("tab=lines").notes
    for query, cause in [
        ("tab=lines&line=ape", "zero"),
        ("tab=lines&input=flat", "constant"),
        ("sample=column&column=y&loss=ape", "zero"),
    ]:
        assert cause in opened(query).refusal


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_too_low_means_that_a_higher_constant_has_less_risk(loss):
    for seed, shape in enumerate(elicitation.SAMPLES):
        y, span = elicitation.draw_sample(shape, np.random.default_rng(seed), 20), (0, 20)
        sheet = best_constant(y, "y", loss, span, elicitation.constants(y, loss, span))
        for p, (lead, reason) in zip(sheet.slider.values, sheet.sentences, strict=True):
            lower, here, higher = (loss(p + step, y).mean() for step in (-1e-4, 0, 1e-4))
            falls = {"Too low.": higher < here - 1e-12, "Too high.": lower < here - 1e-12}
            assert falls.get(lead, not any(falls.values())), (p, lead)
            assert not re.search(r"risk of (\S+)\. It falls to \1 ", reason)


def test_constants_far_from_zero_have_different_labels():
    data = Dataset("t", ("year",), np.linspace(2020, 2021, 9)[:, None])
    labels = visit("/losses?sample=column", data=data).sheet.slider.labels
    assert len(set(labels)) == len(labels)


def test_the_variance_example_works_on_equal_values():
    facts = visit("/losses?sample=column", data=Dataset("t", ("y",), np.full((7, 1), 0.1))).facts
    assert facts["mixed_variance"] > facts["variance"] == 0


def test_the_quantile_line_has_tau_between_the_shares_below_and_on_it():
    rng = np.random.default_rng(0)
    x, y = rng.integers(1, 5, (2, 40)).astype(float)  # with many ties
    data = Dataset("t", ("x", "y"), np.column_stack([x, y]))
    facts = visit("/losses?tab=lines&target=y", data=data).sheet.facts
    for tau, a, b, below in zip(
        *map(facts.get, ("tau", "intercept", "slope", "below")), strict=True
    ):
        assert below == np.mean(y < a + b * x - 1e-9) <= tau <= np.mean(y <= a + b * x + 1e-9)


def test_every_line_through_all_the_points_wins_with_no_risk():
    x = np.arange(1, 12) / 10
    data = Dataset("t", ("x", "y"), np.column_stack([x, 0.3 * x + 0.7]))
    scores = visit("/losses?tab=lines&target=y", data=data).panels["scores"].tables[0]
    assert not scores.values.any()
    assert scores.tint[..., :-1].all()


def test_two_risks_are_nearly_the_same_only_if_they_are():
    leads = set()
    for name in ("sine", "growing", "skewed"):
        for seed, (query, loss) in enumerate([*LOSSES.items()] * 2):
            data = catalogue.generate(name, 100, 1.0, seed)
            sheet = visit(f"/losses?tab=tails&loss={query}&seed={seed}", data=data).sheet
            rough, smooth = elicitation.rivals(
                Experiment(data, ("x",), loss, "y", seed=seed)
            ).losses
            leads.add(lead := sheet.facts["comparison"].removeprefix(str(sheet.facts["smooth_k"])))
            low, high = sorted([rough.mean(), smooth.mean()])
            if clearly_lower(smooth, rough):
                assert lead.startswith("-nn has the lower")
            elif clearly_lower(rough, smooth):
                assert lead.startswith("1-nn has the lower")
            else:
                assert ("nearly the same" if low >= 0.9 * high else "chance could") in lead
    assert len(leads) >= 3


def test_a_line_on_a_text_value_joins_the_two_means():
    facts = visit(
        "/losses?tab=lines&input=region&xvalue=north&line=squared", data=NUMBERS
    ).sheet.facts
    north, cost = NUMBERS.values[:, 2] == 1, NUMBERS.values[:, 4]
    assert facts["slope"][0] == pytest.approx(cost[north].mean() - cost[~north].mean())
    assert facts["input"].startswith("1 where region is “north”")


def test_dragging_moves_a_value_and_a_click_elsewhere_sets_the_prediction():
    here = visit("/losses?sample=symmetric")
    before = mark(here.panels["sample"], "sample").x
    row = before.argmax()
    here.point("sample", (before[row], 0), (19, 0))
    assert here.values["moved"] == f"{row},19"
    here.point("sample", (19, 0), (17, 0))  # grabbed where it is now
    assert here.values["moved"] == f"{row},17"
    assert here.facts["mean"] == pytest.approx((before.sum() - before[row] + 17) / len(before))
    here.point("sample", (14, 0))
    assert (here.values["p"], here.values["moved"]) == ("14", f"{row},17")
    here.press("Put the points back")
    assert (mark(here.panels["sample"], "sample").x == before).all()
    assert here.button("Put the points back") is None
