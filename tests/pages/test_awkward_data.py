"""The lessons that take a data set, on text, dates and extreme values."""

import re
from dataclasses import replace

import numpy as np
import pytest

from learnlab.core.data import Dataset
from tests.sample_tables import mixed_table
from tests.views import Visit, mark, visit

CLASSES, NUMBERS = mixed_table(), mixed_table(classify=False)


def table(values, classes=2):
    values, names = np.asarray(values, dtype=float), tuple("ABCDEFGHIJKLMNOPQRST"[:classes])
    columns = tuple("xyz"[: values.shape[1]]) + tuple(map(str, range(3, values.shape[1])))
    return Dataset("t", columns, values, "class", names, np.arange(len(values)) % classes)


def awkward_tables():
    plain = np.random.default_rng(0).normal(3, 1, (24, 2))
    rounding, spike = np.resize([0.3, 0.1 + 0.2, 0.3], 24), plain.copy()
    spike[5] = 1e60
    return {
        "huge": table(plain * 1e59),
        "tiny": table(plain * 1e-60),
        "huge on tiny": table(plain * [1e-60, 1e59]),
        "one huge row": table(np.where(spike == 1e60, spike, spike * 1e-60)),
        "constant input": table(plain * [0, 1]),
        "constant target": table(plain * [1, 0] + 0.1),
        "constant up to rounding": table(np.column_stack([rounding, rounding[::-1]])),
        "two rows": table(plain[:2]),
        "a class of one": replace(table(plain), codes=(np.arange(24) == 0).astype(int)),
        "twenty classes": table(plain, 20),
    }


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("name", awkward_tables())
def test_awkward_values_give_a_finite_picture_or_a_message(name):
    data = awkward_tables()[name]
    must_show = [
        "/data?tab=look",
        "/losses?sample=column&column=y",
        "/losses?sample=column&column=y&loss=ape",
        "/losses?sample=column&column=y&loss=expectile",
        "/perceptron",
        "/perceptron?standardise=0&mode=batch",
    ]
    may_refuse = [
        "/losses?tab=lines&target=y",
        "/losses?tab=tails&target=y",
        "/selection?reveal=1",
        "/selection?reveal=1&task=number&target=y",
        "/beyond?clusters=2",
        "/beyond?tab=semi",
    ]
    visits = [visit(address, data=data) for address in must_show]
    visits.append(visit("/data?tab=look&target=y", data=replace(data, classes=(), codes=None)))
    visits += [Visit(address, data=data, brief=True) for address in may_refuse]
    for here in visits:
        assert here.refusal or not re.findall(r"\b(?:nan|inf)\b", repr(here.sheet.facts))


@pytest.mark.parametrize(("x", "levels"), [("smoker", ("no", "yes")), ("joined", ())])
def test_text_and_date_axes_are_labelled(x, levels):
    for address, data, panel in [
        ("/losses?tab=lines", NUMBERS, "lines"),
        ("/losses?tab=tails", NUMBERS, "model-0"),
        ("/selection?linear=0&tree=0&svm=0", NUMBERS, "model"),
        ("/selection?linear=0&tree=0&svm=0", CLASSES, "model"),
        ("/perceptron?standardise=0", CLASSES, "plane"),
        ("/beyond?clusters=2", CLASSES, "clusters"),
        ("/beyond?tab=semi", CLASSES, "map-1"),
        ("/data?tab=look", CLASSES, "points"),
    ]:
        axis = visit(f"{address}&input={x}&x={x}&y=age", data=data, brief=True).panels[panel].x
        assert (tuple(axis.levels), axis.dates) == (levels, x == "joined"), address


def test_text_and_date_values_keep_their_names_on_a_standardised_axis():
    plane = visit("/perceptron?x=smoker&y=age", data=CLASSES).panels["plane"]
    assert list(plane.x.ticks.values()) == ["no", "yes"]
    assert set(plane.x.ticks) == set(mark(plane, "full (+1)").x)


def test_the_scikit_learn_script_of_a_large_table_reads_its_file(tmp_path, monkeypatch, capsys):
    data = table(np.random.default_rng(0).normal(size=(1400, 2)))
    here = visit("/?learner=discriminant", data=data)
    script = here.shown.view.scikit_script(here.facts)
    ((name, content),) = script.files.items()
    (tmp_path / name).write_bytes(content())
    monkeypatch.chdir(tmp_path)
    exec(script.code, {})
    risks = [float(risk) for risk in re.findall(r"risk: (\S+)", capsys.readouterr().out)]
    assert risks == pytest.approx([here.facts["training_risk"], here.facts["validation_risk"]])
