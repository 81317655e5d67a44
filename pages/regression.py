"""K-nn regression: the loss decides the fit as well as the score."""

from learnlab.core.evaluation import experiment as lab
from learnlab.core.evaluation import truth
from learnlab.ui import labs
from learnlab.ui.cache import cached
from learnlab.ui.figures.labs import regression
from learnlab.ui.settings import choosers, controls, sketching
from learnlab.ui.sheet import Sheet


def view(experiment: lab.Experiment, repeated: bool, log: bool) -> Sheet:
    repeats = cached(lab.repeat, lab.without_seed(experiment)) if repeated else None
    result = cached(lab.evaluate, experiment)
    fits = experiment.predict_grid()
    return regression.lab(experiment, result, fits, repeats, log, truth.known(experiment, fits))


with controls.panel():
    data = choosers.dataset("regression", drawable=True)
    pen = sketching.pen(data, with_classes=False)
    target, first = choosers.target_and_input(data)
    variables: tuple[str, ...] = (first,)
    if others := {name: name for name in data.columns if name not in (target, first)}:
        second = controls.choice("input2", "Second input", {"": "(none: a curve)"} | others)
        variables += (second,) if second else ()
    experiment = choosers.split(data, variables, choosers.regression_loss(), target)
    repeated = choosers.repeat()
    log = controls.switch("logk", "K on a log scale")
    with controls.folded():
        experiment = choosers.distance(experiment)
        sketching.offer_copy(data, first, target, with_classes=False)


labs.show(view, experiment, repeated, log, pen=pen)
