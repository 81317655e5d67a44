"""One extra input lifts the examples out of their plane. A flat cut in that space is a curved
boundary in the plane."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from learnlab.core.arrays import Floats
from learnlab.core.splits import Scaling

FEATURES: dict[str, tuple[str, Callable[[Floats, Floats], Floats]]] = {
    "radius": ("x₁² + x₂²", lambda x1, x2: x1**2 + x2**2),
    "product": ("x₁·x₂", lambda x1, x2: x1 * x2),
    "square": ("x₁²", lambda x1, x2: x1**2),
    "cube": ("x₁³", lambda x1, x2: x1**3),
}


@dataclass(frozen=True, eq=False)
class Lift:
    feature: str
    scaling: Scaling  # of the extra input

    @classmethod
    def of(cls, X: Floats, feature: str) -> "Lift":
        return cls(feature, Scaling.fit(FEATURES[feature][1](X[:, :1], X[:, 1:])))

    def __call__(self, X: Floats) -> Floats:
        """From shape (..., 2) to (..., 3)."""
        height = self.scaling(FEATURES[self.feature][1](X[..., :1], X[..., 1:]))
        return np.concatenate([X, height], axis=-1)


def seen_from(points: Floats, tilts: Floats) -> Floats:
    """Shape (tilts, n): how high on the screen each point (x₁, x₂, height) is. A tilt of 0 looks
    down from above, and a tilt of 1 looks from the side."""
    angles = tilts[:, None] * np.pi / 2
    return np.asarray(points[:, 1] * np.cos(angles) + points[:, 2] * np.sin(angles))
