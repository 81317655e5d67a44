import re
from itertools import product

import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.lessons import polynomials
from learnlab.ui.course.text import fill
from learnlab.ui.figures.erm import erm
from tests.views import mark, visit


def erm_sheet(name, noise, n, ridge, seed):
    curve = catalogue.GENERATORS[name].distribution(noise)
    return erm(curve, polynomials.study(curve, n, ridge, seed, others=1), ridge)


@pytest.mark.parametrize("name", ["sine", "growing", "skewed"])
def test_erm_verdicts_mean_what_they_say(name):
    leads = set()
    for seed, (noise, n) in enumerate(product((0.2, 1, 2), (25, 50, 500))):
        sheets = {ridge: erm_sheet(name, noise, n, ridge, seed) for ridge in polynomials.PENALTIES}
        risks = {ridge: sheet.facts["true_risk"] for ridge, sheet in sheets.items()}
        for (ridge, sheet), degree in product(sheets.items(), range(21)):
            (lead, reasons), true = sheet.sentences[degree], risks[ridge]
            weaker = [risks[other][degree] for other in risks if other < ridge]
            leads.add(word := re.match(r"\w+", lead)[0])
            match word:
                case "The":  # penalty is too strong
                    assert min(weaker) < true[degree] / 1.1
                    assert f"would be {min(weaker):.4f}" in reasons
                case "This":  # degree is about the best
                    assert true[degree] <= 1.1 * true.min()
                case "Underfitting":  # a richer class, with a better oracle, does better
                    assert true[degree:].min() < true[degree] / 1.1
                    approximation = sheet.facts["approximation"]
                    assert approximation[degree] > approximation[true.argmin()]
                case "Overfitting" | "Still":  # a lower degree has a lower true risk
                    assert ("penalty helps" in lead) == (true[degree] < risks[0][degree] / 1.1)
                    assert true[:degree].min() < true[degree] / 1.1
                    assert sheet.facts["training_risk"][degree] < true[degree] / 1.1
                case _:
                    assert true.min() < true[degree] / 1.1
            if "Without the penalty" in reasons and risks[0][degree] < 10:
                assert f"would be {risks[0][degree]:.4f}" in reasons
    assert leads >= {"The", "This", "Underfitting", "Overfitting", "Still"}


def test_the_curve_without_the_penalty_is_the_least_squares_polynomial():
    chart = visit("/erm?n=50&ridge=0.1").panels["fit"]
    points, curve = mark(chart, "training set"), mark(chart, "without the penalty")
    expected = np.polynomial.Polynomial.fit(points.x, points.y, 6)(curve.x)
    np.testing.assert_allclose(curve.y[6], expected, atol=1e-8)


def test_a_wild_fit_has_its_risks_written_for_people():
    here = visit("/erm?n=25&degree=20&seed=2")
    said = here.sentence + fill(here.page.explanation(here.ask), here.facts)
    assert here.facts["true_risk"] > 1e9
    assert not re.search(r"\de[+-]\d|\d{5}", said)


def test_a_crushing_penalty_is_too_strong_and_a_slight_one_still_overfits():
    assert erm_sheet("sine", 1, 30, 1.0, 4).sentences[15][0] == "The penalty is too strong."
    assert "overfitting" in erm_sheet("sine", 1, 200, 0.0001, 2).sentences[18][0].lower()
