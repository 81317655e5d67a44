"""The sentences of the Risk, ERM, PAC and VC lessons, at every step, against what their words mean."""

import re
from itertools import product

import numpy as np
import pytest
from scipy import stats

from learnlab.core import catalogue, pac
from learnlab.core.evaluation import truth
from learnlab.core.lessons import consistency as growth
from learnlab.core.lessons import polynomials
from learnlab.core.losses import ZeroOne
from learnlab.core.pac import boxes
from learnlab.core.shattering import VC_DIMENSIONS
from learnlab.core.shattering import growth as capacity
from learnlab.core.shattering.gallery import arrangement, gallery
from learnlab.ui.course.text import fill
from learnlab.ui.figures.erm import erm
from learnlab.ui.figures.pac.guarantee import guarantee
from learnlab.ui.figures.pac.no_free_lunch import no_free_lunch
from learnlab.ui.figures.pac.rare_point import rare_point
from learnlab.ui.figures.risk import consistency as growth_figures
from learnlab.ui.figures.risk.large_numbers import large_numbers
from learnlab.ui.figures.vc import growth as capacity_figures
from learnlab.ui.figures.vc.shattering import shatter


def percentages(sentence):
    """The percentages in a sentence, which must all be rounded alike."""
    found = re.findall(r"([\d.]+)%", " ".join(sentence))
    assert len({len(number.partition(".")[2]) for number in found}) == 1, sentence
    return [float(number) for number in found]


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
                case "About":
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
            if "Without the penalty" in reasons and risks[0][degree] < 1000:
                assert f"would be {risks[0][degree]:.4f}" in reasons
    assert leads >= {"The", "About", "Underfitting", "Overfitting", "Still"}


def test_a_crushing_penalty_is_too_strong_and_a_slight_one_still_overfits():
    assert erm_sheet("sine", 1, 30, 1.0, 4).sentences[15][0] == "The penalty is too strong."
    assert "overfitting" in erm_sheet("sine", 1, 200, 0.0001, 2).sentences[18][0].lower()


@pytest.mark.parametrize("name", ["gaussians", "moons", "rings", "xor"])
@pytest.mark.parametrize(("noise", "seed"), [(0.2, 1), (2, 2)])
def test_one_algorithm_is_called_better_only_beyond_chance(name, noise, seed):
    mixture = catalogue.mixture(name, noise)
    found = growth.grow(mixture, growth.lda_and_knn, (10, 50, 200), 5, 24, seed)
    study = found, np.empty((0, 2, 2)), truth.bayes_risk(mixture, ZeroOne())
    sheet = growth_figures.duel(["One", "Two"], [study, study])
    for sentence, (lda, knn) in zip(sheet.sentences, found.risks.transpose(1, 2, 0), strict=True):
        differ = (lda != knn).any() and stats.ttest_rel(lda, knn).pvalue < 0.05
        better = "LDA is better" if lda.mean() < knn.mean() else "K-nn is better"
        assert f"One: {better if differ else 'too close to call'}" in sentence[1]
        *means, bayes = percentages(sentence)[:3]
        assert means == pytest.approx([100 * lda.mean(), 100 * knn.mean()], abs=0.051)
        assert min(means) >= bayes


@pytest.mark.parametrize("name", ["gaussians", "moons", "rings", "xor"])
def test_consistency_states_its_means_and_none_beats_the_bayes_risk(name):
    mixture = catalogue.mixture(name, 1.3)
    found = growth.grow(mixture, growth.four_rules, (10, 100, 1000), 2, 24, 0)
    bayes, limit = truth.bayes_risk(mixture, ZeroOne()), truth.one_nn_limit(mixture)
    sheet = growth_figures.consistency(found, np.empty((0, 2, 2)), bayes, limit, 2 * bayes)
    for sentence, means in zip(sheet.sentences, found.risks.mean(axis=0), strict=True):
        one, _, *others, least = percentages(sentence)
        assert [one, *others] == pytest.approx(100 * means, abs=0.051)
        assert min(one, *others) >= least


def test_drafts_say_that_they_are_drafts():
    mixture, boundary = catalogue.mixture("moons", 1), np.empty((0, 2, 2))
    rules = growth.grow(mixture, growth.four_rules, (10, 200), 1, 16, 0)
    study = growth.grow(mixture, growth.lda_and_knn, (10, 200), 1, 16, 0), boundary, 0.1
    duel = growth_figures.duel(["One", "Two"], [study, study])
    for sheet in (duel, growth_figures.consistency(rules, boundary, 0.1, 0.15, 0.18)):
        assert all("draft" in lead for lead, _ in sheet.sentences)
    assert "draft" in fill("[[source]]", duel.facts)


@pytest.mark.parametrize("shifted", [False, True])
def test_large_numbers_states_the_range_that_is_drawn(shifted):
    found = growth.large_numbers(catalogue.mixture("xor", 2), 0.8 * shifted, 1, n=300)
    sentences = large_numbers(found, shifted).sentences
    for sentence, estimates, own in zip(sentences, found.running.T, found.own, strict=True):
        spread = [estimates.min(), estimates.max()]
        stated = [found.risk, found.new_risk, *spread] if shifted else [found.risk, *spread, own]
        assert percentages(sentence) == pytest.approx(100 * np.array(stated), abs=0.051)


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
            if sentence[0].startswith("Too close"):
                assert tail > 0.005
            else:
                assert tail < 0.05
                assert sentence[0].startswith("Probably") == (failed < delta * pac.RUNS)
            assert percentages(sentence)[-1] == pytest.approx(100 * delta)
            assert ("No bound applies" in sentence[1]) == (not cells and trouble != "none")
            assert not found.bound or n < found.bound or sentence[0].startswith("Probably")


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


@pytest.mark.parametrize(("family", "d"), VC_DIMENSIONS.items())
def test_no_set_on_the_board_beats_the_growth_function(family, d):
    most = capacity.growth(family, 12)
    sheet = capacity_figures.growth(family, most, 3, np.zeros(12), 400)
    for n, sentence in enumerate(sheet.sentences, start=1):
        assert (most[n - 1] == 2**n) == (n <= d)
        assert sentence[0].startswith("At least") == (family == "rectangles" and n > 9)
        assert len(percentages(sentence)) == 2
    for shape, n in product(("circle", "nested", "line", "grid"), range(1, 7)):
        X = arrangement(shape, n)
        board = shatter(X, family, gallery(X, family))
        count, claim = board.facts["count"], board.panels["claim"].notes[0]
        assert count <= most[n - 1]
        assert ("This set is shattered" in claim) == (count == 2**n)
        assert ("neither is any other" in claim) == (most[n - 1] < 2**n)


@pytest.mark.parametrize("d", range(2, 13, 2))
def test_the_theorem_compares_with_another_dimension(d):
    epsilons = np.array([0.1, 0.05])
    measured = boxes.measured_sample_sizes(epsilons, 0.05, np.random.default_rng(0))
    for i, (_, said) in enumerate(
        capacity_figures.fundamental(epsilons, 0.05, measured, d).sentences
    ):
        other, needed = map(int, re.search(r"d = (\d+) it took about (\d+)", said).groups())
        assert other != d
        assert needed == measured[other // 2 - 1, i]
