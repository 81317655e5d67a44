import io

import numpy as np
import pandas as pd

from learnlab.ui.board.packing import pack
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Sheet, Table, downloads
from tests.views import unpack

X, Y = Axis("a", (0, 1)), Axis("b", (0, 1))


def read(panel, step=0):
    content = downloads.as_csv(downloads.panel_rows(panel, step))
    return pd.read_csv(io.BytesIO(content), keep_default_na=False).to_dict("list")


def test_further_columns_follow_the_step_and_stay_on_the_server():
    columns = {"truth": [5, 6, 7], "fit": [[0, 0, 0], [1.5, 2.5, 3.5]], "id": ["=p", "q", "r"]}
    points = Mark("points", [1, 2, 3], [4, 5, 6], name="seen", show=[1, 0, 1], columns=columns)
    chart = Chart("", X, Y, [points, Mark("line", [9], [9], name="other")])
    assert read(chart, 1) == {
        "series": ["seen", "seen", "other"],
        "a": [1, 3, 9],
        "b": [4, 6, 9],
        "truth": ["5", "7", ""],
        "fit": ["1.5", "3.5", ""],
        "id": ["'=p", "r", ""],
    }
    assert "columns" not in unpack(pack(points))


def test_places_are_written_as_names_and_dates():
    region, day = Axis("region", (0, 1), levels=["e", "=n"]), Axis("day", (0, 1), dates=True)
    points = Mark("points", [-0.3, 0.3, 0.7, 1.5], [0, -1, 19_782, 19_782.5], name="p")
    found = read(Chart("", region, day, [points]))
    assert found["region"] == ["e", "e", "'=n", "'=n"]
    assert found["day"] == ["1970-01-01", "1969-12-31", "2024-02-29", "2024-02-29T12:00:00"]


def test_a_table_gives_its_plain_numbers():
    cells = [[["1 TN", "a", "1%"]], [["94 TN", "b", "−12.4%"]]]
    values = [[[1, np.nan, 0.01]], [[94, np.nan, -0.124]]]
    table = Table(["n", "word", "share"], ["no"], cells, corner="truth", values=values)
    expected = {"truth": ["no"], "n": [94], "word": ["b"], "share": [-0.124]}
    assert read(Card("", [table]), 1) == expected
    assert "values" not in unpack(pack(table))


def test_a_sample_says_so_on_its_button_in_its_name_and_in_the_file():
    points = [Mark("points", [1, 2], [3, 4], name="p")]
    panels = {"all": Chart("All", X, Y, points), "some": Chart("Some", X, Y, points, omitted=1500)}
    assert downloads.offers(Sheet(panels, [], None, [])) == {
        "all": downloads.Offer("All", "all.csv"),
        "some": downloads.Offer("Some (a sample: 1,500 examples left out)", "some-sample.csv"),
    }
    found = read(panels["some"])
    assert "leaves out 1,500 examples" in found.pop("note")[0]
    assert found == read(panels["all"])
