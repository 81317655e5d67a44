import numpy as np
import pytest

from learnlab.core.wording import number
from learnlab.ui.course.text import fill
from tests.views import visit


@pytest.mark.parametrize(
    ("prose", "value", "written"),
    [
        ("$[[a:.4g]]$", 27_510_000.2, "$27{,}510{,}000$"),
        ("$$\n[[a:.4f]]\n$$", 76431564692.7995, "$$\n7.643 \\times 10^{10}\n$$"),
        ("$x$ [[a:.4f]] $y$", 76431564692.7995, "$x$ 7.643×10¹⁰ $y$"),
        ("[[a:g]]", -1e-7, "−1×10⁻⁷"),
        ("$1 [[a:+.6g]] x$", 0.485178, "$1 +0.485178 x$"),
        ("$1 [[a:+.6g]] x$", -2e-6, r"$1 -2 \times 10^{-6} x$"),
        ("[[a:.3f]] $[[a:%]]$", 0.25, r"0.250 $25.0\%$"),
        ("[[a:d]] $[[a:,]]$", 12345, "12345 $12{,}345$"),
    ],
)
def test_numbers_suit_the_text_or_the_formula_that_they_are_in(prose, value, written):
    assert fill(prose, {"a": value}) == written


def test_a_written_number_is_the_number_to_three_digits():
    lowered = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
    rng = np.random.default_rng(0)
    for value in rng.normal(size=300) * 10.0 ** rng.integers(-30, 30, 300):
        read = float(number(value).replace("×10", "e").translate(lowered))
        assert read == pytest.approx(value, rel=0.005, abs=0)


@pytest.mark.parametrize("address", ["/?k=5", "/regression?loss=ape", "/regression?learner=tree"])
def test_the_prose_writes_a_risk_as_the_board_does(address):
    here = visit(address)
    written = fill("[[validation_risk:risk]]", here.facts)
    assert written in here.sentence
    assert written in fill(here.page.explanation(here.ask), here.facts).replace("\\%", "%")
