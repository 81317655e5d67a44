"""What the lessons that take a data set say, against a separate statement of what each word means."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from learnlab.core import catalogue, selection
from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners.candidates import fit
from learnlab.core.lessons import elicitation, unlabelled
from learnlab.core.losses import Absolute, AbsolutePercentage, Expectile, Quantile, Squared, ZeroOne
from learnlab.core.selection import Plan
from learnlab.ui.figures.losses.constants import best_constant
from tests import data_lessons as lessons
from tests import oracles

LOSSES = [Squared(), Absolute(), AbsolutePercentage(), Quantile(0.9), Expectile(0.2)]


def clearly_lower(losses, others):
    """They differ on at least six rows, and SciPy's paired t-test rules out chance at 5%."""
    if np.count_nonzero(losses != others) < 6 or losses.mean() >= others.mean():
        return False
    return bool(stats.ttest_rel(losses, others).pvalue < 0.05)


@pytest.mark.parametrize("loss", LOSSES, ids=lambda loss: loss.name)
def test_too_low_means_that_a_higher_constant_has_less_risk(loss):
    for seed, shape in enumerate(elicitation.SAMPLES):
        y, span = elicitation.draw_sample(shape, np.random.default_rng(seed), 20), (0, 20)
        sheet = best_constant(y, "y", loss, span, elicitation.constants(y, loss, span))
        for p, (lead, reason) in zip(sheet.slider.values, sheet.sentences, strict=True):
            lower, here, higher = (loss(p + step, y).mean() for step in (-1e-4, 0, 1e-4))
            falls = {"Too low.": higher < here - 1e-12, "Too high.": lower < here - 1e-12}
            assert falls.get(lead, not any(falls.values())), (p, lead)
            assert not re.search(r"has risk (\S+)\. It falls to \1 ", reason)


def test_constants_far_from_zero_have_different_labels():
    data = Dataset("t", ("year",), np.linspace(2020, 2021, 9)[:, None])
    labels = lessons.constant(data, "year", Squared()).slider.labels
    assert len(set(labels)) == len(labels)


def test_the_variance_example_works_on_equal_values():
    facts = lessons.constant(Dataset("t", ("y",), np.full((7, 1), 0.1)), "y", Squared()).facts
    assert facts["mixed_variance"] > facts["variance"] == 0


def test_the_quantile_line_has_tau_between_the_shares_below_and_on_it():
    rng = np.random.default_rng(0)
    x, y = rng.integers(1, 5, (2, 40)).astype(float)  # with many ties
    facts = lessons.best_lines(Dataset("t", ("x", "y"), np.column_stack([x, y])), "x", "y").facts
    for tau, a, b, below in zip(
        *map(facts.get, ("tau", "intercept", "slope", "below")), strict=True
    ):
        assert below == np.mean(y < a + b * x - 1e-9) <= tau <= np.mean(y <= a + b * x + 1e-9)


def test_every_line_through_all_the_points_wins_with_no_risk():
    x = np.arange(1, 12) / 10
    data = Dataset("t", ("x", "y"), np.column_stack([x, 0.3 * x + 0.7]))
    scores = lessons.best_lines(data, "x", "y").panels["scores"].tables[0]
    assert not scores.values.any()
    assert scores.tint[..., :-1].all()


def test_two_risks_are_nearly_the_same_only_if_they_are():
    leads = set()
    for name in ("sine", "growing", "skewed"):
        for seed, loss in enumerate(LOSSES * 2):
            data = catalogue.generate(name, 100, 1.0, seed)
            sheet = lessons.rivals(data, "x", "y", loss, seed)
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


def test_separable_means_that_a_line_exists_also_after_standardising():
    rng, answers = np.random.default_rng(0), set()
    for trial in range(30):
        X, codes = rng.integers(9, size=(4, 2)), np.array([0, 0, 1, 1])
        if trial % 2:  # a point of class B lies exactly between the two of class A
            X[1] = X[2] + 2 * (X[2] - X[0])
        data = Dataset("t", ("x", "y"), X / 10, "class", ("A", "B"), codes)
        sheet, separable = lessons.updates(data, data.columns), oracles.separable(X, 2 * codes - 1)
        answers.add(separable)
        for (lead, _), errors in zip(sheet.sentences, sheet.facts["errors"], strict=True):
            assert lead.startswith("Not separable") != separable
            assert (lead == "Done.") == (errors == 0)
    assert answers == {True, False}


def test_a_margin_lost_in_rounding_gets_no_number():
    X = 1e20 * np.array([[1.0, 1], [2, 2], [3, 3]])
    data = Dataset("t", ("x", "y"), X, "class", ("A", "B"), np.array([0, 1, 1]))
    assert "too small to measure" in lessons.updates(data, data.columns, False).facts["novikoff"]


@pytest.mark.parametrize("folds", [1, 5])
def test_the_choice_names_its_ties_the_baseline_and_ignored_classes(folds):
    seen = set()
    for seed in range(6):
        data = catalogue.generate("moons", 160, 1.0, seed)
        if seed % 2:  # a rare class that the inputs say nothing about
            data = replace(data, codes=(np.arange(160) % 9 == 0).astype(int))
        plan = Plan(data, data.pair, ZeroOne(), None, ("knn",), folds, seed)
        rows, guesses, constants = plan.parts[0], [], []
        for training, fold in plan.splits:
            guesses.append(fit(plan.candidates, rows.take(training), plan.loss)(rows.X[fold]))
            constants += [np.bincount(rows.y[training]).argmax()] * len(fold)
        guesses, winner = np.hstack(guesses), selection.choose(plan).winner
        truth = rows.y[-len(constants) :]
        wrong, said = 1.0 * (guesses != truth), lessons.five_steps(plan).sentences[2][1]
        ties = sum(not clearly_lower(wrong[winner], other) for other in wrong) - 1
        assert (f"does not clearly beat {ties} of" if ties else "beats each") in said
        beats = clearly_lower(wrong[winner], 1.0 * (truth != constants))
        assert ("does not clearly beat the baseline" in said) != beats
        assert ("never predicts B" in said) == (truth.any() and not guesses[winner].any())
        seen.add((beats, "never predicts" in said))
    assert seen >= {(True, False), (False, True)}


def test_spreading_is_judged_on_the_run_that_is_shown():
    leads = set()
    for seed, name in enumerate(["moons", "rings", "xor", "gaussians", "moons"]):
        data = catalogue.generate(name, 150, 0.3 if seed < 3 else 1.5, seed)
        sample, grid = unlabelled.examples(data, data.pair, 2)
        found, X = (
            unlabelled.few_labels(sample, grid, 1, seed),
            StandardScaler().fit_transform(sample.X),
        )
        sentences = lessons.spreading(data, data.pair, seed).sentences
        for n, wrong, (lead, reason) in zip(found.counts, found.wrong, sentences, strict=True):
            known, hidden = np.split(found.order, [n])
            guesses = KNeighborsClassifier(1).fit(X[known], sample.y[known]).predict(X[hidden])
            alone, spread = 1.0 * (guesses != sample.y[hidden]), 1.0 * wrong[1]
            assert f"1-nn gets {alone.sum():.0f} of" in reason
            assert ("spreading does better" in lead) == clearly_lower(spread, alone)
            assert ("1-nn does better" in lead) == clearly_lower(alone, spread)
            leads.add(lead)
    assert len(leads) >= 2


def test_k_means_is_settled_when_no_point_moves_and_its_match_is_the_best_pairing():
    for seed, name in enumerate(["moons", "rings", "xor"] * 2):
        data = catalogue.generate(name, 80, 1.0, seed)
        sample, grid = unlabelled.examples(data, data.pair, 2)
        members = unlabelled.k_means(sample, 2, grid, np.random.default_rng(seed)).members
        *rounds, reveal = lessons.clusters(data, data.pair, 2, seed).sentences[1:]
        for (lead, reason), before, after in zip(rounds, members, members[1:], strict=False):
            assert (lead == "Settled.") == (before == after).all()
            assert f"and {(before != after).sum()} point" in reason
        same = np.trace(confusion_matrix(sample.y, members[-1]))
        assert f"at most {max(same, 80 - same)} of the 80" in reveal[1]
