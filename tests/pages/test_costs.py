import re
from fractions import Fraction

import numpy as np
import pytest

from learnlab.core.lessons import spam as costs
from tests.apps import open_page, sheet


@pytest.mark.parametrize("k", [15, 20])
def test_the_stated_threshold_is_the_one_that_decides(k):
    found = costs.filters(k, seed=0)
    sentences = sheet(open_page(f"/losses?tab=costs&k={k}"))["sentences"]
    for (lead, _), (fp, fn), blocked in zip(
        sentences, costs.PRICES, found.predictions, strict=True
    ):
        stated = Fraction(re.search(r"over (\d+/\d+)", lead)[1])
        assert stated * Fraction(fn) == (1 - stated) * Fraction(fp)
        excess = found.votes * stated.denominator - k * stated.numerator
        np.testing.assert_array_equal(blocked[excess != 0], excess[excess != 0] > 0)
