import pytest

from learnlab.core.errors import InputError
from learnlab.core.evaluation.budget import require_quick, require_room
from learnlab.core.learners.base import Job
from learnlab.core.learners.knn import Knn
from learnlab.core.losses import Expectile, Squared, ZeroOne


@pytest.mark.parametrize(
    ("job", "measured"),
    [
        ((2500, 5000, 4, 100, ZeroOne(), "euclidean"), 0.148),
        ((20_000, 2000, 50, 100, ZeroOne(), "euclidean"), 0.813),
        ((2500, 1500, 784, 100, ZeroOne(), "euclidean"), 0.570),
        ((20_000, 2000, 50, 100, ZeroOne(), "chebyshev"), 2.007),
        ((2500, 300, 784, 100, ZeroOne(), "manhattan"), 0.524),
        ((50_000, 1000, 6, 100, ZeroOne(), "euclidean"), 0.299),
        ((50_000, 2000, 2, 100, ZeroOne(), "manhattan"), 0.060),
        ((2500, 5000, 1, 100, Squared(), "euclidean"), 0.055),
        ((2500, 5000, 1, 100, Expectile(0.9), "euclidean"), 0.211),
    ],
)
def test_estimates_are_near_recorded_processor_times_and_rather_below(job, measured):
    rows, queries, width, k, loss, metric = job
    seconds = Knn(metric).seconds(Job(rows, queries, width, width, rows, 0, loss), [k])
    assert measured / 2 < seconds < 1.1 * measured


def test_a_refusal_gives_the_cost_and_the_ways_out():
    require_quick(60, ["wait"])
    with pytest.raises(InputError, match=r"about 34 minutes.*smaller, a, b, or c\."):
        require_quick(34 * 60, ["a", "b", "c"])
    require_room(25_000, 1000, ["a"])
    with pytest.raises(InputError, match=r"1,001 columns for 25,000 rows.*smaller, a\."):
        require_room(25_000, 1001, ["a"])
