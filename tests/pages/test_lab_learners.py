"""Everything that the labs do for K-nn, they do for every learner in the registry."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from learnlab.core import catalogue
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.learners import LEARNERS
from learnlab.core.losses import Squared, ZeroOne
from learnlab.core.reading.limits import MAX_CLASSES
from learnlab.ui.board.packing import pack_sheet
from learnlab.ui.sheet import Raster
from learnlab.ui.view import Shown
from tests.sample_tables import apples, as_csv
from tests.stores import browser_store, keep_file
from tests.views import frame, mark, options, visit

# The scripts stop scikit-learn's network after the epochs on the slider, and it warns of that.
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

CLASSES = [f"/?data=moons&size=50&learner={name}" for name in LEARNERS]
NUMBERS = [
    f"/regression?data=sine&size=50&learner={name}"
    for name, kind in LEARNERS.items()
    if kind().title(Squared())
]


def learner_of(here):
    return LEARNERS[here.control("learner").value]()


def printed_risks(code, capsys):
    exec(code, {})
    return [float(risk) for risk in re.findall(r"risk: (\S+)", capsys.readouterr().out)]


@pytest.mark.parametrize("address", CLASSES + NUMBERS)
def test_the_lab_is_whole(address, capsys):
    here = visit(f"{address}&probe=0.4,0.2")
    setting, facts = learner_of(here).slider, here.facts
    assert here.sheet.slider.key == setting.key
    assert f"With {setting.label(setting.default)}, training risk" in here.sentence
    assert facts["true_risk"] > facts["bayes"] - 1e-3
    assert mark(here.panels["risk"], "baseline")
    assert len(here.shown.overlay.cards["probe"].notes) == len(here.sheet.slider.values)
    assert (here.page.heading(here.ask) == here.page.question) == address.endswith("knn")
    on_screen = [facts["training_risk"], facts["validation_risk"]]
    assert printed_risks(here.shown.view.script(facts), capsys) == pytest.approx(on_screen, 1e-4)
    code = here.shown.view.scikit_script(facts).code
    assert "import learnlab" not in code and "from learnlab" not in code
    says_why = learner_of(here).differences(ZeroOne() if address in CLASSES else Squared())
    near = {"abs": 0.13} if says_why else {"rel": 1e-3, "abs": 1e-9}
    assert printed_risks(code, capsys) == pytest.approx(on_screen, **near)


@pytest.mark.parametrize(
    ("query", "name", "cause"),
    [
        ("learner=network&epochs=1", "1 epoch", "It has not trained long enough."),
        ("learner=boosting&rounds=1&depth=1", "1 round", "It has not trained long enough."),
        ("learner=tree&depth=1", "depth = 1", "The model is too simple."),
    ],
)
def test_underfitting_is_given_its_own_cause(query, name, cause):
    said = visit(f"/?data=rings&{query}").sentence
    assert said.startswith(f"Underfitting. With {name}, training risk")
    assert cause in said


def options_with_a_shared_key():
    """`test_every_option` tries each key once, with the first learner that has it."""
    seen = set()
    for name, kind in LEARNERS.items():
        for option in kind().options(Squared()):
            if option.field in seen:
                yield name, option.field
            seen.add(option.field)


@pytest.mark.parametrize(("name", "key"), list(options_with_a_shared_key()))
def test_an_option_that_shares_its_key_changes_its_own_learner(name, key):
    here = visit(f"/regression?data=sine&size=50&learner={name}")
    start, changes = here.values, options(here.control(key))
    pictures = {here.open(start).change(each).picture for each in changes}
    assert None not in pictures
    assert len(pictures) == len(changes)


@pytest.mark.parametrize("name", LEARNERS)
def test_text_inputs_costs_and_all_variables(name, capsys, tmp_path, monkeypatch):
    store = browser_store()
    keep_file(store, "apples.csv", content := as_csv(apples()))
    here = visit(f"/?data=upload&learner={name}&y=farm&loss=costs&probe=150,1", store)
    assert here.panels["map"].y.levels == ("hill", "lake", "vale")
    here.set("all", True)
    assert here.panels["map"].raster is None
    monkeypatch.chdir(tmp_path)
    (tmp_path / "apples.csv").write_bytes(content)
    risks = printed_risks(here.shown.view.script(here.facts), capsys)
    assert risks[1] == pytest.approx(here.facts["validation_risk"])
    assert len(printed_risks(here.shown.view.scikit_script(here.facts).code, capsys)) == 2


@pytest.mark.parametrize("name", LEARNERS)
def test_a_drawing_works_from_its_first_point(name):
    here = visit(f"/?learner={name}").set("data", "drawn")
    for place, pen in [((2, 2), "A"), ((3, 2), "A"), ((8, 8), "B"), ((7, 8), "B")]:
        here.set("pen", pen).point("map", place)
    assert here.facts["n_validation"] == 2


def test_shading_keeps_the_regions_and_follows_the_probability():
    here = visit("/?data=gaussians&learner=linear")
    step, regions = here.shown.step, here.panels["map"].raster
    shades, classes = np.divmod(
        frame(here.set("shade", True).panels["map"].raster, step), MAX_CLASSES
    )
    assert (classes == frame(regions, step)).all()
    middle = shades[len(shades) // 2]
    assert middle[0] == middle[-1] == Raster.SHADES - 1
    assert middle[np.flatnonzero(np.diff(classes[len(shades) // 2].astype(int)))[0]] == 0
    assert "shade" not in visit("/?learner=svm").inputs


def test_changing_the_learner_keeps_the_data_and_the_split():
    here = visit("/?data=iris&seed=3&share=70&x=sepal+width&learner=tree&depth=6")
    before = mark(here.panels["map"], "setosa").x
    here.set("learner", "forest")
    assert "depth" not in here.values
    assert (mark(here.panels["map"], "setosa").x == before).all()
    assert "only for classes" in visit("/regression?learner=discriminant").notes


def test_a_draft_has_the_final_numbers_and_no_verdict():
    here = visit("/?learner=svm&gamma=2&data=moons&size=400")
    draft = Shown(here.ask, here.shown.view, here.shown.view.draft())
    assert draft.sheet.slider.ready == [here.shown.step]
    assert draft.facts["validation_risk"] == here.facts["validation_risk"]
    assert draft.sheet.sentences[0][0] == "Computing…"
    maps = [sheet.panels["map"].raster for sheet in (draft.sheet, here.sheet)]
    assert (frame(maps[0], draft.step) == frame(maps[1], here.shown.step)).all()


@pytest.mark.parametrize("query", ["k=1", "k=14&seed=3&loss=costs", "k=40&data=iris&seed=8"])
def test_the_draft_of_knn_lacks_only_the_other_maps(query):
    here = visit(f"/?{query}")
    draft, whole, step = here.shown.view.draft(), here.sheet, here.shown.step
    rough, exact = (sheet.panels["map"].raster for sheet in (draft, whole))
    assert (frame(rough, step) == frame(exact, step)).mean() > 0.998
    assert np.flatnonzero(np.diff(rough.first_runs)).tolist() == [step]
    assert len(rough.first_runs) == len(exact.first_runs)
    finished = {**draft.panels, "map": replace(draft.panels["map"], raster=exact)}
    assert pack_sheet(replace(draft, panels=finished)) == pack_sheet(whole)


def test_knn_has_no_draft_where_a_true_risk_needs_every_map():
    assert visit("/?data=moons").shown.view.draft is None


def test_a_learner_that_trains_on_a_sample_says_so(monkeypatch, capsys):
    monkeypatch.setattr(LEARNERS["tree"], "max_rows", lambda *_: 30)
    here = visit("/?learner=tree&seed=31")
    assert "a random 30 of the 89 training rows" in here.notes
    assert (here.facts["n_learning"], here.facts["n_validation"]) == (30, 89)
    risks = printed_risks(here.shown.view.script(here.facts), capsys)
    assert risks[1] == pytest.approx(here.facts["validation_risk"])


def test_regression_on_all_variables_is_scikit_learns_ridge():
    here = visit("/regression?data=diabetes&input2=(all)&learner=linear&penalty=10&probe=25,50")
    data = catalogue.load("diabetes")
    inputs = tuple(name for name in data.columns if name != data.target)
    training, held_out = Experiment(data, inputs, Squared(), data.target).parts
    model = make_pipeline(StandardScaler(), Ridge(10)).fit(training.X, training.y)
    risk = ((model.predict(held_out.X) - held_out.y) ** 2).mean()
    assert here.facts["validation_risk"] == pytest.approx(risk)
    assert "2 of the 10 inputs" in here.panels["fit"].title
