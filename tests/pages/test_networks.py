"""The lesson on networks, against scikit-learn's MLP and the lab."""

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.losses import ZeroOne
from learnlab.ui import course
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.course.text import fill
from learnlab.ui.sheet import Raster, style
from tests.pages.test_awkward_data import CLASSES, NUMBERS, awkward_tables
from tests.views import Visit, frame, mark, visit

pytestmark = pytest.mark.filterwarnings("ignore:Stochastic Optimizer")


@pytest.fixture(scope="module")
def both():
    """A view with features, batches and a penalty, and the same network from scikit-learn."""
    here = visit(
        "/networks?units1=3&units2=2&squares=1&product=1&sines=1&batch_size=10&penalty=0.001"
        "&length=100&epochs=40"
    )
    experiment = Experiment(catalogue.generate("moons"), ("x1", "x2"), ZeroOne())
    training = experiment.parts[0]

    def features(X):
        a, b = ((X - training.X.mean(axis=0)) / training.X.std(axis=0)).T
        return np.column_stack([a, b, a * a, b * b, a * b, np.sin(3 * a), np.sin(3 * b)])

    settings = {"alpha": 0.01, "batch_size": 10, "learning_rate_init": 0.03, "random_state": 0}
    model = MLPClassifier((3, 2), "tanh", max_iter=40, n_iter_no_change=40, **settings)
    return here, experiment, features, model.fit(features(training.X), training.y)


def places(ranges, rows, columns):
    (left, right), (low, high) = ranges
    x, y = np.meshgrid((np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows)
    return np.column_stack([left + (right - left) * x.ravel(), low + (high - low) * y.ravel()])


def boxes(diagram):
    """Left, right, bottom and top of each unit."""
    outline = next(each for each in diagram.marks if each.colour == "muted")
    x, y = np.reshape(outline.x, (-1, 6)), np.reshape(outline.y, (-1, 6))
    return np.column_stack([x[:, 0], x[:, 1], y[:, 0], y[:, 2]])


def test_the_risks_and_the_shaded_map_are_scikit_learns(both):
    here, experiment, features, model = both
    for part, name in zip(experiment.parts, ("training_risk", "validation_risk"), strict=True):
        assert here.facts[name] == pytest.approx(1 - model.score(features(part.X), part.y))
    assert here.facts["n_parameters"] == sum(a.size for a in model.coefs_ + model.intercepts_)
    raster = here.panels["map"].raster
    shades, classes = np.divmod(frame(raster, here.shown.step).ravel(), 20)
    probabilities = model.predict_proba(features(places(raster.ranges, *raster.shape)))
    np.testing.assert_array_equal(classes, probabilities.argmax(axis=1))
    exact = (2 * probabilities.max(axis=1) - 1) * Raster.SHADES
    assert np.abs(shades + 0.5 - exact).max() < 0.501


def test_each_small_map_is_its_own_unit(both):
    here, experiment, features, model = both
    diagram = here.panels["network"]
    picture = frame(diagram.raster, here.shown.step)
    hidden = np.rint(boxes(diagram)[7:12] * len(picture)).astype(int)
    for unit, (left, right, bottom, top) in enumerate(hidden):
        inputs = features(places(experiment.grid.ranges, top - bottom, right - left))
        first = np.tanh(inputs @ model.coefs_[0] + model.intercepts_[0])
        values = np.hstack([first, np.tanh(first @ model.coefs_[1] + model.intercepts_[1])])
        shown = picture[bottom:top, left:right].ravel() / (style.LEVELS - 1) * 2 - 1
        errors = np.abs(shown[:, None] - values).mean(axis=0)
        assert errors.argmin() == unit
        assert errors[unit] < 0.12


def test_each_line_joins_the_units_of_its_weight_and_shows_its_sign_and_size(both):
    here, *_, model = both
    diagram, lines = here.panels["network"], {}
    for each in diagram.marks:
        if each.show is not None:
            ends = np.column_stack([each.x, each.y])[each.show[here.shown.step]].reshape(-1, 6)
            lines |= {tuple(end[:4].round(6)): (each.series, each.width) for end in ends}
    layers, found = np.split(boxes(diagram), [7, 10, 12]), []
    for sources, units, weights in zip(layers, layers[1:], model.coefs_, strict=False):
        for (i, j), weight in np.ndenumerate(weights):
            ends = sources[i, 1], sources[i, 2:].mean(), units[j, 0], units[j, 2:].mean()
            name, width = lines.pop(tuple(np.round(ends, 6)))
            assert name == f"{'positive' if weight > 0 else 'negative'} weight"
            found.append((abs(weight), width))
    widths = [width for _, width in sorted(found)]
    assert not lines
    assert widths == sorted(widths)
    assert len(set(widths)) > 2


@pytest.mark.parametrize(
    ("lab", "settings"),
    [("/", "data=iris&loss=costs"), ("/regression", "data=engel&loss=quantile")],
)
def test_it_is_the_labs_network(lab, settings):
    ours = visit(f"/networks?hidden=1&units1=8&length=100&{settings}").facts
    theirs = visit(f"{lab}?learner=network&epochs=100&{settings}").facts
    for name in ("training_risk", "validation_risk"):
        assert ours[name] == theirs[name]


def test_training_on_keeps_the_epochs_so_far_and_early_stopping_takes_the_best():
    here = visit("/networks?length=100&batch_size=30&epochs=5")
    before = here.sheet.facts["minimised"]
    facts = here.press("Train on to epoch 300").sheet.facts
    assert here.facts["epochs"] == 300
    np.testing.assert_array_equal(facts["minimised"][: len(before)], before)
    best = facts["epochs"][facts["validation_risk"].argmin()]
    assert set(mark(here.panels["risk"], "early stopping").x) == {best}


def test_a_diverging_run_says_so():
    assert "Lower the learning rate" in visit("/networks?scene=diverge").sentence
    assert "has not recovered" in visit("/networks?scene=diverge&stage=2&epochs=300").sentence
    assert "diverg" not in repr(visit("/networks?scene=linear").sheet.sentences)


def test_the_largest_network_is_small_enough_to_send():
    units = "&".join(f"units{n}=16" for n in range(1, 5))
    here = visit(f"/networks?hidden=4&{units}&squares=1&product=1&sines=1&length=100")
    longest = 61 / len(here.sheet.slider.values)
    assert longest * len(pack_sheet(here.sheet)) < 5e6


def test_a_run_that_would_take_too_long_is_refused_with_ways_out():
    refusal = Visit("/networks?batch_size=1&length=10000&size=2000").refusal
    assert "train for fewer epochs" in refusal
    assert "use larger batches" in refusal


def test_awkward_tables_give_a_picture():
    tables = awkward_tables()
    for name in ("huge on tiny", "one huge row", "constant target", "two rows", "twenty classes"):
        task = "&task=number&target=y" * ("target" in name or "row" in name)
        visit(
            f"/networks?length=100&squares=1&activation=relu&minimised=1{task}", data=tables[name]
        )
    visit("/networks?length=100&x=smoker&y=joined", data=CLASSES)
    visit("/networks?length=100&input=smoker&sines=1", data=NUMBERS)


def test_the_task_is_solved_from_its_words_and_needs_the_relu():
    page = course.pages()["networks"]
    for seed in range(20):
        task = page.task_for(seed)
        a, b, on, off, v1, v2, x1, x2 = map(
            task.given.get, ["a", "b", "on", "off", "v1", "v2", "x1", "x2"]
        )
        first, second = a * x1 - x2 + on, b * x1 + x2 - off
        assert f"ReLU({a}x₁ − x₂ + {on})" in fill(page.task["ask"], task.given)
        assert task.is_solved_by(v1 * max(first, 0) + v2 * max(second, 0) - 1)
        assert not task.is_solved_by(v1 * first + v2 * second - 1)
