"""Three other kinds of learning."""

import numpy as np

from learnlab.core.data import Dataset
from learnlab.core.lessons import unlabelled
from learnlab.core.lessons.reinforcement import EPISODES, Ice
from learnlab.ui.figures.beyond import unlabelled as figures
from learnlab.ui.figures.beyond.reinforcement import q_learning
from learnlab.ui.hosts.app import lesson
from learnlab.ui.settings import choosers, controls
from learnlab.ui.sheet import Sheet

Pair = tuple[str, str]


def clusters_view(data: Dataset, pair: Pair, k: int, seed: int) -> Sheet:
    sample, grid = unlabelled.examples(data, pair, 160)
    found = unlabelled.k_means(sample, k, grid, np.random.default_rng(seed))
    return figures.clusters(data, pair, sample, grid, found, *unlabelled.density(sample, grid))


def unsupervised() -> None:
    with controls.panel():
        data = choosers.dataset("classification")
        pair = choosers.pair(data)
        data = choosers.two_valued(data, *pair)
        k = controls.slider("clusters", "Clusters", 2, 6, 3, 1)
        seed = controls.seed("New start")
    lesson.show(clusters_view, data, pair, k, seed)


def spreading_view(data: Dataset, pair: Pair, seed: int) -> Sheet:
    sample, grid = unlabelled.examples(data, pair, 100)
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
