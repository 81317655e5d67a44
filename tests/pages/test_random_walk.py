"""A seeded walk over every view's controls and over damaged links, on all kinds of data.

Set WALK_STEPS for a longer one, and WALK_SEED for another.
"""

import os
import random

import numpy as np
import pytest

from learnlab.core import catalogue, uploads
from learnlab.core.drawing import Drawing
from learnlab.core.tables import read_table
from tests.stores import store_with
from tests.views import DAMAGE, VIEWS, Visit, options, visit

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


@pytest.mark.parametrize("address", VIEWS)
def test_no_traceback_nan_or_stale_picture(address):
    rng = random.Random(f"{SEED}{address}")
    for _ in range(max(1, STEPS // 6)):
        table = awkward_table(rng)
        here = visit(address, store_with(table), brief=True)
        data = rng.choice(["upload", "upload", "drawn"])
        here.change({"data": data, "points": drawing(rng).encode()})
        for _ in range(6):
            if rng.random() < 0.25:
                here.change({rng.choice(SLIDERS): rng.choice([*DAMAGE, "2", "1,1", "0,1,1"])})
            else:
                key = rng.choice([key for key in here.inputs if key != "size"])
                changes = options(here.control(key))
                here.change(rng.choice(changes[-2:] if key == "data" else changes))
        # What is showing is what the address alone would show.
        again = Visit(here.address, store_with(table), brief=True)
        assert (again.picture, again.refusal) == (here.picture, here.refusal), here.address
