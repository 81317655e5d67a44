import re
from itertools import product

import numpy as np
import pytest
from scipy import stats

from learnlab.core import pac
from learnlab.core.pac import boxes
from learnlab.ui import course
from learnlab.ui.figures.pac.guarantee import guarantee
from learnlab.ui.figures.pac.no_free_lunch import no_free_lunch
from learnlab.ui.figures.pac.rare_point import rare_point
from tests.views import percentages, visit


@pytest.mark.parametrize(
    ("cells", "trouble"), list(product((3, None), ("none", "noise", "outside")))
)
def test_the_guarantee_is_judged_only_beyond_chance(cells, trouble):
    for seed, (epsilon, delta) in enumerate([(0.1, 0.01), (0.15, 0.05), (0.3, 0.2)]):
        found = boxes.trials(cells, trouble, epsilon, delta, seed)
        sheet = guarantee(found, epsilon, delta)
        for n, risks, sentence in zip(found.sizes, found.risks, sheet.sentences, strict=True):
            failed = (risks > found.oracle + epsilon + 1e-9).sum()
            tail = min(f(failed, pac.RUNS, delta) for f in (stats.binom.cdf, stats.binom.sf))
            if sentence[0].startswith("The share of failures is close"):
                assert tail > 0.005
            else:
                assert tail < 0.05
                assert sentence[0].startswith("Probably") == (failed < delta * pac.RUNS)
            assert percentages(sentence)[-1] == pytest.approx(100 * delta)
            assert ("No bound applies" in sentence[1]) == (not cells and trouble != "none")
            assert not found.bound or n < found.bound or sentence[0].startswith("Probably")


def test_scenes_and_questions_open_at_the_sample_size_that_they_name():
    """The slider's stops are unevenly spaced, and a link goes to the nearest one."""
    page = course.pages()["pac"]
    links = [question.settings for question in page.questions]
    links += [scene.at(stage) for scene in page.scenes for stage in range(len(scene.stages))]
    for settings in links:
        if "n" in settings:
            assert visit(page.address(settings)).facts["n"] == int(settings["n"]), settings
    needed = next(question for question in page.questions if question.id == "needed")
    assert f"from {needed.settings['n']} examples" in needed.ask


@pytest.mark.parametrize("p", [0.01, 0.02, 0.05, 0.1, 0.2])
def test_the_chance_that_never_reaches_zero_is_never_printed_as_zero(p):
    sheet = rare_point(pac.rare_point(p, np.random.default_rng(0)), p)
    for n, sentence in enumerate(sheet.sentences, start=1):
        assert 0 < percentages(sentence)[1] == pytest.approx(100 * (1 - p) ** n, abs=0.051)


@pytest.mark.parametrize("n_seen", range(1, 8))
def test_no_free_lunch_names_the_best_learners(n_seen):
    found = pac.no_free_lunch(n_seen)
    sheet = no_free_lunch(found)
    for (lead, _), errors in zip(sheet.sentences[:-1], found.errors.T, strict=False):
        named = (
            re.split(", | and ", lead[:-1].partition(": ")[2]) if "Best" in lead else found.names
        )
        assert list(named) == [found.names[i] for i in np.flatnonzero(errors == errors.min())]
        assert ("tie" in lead) == (np.ptp(errors) == 0)
    nn, opposite = found.errors[[0, 3]]
    assert (nn < opposite).sum() == (nn > opposite).sum()
    assert sheet.facts["nn_mean"][:8].max() < 0.5
