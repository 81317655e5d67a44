"""Scripts, notebook examples and CSV files give the numbers on screen."""

import csv
import io
import re
import subprocess
import sys
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest

from learnlab import ROOT
from learnlab.core import catalogue, tables
from learnlab.core.drawing import Drawing
from learnlab.core.evaluation.experiment import Experiment, evaluate
from learnlab.core.losses import ZeroOne
from learnlab.ui.sheet import downloads
from learnlab.ui.work.choices import Choices
from learnlab.ui.work.tables import linked
from tests.stores import browser_store, keep_file
from tests.views import visit

NAMES = ['it\'s "x" \\', '{y}"""; import os #', "=é$"]
DRAWING = Drawing.copy_of(catalogue.load("iris"), "sepal length", "petal width", True).encode()


def run_elsewhere(code, folder):
    """As a user would: in a new process, with the project importable only as `learnlab`."""
    (folder / "learnlab").symlink_to(ROOT, target_is_directory=True)
    (folder / "script.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "script.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def awkward_upload(folder):
    rng = np.random.default_rng(0)
    rows = [[*rng.normal(size=3).round(2), ["yes", "no", "no", "No"][i % 4]] for i in range(40)]
    (folder / "it's.csv").write_bytes(content := downloads.as_csv([[*NAMES, "kind"], *rows]))
    merges = tables.read(content, "it's.csv", tables.Format()).merges
    store, form = browser_store(), tables.Format(keep=frozenset(merges))
    keep_file(store, "it's.csv", content, Choices(form, "kind"))
    return store


@pytest.mark.parametrize(
    "address",
    [
        "/?k=7&seed=3&loss=costs&stratify=1&metric=manhattan&share=65&all=1",
        "/?data=moons&noise=1.3&k=4&standardise=0",
        f"/?data=drawn&points={DRAWING}&k=5",
        "/?data=upload&k=3",
        "/regression?data=upload&k=6&loss=expectile&tau=0.3",
        "/regression?data=penguins&input2=bill depth&k=8&loss=ape",
        "/selection?data=upload&folds=5&reveal=1",
        "/selection?data=diabetes&all=1&loss=quantile&svm=0",
    ],
    ids=lambda address: address[:40],
)
def test_scripts_reproduce_the_numbers_on_screen(address, tmp_path, monkeypatch, capsys):
    here = visit(address, awkward_upload(tmp_path))
    monkeypatch.chdir(tmp_path)
    exec(here.shown.view.script(here.facts), {})
    printed, shown = capsys.readouterr().out, here.facts
    risks = {
        f"{name}_risk": float(value) for name, value in re.findall(r"(\w+) risk: (\S+)", printed)
    }
    expected = {
        key: shown[key]
        for key in ("training_risk", "validation_risk", "test_risk")
        if shown.get(key) is not None
    }
    assert risks == pytest.approx(expected)
    assert str(shown.get("confusion", shown.get("winner", ""))) in printed


def test_the_notebook_examples_run_and_print_what_the_docs_say(tmp_path):
    code = "\n".join(
        re.findall(
            r"```python\n(.*?)```", (ROOT / "docs" / "notebooks.md").read_text("utf-8"), re.DOTALL
        )
    )
    promised = re.findall(r"^print\(.*# (.*)$", code, re.MULTILINE)
    assert len(promised) > 8
    assert run_elsewhere(code, tmp_path).splitlines() == promised


def test_csv_holds_the_charts_numbers_and_no_formula(tmp_path):
    data = replace(linked(awkward_upload(tmp_path), {}).data, classes=("=1+1", "@b", "c"))
    result = evaluate(Experiment(data, (NAMES[2], NAMES[0]), ZeroOne()))
    panels = visit(f"/?{urlencode({'x': NAMES[2], 'y': NAMES[0]})}", data=data).panels

    def rows(name):
        content = downloads.as_csv(downloads.panel_rows(panels[name], 4))
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))

    assert [
        float(row[2]) for row in rows("risk") if row[0] == "validation"
    ] == result.validation.risk.tolist()
    assert [list(map(int, row[1:])) for row in rows("matrix")[1:]] == result.validation.confusion[
        4
    ].tolist()
    errors = [row for row in rows("map") if row[0].endswith("mistake")]
    assert len(errors) == round(20 * (result.training.risk[4] + result.validation.risk[4]))
    assert len(rows("map")) == 1 + 40 + len(errors)
    assert not [
        cell
        for name in ("map", "matrix")
        for row in rows(name)
        for cell in row
        if cell.startswith(("=", "@"))
    ]
