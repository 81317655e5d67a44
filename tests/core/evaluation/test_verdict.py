import tracemalloc
import warnings
from collections import Counter
from typing import get_args

import numpy as np
import pytest
from scipy import stats

from learnlab.core import catalogue
from learnlab.core.data import Dataset
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.evaluation.verdict import Word, judge
from learnlab.core.losses import (
    Absolute,
    ClassLoss,
    CostMatrix,
    Expectile,
    Quantile,
    Squared,
    ZeroOne,
)
from learnlab.ui.figures.labs import shared
from learnlab.ui.sheet.marks import risk_text


def p_values(losses, reference):
    with warnings.catch_warnings(action="ignore"):
        p = stats.ttest_rel(losses, np.broadcast_to(reference, losses.shape), axis=1).pvalue
    return np.where((~np.isclose(losses, reference, 1e-10, 0)).sum(axis=1) > 5, p, 1)


def experiments():
    for seed in range(5):
        share = (0.5, 0.5, 0.2, 0.9, 0.7)[seed]
        made = [catalogue.generate(name, size, 1.5, seed) for name, size in SYNTHETIC]
        for data in [*map(catalogue.load, catalogue.REAL), *made]:
            if n := len(data.classes):
                costs = CostMatrix((1 - np.eye(n)) * np.arange(1, 4 * n, 4))
                for loss in (ZeroOne(), costs):
                    yield Experiment(data, data.pair, loss, None, share, seed, True, seed == 1)
            if data.target:
                for loss in (Squared(), (Absolute(), Quantile(0.9), Expectile(0.2))[seed % 3]):
                    yield Experiment(data, (data.input,), loss, data.target, share, seed)


SYNTHETIC = [("moons", 20), ("xor", 200), ("rings", 700), ("sine", 20), ("growing", 200)]


def test_every_word_and_sentence_means_what_it_says():
    seen = Counter()
    for experiment in experiments():
        (learning, held_out), loss = experiment.parts, experiment.loss
        result, predicted = evaluate(experiment), experiment.predict(held_out.X)
        verdict, losses, training = (
            result.verdict,
            loss(predicted, held_out.y),
            result.training.risk,
        )
        risk, best = losses.mean(axis=1), verdict.best
        constant = loss.best_constant(learning.y)
        least = loss(np.unique(learning.y)[:, None], learning.y).mean(axis=1).min()
        assert loss(constant, learning.y).mean() <= least * (1 + 1e-9)
        baseline = loss(constant, held_out.y)
        assert verdict.baseline == pytest.approx(baseline.mean())
        assert risk[best] == pytest.approx(risk.min())

        worse = p_values(losses, losses[best]) < 0.05
        lower = risk < baseline.mean() * (1 - 1e-9)
        beats = lower & (p_values(losses, baseline) < 0.05)
        modest = risk <= 1.5 * risk[best]
        if isinstance(loss, ClassLoss):
            modest |= 4 * risk <= 3 * risk[best] + baseline.mean() + 1e-12
        tied, step = np.flatnonzero(verdict.stretch), np.arange(len(risk))
        assert verdict.stretch[best]
        assert (~worse & modest)[tied].all()
        for neighbour in {tied[0] - 1, tied[-1] + 1} & set(step):
            assert worse[neighbour] or not modest[neighbour] or risk[neighbour] > 1.5 * risk[best]
        assert verdict.simplest in (*tied, None)
        meaning = {
            "overfitting": worse & (step < tied[0]) & (training < 0.9 * risk),
            "underfitting": worse & (step > tied[-1]) & (training > training[best]),
            "no better than the baseline": ~lower,
            "worse": worse & lower,
            "possibly much worse": ~worse & (risk > 1.5 * risk[best]),
            "not clearly better than the baseline": lower & ~beats,
            "too close to call": ~worse & modest & beats & (step != best),
            "best": beats & (step == best),
        }
        for row, (lead, said) in enumerate(shared.sentences(experiment, result, None, None)):
            word = verdict.words[row]
            assert meaning[word][row], (experiment, row, word)
            assert word == "underfitting" or not meaning["underfitting"][row]
            assert lead.lower().startswith(word)
            assert f"validation risk is {risk_text(loss, risk[row])}" in said
            assert "clear gap" not in said or training[row] < 0.9 * risk[row]
            assert "both sides" not in said or tied[0] < row < tied[-1]
            if isinstance(loss, ClassLoss):
                assert ("never predict" in said) == bool(set(held_out.y) - set(predicted[row]))
            assert len(lead + said) <= 310
            seen[word] += 1
    assert set(seen) == set(get_args(Word))


def real(name, loss, **settings):
    data = catalogue.load(name)
    if isinstance(loss, ClassLoss):
        return evaluate(Experiment(data, data.pair, loss, **settings)).verdict
    return evaluate(Experiment(data, (data.input,), loss, data.target, **settings)).verdict


def test_a_smoother_model_than_the_best_never_overfits():
    assert real("cancer", ZeroOne(), seed=10).words[107] != "overfitting"
    assert real("iris", ZeroOne()).words[42] != "overfitting"


def test_heavy_tails_do_not_make_a_far_higher_risk_a_tie():
    verdict = real("engel", Squared())
    assert verdict.words[62] == "underfitting"
    assert verdict.words[39] == "possibly much worse"
    assert not verdict.stretch[39]


def test_saying_no_to_everyone_is_named():
    rng = np.random.default_rng(0)
    X, defaults = rng.normal(size=(800, 2)), (rng.random(800) < 0.04).astype(int)
    data = Dataset("loans", ("a", "b"), X, "default", ("No", "Yes"), defaults)
    experiment = Experiment(data, data.columns, ZeroOne())
    lead, said = shared.sentences(experiment, evaluate(experiment), None, None)[40]
    assert lead == "No better than the baseline."
    assert "never predicts Yes" in said


def mistakes(counts, rows=200):
    return (np.arange(rows) < np.array(counts)[:, None]).astype(float)


def test_chance_leaves_a_hole_but_a_clear_loss_ends_the_stretch():
    losses = mistakes([60, 22, 26, 20, 23, 60, 21])
    training, baseline = np.array([0, 3, 5, 8, 10, 28, 9]) / 100, mistakes([100])[0]
    verdict = judge(losses.__getitem__, training, baseline, "first", bounded=True)
    assert np.flatnonzero(verdict.stretch).tolist() == [1, 3, 4]
    assert verdict.simplest == 4
    close = "too close to call"
    assert verdict.words == ("overfitting", close, "worse", "best", close, "underfitting", close)

    mirrored = judge(losses[::-1].__getitem__, training[::-1], baseline, "last", bounded=True)
    assert (mirrored.words[::-1], mirrored.simplest) == (verdict.words, 2)
    forest = judge(losses.__getitem__, training, baseline, None, bounded=True)
    assert (forest.words[0], forest.words[5], forest.simplest) == ("worse", "worse", None)


@pytest.mark.parametrize("rows", [1, 2, 5])
def test_a_handful_of_rows_proves_nothing(rows):
    losses = mistakes([rows, 0, rows], rows)
    verdict = judge(losses.__getitem__, np.array([0, 0.1, 0.5]), losses[0] * 2, "first", True)
    far = "possibly much worse"
    assert verdict.words == (far, "not clearly better than the baseline", far)


def test_memory_does_not_grow_with_the_path():
    row = np.random.default_rng(0).random(100_000)
    tracemalloc.start()
    judge(lambda steps: np.arange(1.0, 101)[steps, None] * row, np.zeros(100), row, "last")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * row.nbytes / 3
