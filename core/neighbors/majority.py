"""K-nn for two classes and a few odd K, however large, without ordering the neighbours.

Of K = 2m - 1 neighbours, the majority goes to the class that is first to have m. So it is enough
to compare the distances to each class's m-th nearest member.
"""

from collections.abc import Sequence

import numpy as np

from learnlab.core.arrays import Array, Floats
from learnlab.core.loops import chunks


def two_class_knn(X: Floats, y: Array, queries: Floats, ks: Sequence[int]) -> Array:
    """Shape (len(ks), n_queries), for points from a continuous distribution: no distances tie."""
    ranks = [(k + 1) // 2 for k in ks]

    def lead_of_class_1(asked: Array) -> Array:
        return np.subtract(*(_reach(X[y == code], asked, ranks) for code in (0, 1)))

    # Single precision is twice as fast. Where its rounding could decide, double precision does.
    lead = lead_of_class_1(queries.astype(np.float32))
    largest = max((each**2).sum(axis=1).max() for each in (X, queries))
    doubtful = (np.abs(lead) < 32 * np.finfo(np.float32).eps * largest).any(axis=0)
    lead[:, doubtful] = lead_of_class_1(queries[doubtful])
    return (lead > 0).astype(np.uint8)


def _reach(points: Floats, queries: Array, ranks: Sequence[int]) -> Array:
    """For each rank m: the squared distance to the m-th nearest point, less the query's own norm."""
    terms = np.vstack([-2 * points.T, (points**2).sum(axis=1)]).astype(queries.dtype)
    extended = np.column_stack([queries, np.ones_like(queries[:, 0])])
    reach = np.full((len(ranks), len(queries)), np.inf, dtype=queries.dtype)
    descending = sorted(
        (i for i, m in enumerate(ranks) if m <= len(points)), key=lambda i: -ranks[i]
    )
    for part in chunks(len(queries), 2**17 // max(1, len(points))):
        nearest = extended[part] @ terms
        for i in descending:
            nearest.partition(ranks[i] - 1, axis=1)
            nearest = nearest[:, : ranks[i]]
            reach[i, part] = nearest[:, -1]
    return reach
