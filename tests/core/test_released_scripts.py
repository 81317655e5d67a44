"""Scripts that d63a370 exported still print what they printed then. Never edit `released/`."""

import re
from importlib import import_module
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"
NUMBER = re.compile(r"\d+\.\d+(?:e-?\d+)?")
# The names that its other scripts import.
OTHER_IMPORTS = {
    "drawing": ["Drawing"],
    "reading.cells": ["Merge"],
    "splits": ["split_by_id"],
    "tables": ["Format", "read"],
    "uploads": ["to_dataset"],
}


@pytest.mark.parametrize("name", ["lab", "selection"])
def test_a_released_script_prints_the_same(name, capsys):
    exec((RELEASED / f"{name}.script.txt").read_text(encoding="utf-8"), {})
    now = capsys.readouterr().out
    then = (RELEASED / f"{name}.printed.txt").read_text(encoding="utf-8")
    assert NUMBER.split(now) == NUMBER.split(then)
    numbers, expected = ([float(each) for each in NUMBER.findall(text)] for text in (now, then))
    assert numbers == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("module", OTHER_IMPORTS)
def test_the_other_released_imports_still_work(module):
    assert set(OTHER_IMPORTS[module]) <= set(dir(import_module(f"learnlab.core.{module}")))
