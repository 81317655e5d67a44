"""Small tables for the tests of kept work and of links."""

import io

import numpy as np
import pandas as pd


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
