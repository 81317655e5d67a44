"""Small tables that tests upload, keep and learn from."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd

from learnlab.core.data import Dataset


def apples(rows=60):
    rng = np.random.default_rng(5)
    kind = rng.integers(2, size=60)
    frame = pd.DataFrame(
        {
            "step": np.arange(1, 61),
            "farm": np.array(["hill", "lake", "vale"])[(kind + rng.integers(2, size=60)) % 3],
            "mass": (150 + 12 * kind + rng.normal(0, 15, 60)).round(1),
            "sugar": (11 + kind + rng.normal(0, 1, 60)).round(2),
            "acid": (3 + rng.normal(0, 0.3, 60)).round(2),
            "kind": np.array(["cox", "gala"])[kind],
        }
    )
    return frame.head(rows)


def as_csv(frame, **options):
    return frame.to_csv(index=False, lineterminator="\n", **options).encode()


def as_workbook(**sheets):
    with pd.ExcelWriter(content := io.BytesIO()) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return content.getvalue()


def mixed_table(classify=True, rows=120, seed=0):
    """A data set with a number, a yes/no column, a text column of three values and a date."""
    rng = np.random.default_rng(seed)
    age, smoker = rng.uniform(18, 65, rows).round(), rng.integers(2, size=rows)
    region, day = rng.integers(3, size=rows), rng.integers(19_700, 20_100, size=rows)
    cost = 100 * age + 5000 * smoker + 3000 * (region == 1) + rng.normal(0, 500, rows)
    data = Dataset(
        "mixed.csv",
        ("age", "smoker", "region", "joined", "cost"),
        np.column_stack([age, smoker, region, day, cost]),
        pair=("age", "smoker"),
        input="age",
        target="cost",
        levels={"smoker": ("no", "yes"), "region": ("east", "north", "southwest")},
        dates=("joined",),
    )
    if not classify:
        return data
    return replace(data, label="plan", classes=("basic", "full"), codes=(cost > 7500).astype(int))
