from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_selection import f_classif, r_regression

from learnlab.core import catalogue, uploads
from learnlab.core.data.describe import explained_share
from learnlab.core.drawing import MAX_POINTS, Drawing, spray, touched
from learnlab.core.errors import InputError
from learnlab.core.evaluation.experiment import Experiment
from learnlab.core.losses import ZeroOne
from learnlab.core.tables import Format, guess_roles, read, read_table
from learnlab.ui.sheet.downloads import as_csv

WINE = Drawing.copy_of(catalogue.load("wine"), "alcohol", "hue", with_classes=True)
PIXEL = np.array([0.02, 0.02])


def learning_ids(data):
    return data.ids[Experiment(data, data.pair, ZeroOne(), seed=4).parts[0].rows].tolist()


def test_an_edit_leaves_the_other_points_in_their_part_and_order():
    rng, drawing = np.random.default_rng(0), WINE
    assert len(learning_ids(drawing.dataset())) == 89
    for turn in range(30):
        edited = [
            drawing.added(rng.uniform([11, 0.5], [14, 1.5], (3, 2)), 1),
            drawing.moved(turn, np.array([12.0, 1.0])),
            drawing.without(rng.random(len(drawing.points)) < 0.03),
        ][turn % 3]
        kept = {point[0] for point in drawing.points} & {point[0] for point in edited.points}
        before, after = (
            [i for i in learning_ids(d.dataset()) if i in kept] for d in (drawing, edited)
        )
        assert before == after
        drawing = edited


def test_a_download_loads_back_unchanged():
    names = {"columns": ("=1+1", "<b>é, $x$"), "classes": ("+b", "-1", "@a")}
    drawing = replace(WINE, **names).without(np.arange(178) % 7 == 0)
    content = as_csv(drawing.rows())
    assert b",'=1+1," in content
    assert b",'@a" in content
    frame = read_table(content, "drawing.csv")
    back = uploads.from_roles(frame, "d", guess_roles(frame))
    data = drawing.dataset()
    assert (back.columns, back.classes) == (data.columns, data.classes)
    assert (back.values == data.values).all()
    assert (back.codes == data.codes).all()
    assert learning_ids(back) == learning_ids(data)


@pytest.mark.parametrize(
    ("classes", "drawn"),
    [
        ("ABCDEF", [0, 2]),
        ("ABCDEF", [0]),
        ("ABCDEF", [5]),
        ("ABCDEF", [0, 1]),
        ("", [0]),
        (["z", "NA", "b"], [0, 1, 2]),
        (["10", "9", "1.5"], [0, 1]),
    ],
)
@pytest.mark.parametrize("points", [2, 12])
def test_a_download_keeps_its_task_and_the_classes_without_points(classes, drawn, points):
    drawing = replace(Drawing.blank(bool(classes)), classes=tuple(classes))
    for code in drawn:
        drawing = drawing.added(np.random.default_rng(code).integers(3, size=(points, 2)), code)
    reading, data = read(as_csv(drawing.rows()), "d.csv", Format()), drawing.dataset()
    back = uploads.from_roles(reading.frame, "d", guess_roles(reading.frame))
    assert (back.columns, back.classes, reading.notes) == (data.columns, data.classes, [])
    for field in ("values", "codes", "ids"):
        np.testing.assert_array_equal(getattr(back, field), getattr(data, field))


def test_a_file_of_the_first_version_has_only_the_classes_of_its_points():
    frame = read_table(b"point id,x1,x2,class\n0,1,2,C\n1,3,4,A\n5,2,2,C", "d.csv")
    back = uploads.from_roles(frame, "d", guess_roles(frame))
    assert (back.classes, back.ids.tolist()) == (("A", "C"), [0, 1, 5])


def test_links_round_trip_and_the_first_format_still_opens():
    for drawing in (WINE, Drawing.blank(True), Drawing.blank(False).added(np.ones((2, 2)), 0)):
        assert Drawing.decode(drawing.encode()) == drawing
    saved = Drawing.decode(
        "1.eNqLjlaqMFTSUaowUorViY420DE0ANJgCkgrOQKlnIDYGYhdgNgViN1gKoGUoZ6pjrkeSIuRnpGpjgWEqWMUGxsLAK40FKI"
    )
    assert saved.points == ((0, 1.5, 2.25, 2), (1, 7.0, 8.0, 2))


def test_damaged_links_are_refused():
    token = WINE.encode()
    unsound = [
        replace(WINE, points=((0, np.nan, 1, 0),)),
        replace(WINE, points=((0, 1, 1, 7),)),
        replace(WINE, frame=((1, 1), (0, 1))),
    ]
    for text in [
        "",
        "1.",
        token[:-40],
        "2" + token[1:],
        "1.é",
        *(each.encode() for each in unsound),
    ]:
        with pytest.raises(InputError, match="damaged"):
            Drawing.decode(text)


def test_a_longer_spray_keeps_its_beginning_and_stops_when_full():
    path = np.column_stack([np.linspace(1, 9, 30), np.full(30, 5.0)])
    short, long = (spray(path[:n], PIXEL, np.random.default_rng(1)) for n in (10, 30))
    assert len(long) > len(short) > 5
    np.testing.assert_allclose(long[: len(short)], short)
    assert len(Drawing.blank(True).added(np.tile(long, (40, 1)), 0).points) == MAX_POINTS


def test_the_eraser_covers_the_whole_of_a_fast_stroke():
    points = np.array([[5, 5.1], [5, 6], [9.6, 5]])
    assert touched(points, np.array([[1.0, 5], [9, 5]]), PIXEL).tolist() == [True, False, False]


def test_variable_rankings_match_scikit_learn():
    wine, diabetes = catalogue.load("wine"), catalogue.load("diabetes")
    f = f_classif(wine.values, wine.codes)[0]
    np.testing.assert_allclose(explained_share(wine, None), 2 * f / (2 * f + 175))
    r = r_regression(diabetes.values, diabetes.values[:, -1])
    np.testing.assert_allclose(explained_share(diabetes, "progression"), r**2)
