import csv
import io
import os
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.harness import ROOT
from learnlab.core import catalogue, tables
from learnlab.core.drawing import Drawing
from learnlab.core.evaluation import experiment as lab
from learnlab.core.losses import ZeroOne
from learnlab.ui.figures.labs import classification
from learnlab.ui.sheet import downloads
from learnlab.ui.work.choices import Choices
from learnlab.ui.work.tables import linked
from tests.apps import browser_store, facts, keep_file, open_page

NAMES = ['it\'s "x" \\', '{y}"""; import os #', "=é$"]


@pytest.fixture
def run(tmp_path):
    """Runs code as a user would: elsewhere, with the project importable only as `learnlab`."""
    (tmp_path / "learnlab").symlink_to(ROOT, target_is_directory=True)

    def output(code):
        (tmp_path / "script.py").write_text(code, encoding="utf-8")
        env = os.environ | {"PYTHONUTF8": "1"}
        done = subprocess.run(
            [sys.executable, "script.py"],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return output


def awkward_upload(folder):
    rng = np.random.default_rng(0)
    rows = [[*rng.normal(size=3).round(2), ["yes", "no", "no", "No"][i % 4]] for i in range(40)]
    (folder / "it's.csv").write_bytes(content := downloads.as_csv([[*NAMES, "kind"], *rows]))
    merges = tables.read(content, "it's.csv", tables.Format()).merges
    store, form = browser_store(), tables.Format(keep=frozenset(merges))
    keep_file(store, "it's.csv", content, Choices(form, "kind"))
    return store


DRAWING = Drawing.copy_of(catalogue.load("iris"), "sepal length", "petal width", True).encode()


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
def test_scripts_reproduce_the_numbers_on_screen(address, run, tmp_path):
    app = open_page(address, {"store": awkward_upload(tmp_path), "fold-Python for this view": True})
    printed, shown = run(app.code[0].value), facts(app)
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


def test_the_notebook_examples_run_and_print_what_the_docs_say(run):
    code = "\n".join(
        re.findall(
            r"```python\n(.*?)```", (ROOT / "docs" / "notebooks.md").read_text("utf-8"), re.DOTALL
        )
    )
    promised = re.findall(r"^print\(.*# (.*)$", code, re.MULTILINE)
    assert len(promised) > 8
    assert run(code).splitlines() == promised


def test_csv_holds_the_charts_numbers_and_no_formula(tmp_path):
    data = replace(linked(awkward_upload(tmp_path), {}).data, classes=("=1+1", "@b", "c"))
    experiment = lab.Experiment(data, (NAMES[2], NAMES[0]), ZeroOne())
    result = lab.evaluate(experiment)
    panels = classification.lab(experiment, result, None, None, False, "validation").panels

    def rows(name):
        content = downloads.as_csv(downloads.panel_rows(panels[name], 4))
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))

    assert [
        float(row[2]) for row in rows("risk") if row[0] == "validation"
    ] == result.validation.risk.tolist()
    assert [list(map(int, row[1:])) for row in rows("matrix")[1:]] == result.validation.confusion[
        4
    ].tolist()
    errors = [row for row in rows("map") if row[0].endswith("error")]
    assert len(errors) == round(20 * (result.training.risk[4] + result.validation.risk[4]))
    assert len(rows("map")) == 1 + 40 + len(errors)
    assert not [
        cell
        for name in ("map", "matrix")
        for row in rows(name)
        for cell in row
        if cell.startswith(("=", "@"))
    ]
