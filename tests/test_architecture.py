"""Which part may import which, and what a fresh process has to load."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from learnlab import ROOT

UI, PAGES, HOSTS = "learnlab.ui", "learnlab.pages", "learnlab.ui.hosts"
# For each folder, what it must not import. Only the course loader opens a page, by its name.
FORBIDDEN = {
    "": ["core", "ui", "pages"],  # under a second name, a module would be loaded twice
    "core": [UI, PAGES, "plotly"],
    "ui": [PAGES, "sklearn", "scipy"],
    "ui/figures": [HOSTS, *(f"{UI}.{name}" for name in ("settings", "course", "work", "view"))],
    "pages": [PAGES, HOSTS, "sklearn", "scipy"],
}
MAY_USE_STREAMLIT = ("app.py", "ui/hosts/app/", "ui/hosts/command.py", "tests/", "benchmarks/")


def imports_of(source, path):
    """What the module at `path` imports, by its full name."""
    package = ".".join(["learnlab", *path.split("/")[:-1]])
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def faults(source, path):
    forbidden = [
        name for folder in FORBIDDEN if path.startswith(folder) for name in FORBIDDEN[folder]
    ]
    if not path.startswith(MAY_USE_STREAMLIT):
        forbidden += ["streamlit", f"{HOSTS}.app"]
    prefixes = tuple(f"{name}." for name in forbidden)
    return [name for name in imports_of(source, path) if f"{name}.".startswith(prefixes)]


@pytest.mark.parametrize(
    "pattern",
    ["*.py", *(f"{top}/**/*.py" for top in ("core", "ui", "pages", "tests", "benchmarks"))],
)
def test_imports_point_one_way(pattern):
    paths = list(ROOT.glob(pattern))
    assert paths
    for path in paths:
        assert not faults(path.read_text("utf-8"), path.relative_to(ROOT).as_posix()), path


@pytest.mark.parametrize(
    ("path", "allowed", "refused"),
    [
        ("core/risk.py", "from . import losses", "from ..ui import cache"),
        ("core/risk.py", "from learnlab.core import losses", "from learnlab import pages"),
        ("tests/views.py", "import learnlab.core.risk", "import core.risk"),
        ("ui/view.py", "from learnlab.ui import sheet", "from ui import sheet"),
        ("ui/view.py", "from .sheet import marks", "from .. import pages"),
        ("ui/view.py", "import numpy", "def late(): import streamlit as st"),
        ("ui/hosts/other.py", "import plotly", "from learnlab.ui.hosts.app import board"),
        ("ui/hosts/app/board.py", "import streamlit", "import learnlab.pages.lab"),
        ("ui/figures/erm.py", "from ..sheet import Mark", "from ..settings import link"),
        ("pages/erm.py", "from learnlab.ui import view", "from . import lab"),
    ],
)
def test_an_import_that_points_the_wrong_way_is_found(path, allowed, refused):
    assert not faults(allowed, path)
    assert faults(refused, path)


def modules_after(code):
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


EVERY_VIEW = """
from learnlab.ui import course
from learnlab.ui.settings import Settings

for page in course.pages().values():
    for function in page.views.values():
        view = function(Settings({}))
        assert (view.draft or view.compute)().panels
"""
EXPLORE = """
from learnlab import explore

assert explore("tree", [1, 2, 3, 4], list("abab"), "depth")._repr_html_()
"""
FIRST_PAGE = """
from streamlit.testing.v1 import AppTest

app = AppTest.from_file("ui/hosts/app/shell.py", default_timeout=120).run()
assert not app.exception and app.title
"""


def test_every_view_runs_without_streamlit():
    loaded = modules_after(EVERY_VIEW)
    assert "learnlab.pages.selection" in loaded
    assert "streamlit" not in loaded


def test_the_first_page_needs_neither_scikit_learn_nor_pandas():
    loaded = modules_after(FIRST_PAGE)
    assert "learnlab.pages.lab" in loaded
    assert not loaded & {"sklearn", "pandas"}


def test_importing_learnlab_loads_nothing_heavy_and_explore_needs_no_streamlit():
    assert not modules_after("import learnlab") & {"numpy", "pandas", "sklearn", "streamlit"}
    loaded = modules_after(EXPLORE)
    assert "learnlab.ui.hosts.notebook" in loaded
    assert not loaded & {"streamlit", "IPython"}


def test_numpy_is_imported_only_after_the_app_has_limited_its_threads():
    code = "import sys, app; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
