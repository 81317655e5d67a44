import pytest

from learnlab.core.lessons import spam
from learnlab.core.losses import (
    CostMatrix,
)
from learnlab.core.neighbors import knn_path


@pytest.mark.parametrize("k", [1, 2, 6, 15, 20])
def test_the_spam_filter_is_knn_under_a_cost_matrix_and_equals_weighted_votes(k):
    found = spam.filters(k, seed=1)
    assert (found.regions == found.weighted_regions).all()
    learning, held_out = spam.mail(seed=1)
    for i in (0, 7, 12, 15, 19):
        fp, fn = spam.PRICES[i]
        loss = CostMatrix([[0, fn], [fp, 0]])
        expected = knn_path(learning.X, learning.y, held_out.X, k, loss)[-1]
        assert (found.predictions[i] == expected).all()
        assert found.totals[i, i] == pytest.approx(loss(expected, held_out.y).sum())
        decided = found.votes / k != spam.threshold(fp, fn)
        assert (expected == (found.votes / k > spam.threshold(fp, fn)))[decided].all()
