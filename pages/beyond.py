"""Three other kinds of learning."""

import numpy as np

from core import unlabelled
from core.data import Dataset, Sample
from core.grid import Grid
from core.reinforcement import EPISODES, Ice
from ui import choosers, controls, lesson
from ui.figures import unlabelled as figures
from ui.figures.reinforcement import q_learning
from ui.figures.sheet import Sheet

Pair = tuple[str, str]


def examples(data: Dataset, pair: Pair, cells: int) -> tuple[Sample, Grid]:
    sample = data.sample(pair).shuffled().take(slice(unlabelled.MAX_ROWS))
    return sample, Grid.around(sample.X, cells)


def clusters_view(data: Dataset, pair: Pair, k: int, seed: int) -> Sheet:
    sample, grid = examples(data, pair, 160)
    found = unlabelled.k_means(sample, k, grid, np.random.default_rng(seed))
    return figures.clusters(data, pair, sample, grid, found, *unlabelled.density(sample.X, grid))


def unsupervised() -> None:
    with controls.panel():
        data = choosers.dataset("classification")
        pair, k = choosers.pair(data), controls.slider("clusters", "Clusters", 2, 6, 3, 1)
        seed = controls.seed("New start")
    lesson.show(clusters_view, data, pair, k, seed)


def spreading_view(data: Dataset, pair: Pair, seed: int) -> Sheet:
    sample, grid = examples(data, pair, 100)
    return figures.spreading(
        data, pair, sample, grid, unlabelled.few_labels(sample, grid, 20, seed)
    )


def semi_supervised() -> None:
    with controls.panel():
        data = choosers.dataset("classification")
        pair, seed = choosers.pair(data), controls.seed("New labels")
    lesson.show(spreading_view, data, pair, seed)


def ice_view(ice: Ice, seed: int) -> Sheet:
    learned = ice.q_learning(EPISODES, np.random.default_rng(seed))
    achieved = np.array([ice.value_of(q.argmax(axis=1)) for q in learned])
    return q_learning(learned, ice.optimal_q(), achieved)


def reinforcement() -> None:
    with controls.panel():
        slip, seed = (
            controls.slider("slip", "Chance of slipping", 0.0, 0.6, 0.2, 0.1),
            controls.seed("New agent"),
        )
    lesson.show(ice_view, Ice(slip), seed)


{"unsupervised": unsupervised, "semi": semi_supervised, "reinforcement": reinforcement}[
    lesson.tab()
]()
