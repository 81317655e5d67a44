"""The contours of a convex risk of two weights.

Each ray from a low point crosses a contour once. So a contour is one distance along each ray, and it
stays smooth in a valley that is far too thin for any grid.
"""

from collections.abc import Callable

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.loops import chunks, each

_AT_A_TIME = 64  # models; their scores then stay in the processor's cache


def rays(gram: Floats, count: int) -> Floats:
    """Shape (count, 2): points around the ellipse v·(gram v) = 1, the last equal to the first. With
    the inputs' Gram matrix, a step along any of them changes the scores by the same amount."""
    size = np.sqrt(gram.diagonal())
    # A pair of inputs on one straight line would give an ellipse without ends.
    root = np.linalg.cholesky(gram / size / size[:, None] + 1e-12 * np.eye(2))
    angles = np.linspace(0, 2 * np.pi, count)
    return np.asarray(np.linalg.solve(root.T, [np.cos(angles), np.sin(angles)]).T / size)


def contours(
    risk: Callable[[Floats], Floats],
    centre: Floats,
    directions: Floats,
    distances: Floats,
    levels: Floats,
) -> Floats:
    """Shape (levels, directions, 2). The risk is computed at the rising `distances` along each
    direction. A contour that lies beyond the last distance is drawn there."""
    distances = np.append(0, distances)
    places = (centre + distances[:, None] * directions[:, None]).reshape(-1, 2)
    risks = np.concatenate(each(lambda part: risk(places[part]), chunks(len(places), _AT_A_TIME)))
    # The root of a quadratic's rise is linear in the distance, so there this is exact.
    rises = np.maximum.accumulate(risks.reshape(len(directions), -1), axis=1) - risks[0]
    wanted = np.sqrt(np.maximum(levels - risks[0], 0))
    reached = np.array([np.interp(wanted, np.sqrt(np.maximum(r, 0)), distances) for r in rises])
    return np.asarray(centre + reached.T[..., None] * directions)
