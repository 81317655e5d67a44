"""True risk, Bayes risk and consistency, on distributions that we know."""

from learnlab.core import catalogue
from learnlab.core.arrays import Floats
from learnlab.core.data.distributions import Mixture
from learnlab.core.evaluation import truth
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.lessons import consistency as growth
from learnlab.core.losses import ZeroOne
from learnlab.ui.figures.labs import classification
from learnlab.ui.figures.risk import consistency as figures
from learnlab.ui.figures.risk.large_numbers import large_numbers
from learnlab.ui.hosts.app import lesson
from learnlab.ui.settings import choosers, controls
from learnlab.ui.sheet import Raster, Sheet


def numbers_view(mixture: Mixture, shifted: bool, seed: int) -> Sheet:
    return large_numbers(growth.large_numbers(mixture, 0.8 * shifted, seed), shifted)


def numbers() -> None:
    with controls.panel():
        mixture = choosers.mixture("moons")
        shifted = controls.switch("shift", "Shift the new data")
        seed = controls.seed("New samples")
    lesson.show(numbers_view, mixture, shifted, seed)


def bayes_view(experiment: Experiment) -> Sheet:
    maps = experiment.predict_grid()
    known = truth.known(experiment, maps)
    assert known is not None
    return classification.against_bayes(
        experiment, evaluate(experiment), Raster.of(maps, experiment.grid), known
    )


def bayes() -> None:
    with controls.panel():
        name = choosers.generator("moons", with_classes=True)
        size, noise = choosers.size(), choosers.noise()
        loss, seed = choosers.class_loss(("A", "B")), controls.seed("New sample")
    data = catalogue.generate(name, size, noise, seed)
    lesson.show(bayes_view, Experiment(data, data.pair, loss, seed=seed))


def _studied(found: growth.Growth, mixture: Mixture) -> tuple[growth.Growth, Floats, float]:
    return (
        found,
        truth.bayes_boundary(mixture, ZeroOne(), found.grid),
        truth.bayes_risk(mixture, ZeroOne()),
    )


def consistency_view(mixture: Mixture, seed: int, draft: bool) -> Sheet:
    runs, cells = (1, 32) if draft else (8, 72)
    found = growth.grow(mixture, growth.four_rules, growth.SIZES, runs, cells, seed)
    _, boundary, floor = _studied(found, mixture)
    return figures.consistency(
        found, boundary, floor, truth.one_nn_limit(mixture), truth.cover_hart_bound(floor, 2)
    )


def consistency() -> None:
    with controls.panel():
        mixture, seed = choosers.mixture("rings"), controls.seed("New samples")
    lesson.show_in_stages(consistency_view, mixture, seed)


def duel_view(title: str, mixtures: tuple[Mixture, Mixture], seed: int, draft: bool) -> Sheet:
    runs, cells = (1, 40) if draft else (16, 64)
    studies = [
        _studied(growth.grow(each, growth.lda_and_knn, growth.SIZES[:8], runs, cells, seed), each)
        for each in mixtures
    ]
    return figures.duel(["Gaussians", title], studies)


def duel() -> None:
    with controls.panel():
        others = {name: catalogue.GENERATORS[name].title for name in ("moons", "rings", "xor")}
        name, noise = (
            controls.choice("against", "Where LDA's assumptions fail", others),
            choosers.noise(),
        )
        seed = controls.seed("New samples")
    mixtures = catalogue.mixture("gaussians", noise), catalogue.mixture(name, noise)
    lesson.show_in_stages(duel_view, others[name], mixtures, seed)


{"numbers": numbers, "bayes": bayes, "consistency": consistency, "lda": duel}[lesson.tab()]()
