"""A seeded walk over every view's controls and over damaged links, on all kinds of data.

Set WALK_STEPS for a longer one, and WALK_SEED for another.
"""

import os
import random

import numpy as np
import pytest

from benchmarks.harness import views
from learnlab.core import catalogue, uploads
from learnlab.core.drawing import Drawing
from learnlab.core.tables import read_table
from tests.apps import board_parts, healthy, key_of, open_page, widgets
from tests.pages.test_every_control import DAMAGE, settings

pytestmark = pytest.mark.usefixtures("two_runs")

STEPS, SEED = int(os.environ.get("WALK_STEPS", "6")), int(os.environ.get("WALK_SEED", "0"))
SLIDERS = ["k", "n", "p", "step", "labeling", "probe", "moved", "at", "costs", "scene", "from"]


def awkward_table(rng):
    n = rng.choice([2, 3, 7, 14, 40])
    columns = {
        "<b>flat</b>": [5] * n,
        "$x$ *ties*": [rng.randrange(3) for _ in range(n)],
        "=huge": [1e12 + rng.random() for _ in range(n)],
        "tiny": [1e-12 * rng.gauss(0, 1) for _ in range(n)],
        "gaps": [rng.choice(["", rng.random()]) for _ in range(n)],
        "wild": [rng.gauss(0, 1) * 10 ** rng.randrange(12) for _ in range(n)],
    }
    names = rng.sample(list(columns), rng.choice([1, 2, 6]))
    kinds = rng.choice([2, 3, 20])
    labels = ["[lone]", *(f"`{rng.randrange(kinds - 1)}" for _ in range(n - 1))]
    rows = [[*names, "class"], *zip(*(columns[name] for name in names), labels, strict=True)]
    frame = read_table("\n".join(",".join(map(str, row)) for row in rows).encode(), "t.csv")
    if not uploads.numeric_columns(frame):
        return awkward_table(rng)
    return uploads.to_dataset(frame, "t.csv", "class", True)


def drawing(rng):
    if rng.random() < 0.2:
        return Drawing.copy_of(catalogue.load("engel"), "income", "food expenditure", False)
    found = Drawing.blank(rng.random() < 0.7)
    for _ in range(rng.choice([0, 1, 2, 3, 15])):
        place = np.array([[rng.randrange(4), rng.randrange(4)]], dtype=float)
        found = found.added(place, rng.randrange(3) * bool(found.classes))
    return found


@pytest.mark.parametrize("address", views())
def test_no_traceback_nan_or_stale_picture(address):
    rng = random.Random(f"{SEED}{address}")
    for _ in range(max(1, STEPS // 6)):
        state = {"uploaded": awkward_table(rng)}
        app = open_page(address, state)
        app.query_params.update(
            data=rng.choice(["upload", "upload", "drawn"]), points=drawing(rng).encode()
        )
        healthy(app.run())
        for _ in range(6):
            if rng.random() < 0.25:
                app.query_params[rng.choice(SLIDERS)] = rng.choice([*DAMAGE, "2", "1,1", "0,1,1"])
            else:
                widget = rng.choice([each for each in widgets(app) if key_of(each) != "size"])
                options = settings(widget)
                rng.choice(options[-2:] if key_of(widget) == "data" else options)(widget)
            healthy(app.run())
        # What is showing is what the address alone would show.
        again = open_page(address.partition("?")[0], state)
        again.query_params.update(app.query_params)
        pictures = [[each.proto.bytes for each in board_parts(one)] for one in (app, again.run())]
        assert pictures[0] == pictures[1], app.query_params
