import numpy as np
import pytest

from learnlab.core import catalogue
from learnlab.core.evaluation import truth
from learnlab.core.lessons import consistency
from learnlab.ui import course
from learnlab.ui.figures.risk import consistency as consistency_figures
from learnlab.ui.figures.risk.large_numbers import large_numbers
from learnlab.ui.settings import Settings
from tests.oracles import clearly_lower
from tests.views import percentages, visit


@pytest.mark.parametrize("data", ["xor&size=2000", "moons"])
def test_true_and_bayes_risk_are_rounded_alike(data):
    sheet = visit(f"/risk?tab=bayes&data={data}").sheet
    for sentence, true in zip(sheet.sentences, sheet.facts["true_risk"], strict=True):
        stated, bayes, _ = percentages(sentence)
        assert bayes <= stated == pytest.approx(100 * true, abs=0.51)


@pytest.mark.parametrize("name", ["gaussians", "moons", "rings", "xor"])
@pytest.mark.parametrize(("noise", "seed"), [(0.2, 1), (2, 2)])
def test_one_algorithm_is_called_better_only_beyond_chance(name, noise, seed):
    mixture = catalogue.mixture(name, noise)
    found = consistency.grow(mixture, consistency.LDA_AND_KNN, (10, 50, 200), 8, 24, seed)
    sheet = consistency_figures.duel(["One", "Two"], [found, found])
    for sentence, (lda, knn) in zip(sheet.sentences, found.risks.transpose(1, 2, 0), strict=True):
        differ = clearly_lower(lda, knn) or clearly_lower(knn, lda)
        better = "LDA is better" if lda.mean() < knn.mean() else "K-nn is better"
        assert f"One: {better if differ else 'too close to call'}" in sentence[1]
        means = percentages(sentence)[:2]
        assert means == pytest.approx([100 * lda.mean(), 100 * knn.mean()], abs=0.051)
        assert min(means) >= round(100 * found.bayes, 1)


@pytest.mark.parametrize("name", ["gaussians", "moons", "rings", "xor"])
def test_consistency_states_its_means_and_none_beats_the_bayes_risk(name):
    mixture = catalogue.mixture(name, 1.3)
    found = consistency.grow(mixture, consistency.FOUR_RULES, (10, 100, 1000), 2, 24, 0)
    sheet = consistency_figures.consistency(found, truth.one_nn_limit(mixture))
    for sentence, means in zip(sheet.sentences, found.risks.mean(axis=0), strict=True):
        least, *stated = percentages(sentence)
        assert stated == pytest.approx(100 * means, abs=0.051)
        assert min(stated) >= least


def test_drafts_say_that_they_are_drafts():
    views = course.pages()["risk"].views
    rules, duel = (views[tab](Settings({})).draft() for tab in ("consistency", "lda"))
    assert all("draft" in lead for lead, _ in (*rules.sentences, *duel.sentences))


@pytest.mark.parametrize("shifted", [False, True])
def test_large_numbers_states_the_range_that_is_drawn(shifted):
    found = consistency.large_numbers(catalogue.mixture("xor", 2), 0.8 * shifted, 1, n=300)
    sentences = large_numbers(found, shifted).sentences
    for sentence, estimates in zip(sentences, found.running.T, strict=True):
        spread = [estimates.min(), estimates.max()]
        stated = [found.risk, found.new_risk, *spread] if shifted else [found.risk, *spread]
        assert percentages(sentence) == pytest.approx(100 * np.array(stated), abs=0.051)
