"""Three other kinds of learning."""

from functools import partial

import numpy as np

from learnlab.core.data import Dataset
from learnlab.core.lessons import unlabelled
from learnlab.core.lessons.reinforcement import DISCOUNT, EPISODES, Ice
from learnlab.ui.course.tasks import Task, near
from learnlab.ui.figures.beyond import unlabelled as figures
from learnlab.ui.figures.beyond.reinforcement import q_learning
from learnlab.ui.settings import Settings, choose_data
from learnlab.ui.sheet import Sheet
from learnlab.ui.view import View

Pair = tuple[str, str]


def clusters_sheet(data: Dataset, pair: Pair, k: int, seed: int) -> Sheet:
    sample, grid = unlabelled.examples(data, pair, 160)
    found = unlabelled.k_means(sample, k, grid, np.random.default_rng(seed))
    return figures.clusters(data, pair, sample, grid, found, *unlabelled.density(sample, grid))


def unsupervised(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification")
    pair = choose_data.pair(ask, data)
    data = choose_data.two_valued(ask, data, *pair)
    k = ask.slider("clusters", "Clusters", 2, 6, 3, 1)
    seed = ask.seed("New start")
    return View(partial(clusters_sheet, data, pair, k, seed))


def spreading_sheet(data: Dataset, pair: Pair, seed: int) -> Sheet:
    sample, grid = unlabelled.examples(data, pair, 100)
    return figures.spreading(
        data, pair, sample, grid, unlabelled.few_labels(sample, grid, 20, seed)
    )


def semi_supervised(ask: Settings) -> View:
    data = choose_data.dataset(ask, "classification")
    pair, seed = choose_data.pair(ask, data), ask.seed("New labels")
    return View(partial(spreading_sheet, data, pair, seed))


def ice_sheet(ice: Ice, seed: int) -> Sheet:
    learned = ice.q_learning(EPISODES, np.random.default_rng(seed))
    achieved = np.array([ice.value_of(q.argmax(axis=1)) for q in learned])
    return q_learning(learned, ice.optimal_q(), achieved)


def reinforcement(ask: Settings) -> View:
    slip = ask.slider("slip", "Chance of slipping", 0.0, 0.6, 0.2, 0.1)
    seed = ask.seed("New agent")
    return View(partial(ice_sheet, Ice(slip), seed))


def task(seed: int) -> Task:
    rng = np.random.default_rng(seed)
    old, following = (rng.choice(np.arange(1, 10), 2, replace=False) / 10).tolist()
    return Task(
        {"old": old, "following": following},
        near(old + 0.5 * (-0.04 + DISCOUNT * following - old), 0.0051),
    )


VIEWS = {"unsupervised": unsupervised, "semi": semi_supervised, "reinforcement": reinforcement}
