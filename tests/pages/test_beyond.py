from dataclasses import replace

import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from learnlab.core import catalogue
from learnlab.core.lessons import unlabelled
from tests.oracles import clearly_lower
from tests.sample_tables import mixed_table
from tests.views import frame, mark, visit

CLASSES, NUMBERS = mixed_table(), mixed_table(classify=False)


def test_spreading_is_judged_on_the_run_that_is_shown():
    leads = set()
    for seed, name in enumerate(["moons", "rings", "xor", "gaussians", "moons"]):
        data = catalogue.generate(name, 150, 0.3 if seed < 3 else 1.5, seed)
        sample, grid = unlabelled.examples(data, data.pair, 2)
        found, X = (
            unlabelled.few_labels(sample, grid, 1, seed),
            StandardScaler().fit_transform(sample.X),
        )
        sheet = visit(f"/beyond?tab=semi&seed={seed}", data=data, brief=True).sheet
        for n, wrong, (lead, reason) in zip(
            found.counts, found.wrong, sheet.sentences, strict=True
        ):
            known, hidden = np.split(found.order, [n])
            guesses = KNeighborsClassifier(1).fit(X[known], sample.y[known]).predict(X[hidden])
            alone, spread = 1.0 * (guesses != sample.y[hidden]), 1.0 * wrong[1]
            assert f"1-nn gets {alone.sum():.0f} of" in reason
            assert ("spreading does better" in lead) == clearly_lower(spread, alone)
            assert ("1-nn does better" in lead) == clearly_lower(alone, spread)
            leads.add(lead)
            rings = mark(sheet.panels["map-0"], "mistake").show[found.counts.index(n)]
            assert set(np.flatnonzero(rings)) == set(hidden[alone == 1])
    assert len(leads) >= 2


def test_k_means_is_settled_when_no_point_moves_and_its_match_is_the_best_pairing():
    for seed, name in enumerate(["moons", "rings", "xor"] * 2):
        data = catalogue.generate(name, 80, 1.0, seed)
        sample, grid = unlabelled.examples(data, data.pair, 2)
        members = unlabelled.k_means(sample, 2, grid, np.random.default_rng(seed)).members
        *rounds, reveal = visit(f"/beyond?clusters=2&seed={seed}", data=data).sheet.sentences[1:]
        for (lead, reason), before, after in zip(rounds, members, members[1:], strict=False):
            assert (lead == "k-means has converged.") == (before == after).all()
            assert f"and {(before != after).sum()} point" in reason
        same = np.trace(confusion_matrix(sample.y, members[-1]))
        assert f"at most {max(same, 80 - same)} of the 80" in reveal[1]


def test_a_text_values_band_has_one_pattern_of_clusters():
    raster = visit("/beyond?x=smoker&y=age&clusters=4", data=CLASSES).panels["clusters"].raster
    for band in np.hsplit(frame(raster, 0), 2):
        assert (band == band[:, :1]).all()


def test_spreading_ignores_the_order_of_text_values():
    values = CLASSES.values.copy()
    values[:, 2] = (values[:, 2] + 1) % 3
    first, second = (
        unlabelled.few_labels(*unlabelled.examples(data, ("region", "age"), 3), 3, 0).errors[..., 1]
        for data in (CLASSES, replace(CLASSES, values=values))
    )
    np.testing.assert_allclose(first, second)
