"""Shatter it: one labeling close up, beside a gallery of them all."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.shattering import VC_DIMENSIONS
from learnlab.core.shattering.gallery import Gallery
from learnlab.ui.sheet import Axis, Card, Chart, Mark, Sheet, Slider, marks, ragged, style

FAMILIES = {
    "halfplanes": "Half-planes",
    "origin_halfplanes": "Half-planes through the origin",
    "rectangles": "Rectangles",
    "intervals": "Intervals",
}
PAGE = 32
_PITCH = 2.25  # a thumbnail is 2 wide
_OBSTACLES = {
    "intervals": "A labeling is impossible if a −1 point lies between two +1 points.",
    "rectangles": (
        "A labeling is impossible if the smallest rectangle around the +1 points holds a −1 point."
    ),
    "halfplanes": "A labeling is impossible if the convex hulls of the two classes meet.",
    "origin_halfplanes": (
        "Mirror the −1 points through the origin. A labeling is impossible if they and the +1 "
        "points do not fit on one side."
    ),
}


def thumbnails(n_points: int) -> Floats:
    """The centre of each thumbnail on a page."""
    shown = min(2**n_points, PAGE)
    row, column = np.divmod(np.arange(shown), {2: 2, 4: 2, 8: 4, 16: 4, 32: 8}[shown])
    return np.asarray(_PITCH * np.column_stack([column, -row]))


def _closed(polygons: Sequence[Floats]) -> Floats:
    """Polygons as one outline with breaks."""
    parts = [
        part
        for corners in polygons
        if len(corners)
        for part in (corners, corners[:1], [[np.nan] * 2])
    ]
    return np.concatenate(parts) if parts else np.empty((0, 2))


def _by_step(outlines: Sequence[Floats]) -> tuple[Floats, Floats]:
    return ragged([each[:, 0] for each in outlines]), ragged([each[:, 1] for each in outlines])


def _signed(x: Any, y: Any, positive: Any, named: bool = True, **look: Any) -> list[Mark]:
    return [
        Mark(
            "points",
            x,
            y,
            name=sign * named,
            layers=(sign,),
            show=positive == code,
            **style.of_class(code),
            **look,
        )
        for code, sign in enumerate(style.SIGNS)
    ]


def _close_up(X: Floats, family: str, found: Gallery) -> Chart:
    regions = _by_step([_closed([region]) for region in found.regions])
    if found.weights is not None:  # a half-plane goes on beyond the square
        regions = marks.half_plane(found.weights, np.zeros(2), 20)
    drawn = [
        Mark("area", *regions, "class1", "predicts +1", opacity=0.28),
        Mark(
            "line",
            *_by_step([_closed(each) for each in found.evidence]),
            "bad",
            "obstacle",
            dash="dash",
        ),
    ]
    if family == "origin_halfplanes":
        mirrored = ~found.positive & ~found.possible[:, None]
        drawn += [
            marks.dot(0, 0, name="origin", symbol="cross"),
            Mark("points", -X[:, 0], -X[:, 1], "class0", "mirrored", ring=True, show=mirrored),
        ]
    drawn += [
        *_signed(X[:, 0], X[:, 1], found.positive, size=16),
        Mark(
            "points",
            X[:, 0],
            X[:, 1],
            "bad",
            ring=True,
            size=28,
            show=found.trapped,
            layers=("obstacle",),
        ),
    ]
    side = (-1.02, 1.02)
    return Chart(
        "One labeling",
        Axis("x1", side),
        marks.bare(side) if family == "intervals" else Axis("x2", side),
        drawn,
        pointer=(
            "Click a point to flip its label, drag it to move it, or click elsewhere to add one."
        ),
        hint="Click or drag a point.",
        equal=True,
    )


def _gallery(X: Floats, found: Gallery) -> Chart:
    centres, total = thumbnails(len(X)), len(found.possible)
    shown, square = len(centres), np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    regions = [
        _closed([found.regions[start + i] + centre for i, centre in enumerate(centres)])
        for start in range(0, total, shown)
    ]
    frames, points = (
        _closed([square + centre for centre in centres]).T,
        (centres[:, None] + X).reshape(-1, 2).T,
    )
    impossible = ~found.possible.reshape(-1, shown)
    current = centres[np.arange(total) % shown, None] + 1.06 * square[[0, 1, 2, 3, 0]]
    drawn = [
        Mark(
            "area", *_by_step(regions), "class1", opacity=0.22, every=shown, layers=("predicts +1",)
        ),
        Mark(
            "area",
            frames[0],
            frames[1],
            "bad",
            opacity=0.13,
            show=np.repeat(impossible, 6, axis=1),
            layers=("impossible",),
            every=shown,
        ),
        Mark("line", frames[0], frames[1], "muted", width=1),
        *_signed(
            points[0],
            points[1],
            found.positive.reshape(len(impossible), -1),
            False,
            size=9 if shown < 32 else 5.5,
            every=shown,
        ),
        Mark(
            "points",
            centres[:, 0] + 0.85,
            centres[:, 1] + 0.85,
            "bad",
            "impossible",
            symbol="x",
            size=11,
            show=impossible,
            every=shown,
        ),
        Mark("line", current[..., 0], current[..., 1], "ink", "shown close up", width=3),
    ]
    x, y = (marks.bare((along.min() - 1.15, along.max() + 1.15)) for along in centres.T)
    title = f"All {total:,} labelings" + f", {shown} at a time" * (total > shown)
    return Chart(
        title,
        x,
        y,
        drawn,
        pointer="Click a labeling to see it close up.",
        equal=True,
        subject=str(shown),
    )


def shatter(X: Floats, family: str, found: Gallery) -> Sheet:
    n, total, count = len(X), len(found.possible), int(found.possible.sum())
    d, name = VC_DIMENSIONS[family], FAMILIES[family].lower()
    if count == total:
        meaning = f"This set is shattered, so the VC dimension is at least {n}."
    elif n <= d:
        meaning = f"This set is not shattered, but another set of {n} points is."
    else:
        meaning = f"This set is not shattered, and neither is any other set of {n} points."
    claim = f"{meaning}\n{_OBSTACLES[family]}"
    # Every sentence is about as long, so that dragging a point never changes the charts' height.
    sentences = []
    for labeling, possible in enumerate(found.possible.tolist()):
        page = f" This is page {labeling // PAGE + 1} of {total // PAGE}." * (total > PAGE)
        tally = f"{FAMILIES[family]} give {count:,} of the {total:,} labelings.{page}"
        sentences.append((f"This labeling is {'possible' if possible else 'impossible'}.", tally))
    return Sheet(
        {
            "points": _close_up(X, family, found),
            "gallery": _gallery(X, found),
            "claim": Card(f"The VC dimension of {name} is {d}", notes=[claim]),
        },
        ["points gallery", "points claim"],
        Slider("labeling", "labeling", range(total), 1),
        sentences,
        {
            "n": n,
            "count": count,
            "total": total,
            "d": d,
            "family": name,
            "possible": found.possible,
        },
        columns=(1, 1.15),
        rows=(3.2, 1),
    )
