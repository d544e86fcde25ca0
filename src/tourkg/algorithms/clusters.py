"""Affinity propagation over each point's nearest neighbours, and Jenks' natural breaks."""

from typing import Any, NamedTuple

import numpy as np

from tourkg.core.errors import TourKGError
from tourkg.core.progress import progress

# Messages pass only between near points: all pairs of 11,000 would take 6 GB. A smaller set is exact.
NEIGHBOURS = 300
DAMPINGS = (0.5, 0.7, 0.9, 0.97)
STEADY_ROUNDS = 15  # at a damping of 0.5; slower messages must be watched for longer
ROUND_LIMIT = 15  # times that
_BLOCK = 500


class Clustering(NamedTuple):
    exemplars: Any  # for each point, the row of its cluster's exemplar
    damping: float


def affinity_propagation(vectors: Any, seed: int = 0) -> Clustering:
    """Similarity is minus the Euclidean distance, as in the paper, and each point's preference is its median."""
    random = np.random.default_rng(seed)
    neighbours, similarity = _nearest(vectors)
    sample = vectors[random.permutation(len(vectors))[:2_000]]
    similarity[:, 0] = -np.median(distances(sample, sample)[np.triu_indices(len(sample), 1)])
    similarity += 1e-6 * random.standard_normal(similarity.shape)  # exact ties make the messages swing
    for damping in DAMPINGS:
        exemplars = _exchange_messages(neighbours, similarity, damping)
        if exemplars is not None:
            return Clustering(_assign(vectors, exemplars), damping)
    raise TourKGError(
        f"Affinity propagation did not converge, even at a damping of {DAMPINGS[-1]}, so no clusters were stored. "
        "Try `tourkg build clusters --seed 1`."
    )


def distances(a: Any, b: Any) -> Any:
    return np.sqrt(np.maximum((a**2).sum(axis=1)[:, None] + (b**2).sum(axis=1) - 2 * a @ b.T, 0))


def _nearest(vectors: Any) -> tuple[Any, Any]:
    """Each row starts with the point itself."""
    width = min(NEIGHBOURS + 1, len(vectors))
    neighbours, similarity = np.empty((len(vectors), width), np.intp), np.empty((len(vectors), width))
    for start in range(0, len(vectors), _BLOCK):
        rows = slice(start, start + _BLOCK)
        apart = distances(vectors[rows], vectors)
        np.fill_diagonal(apart[:, start:], -1)
        neighbours[rows] = np.argpartition(apart, (0, width - 1), axis=1)[:, :width]
        similarity[rows] = -np.take_along_axis(apart, neighbours[rows], axis=1)
    return neighbours, similarity


def _exchange_messages(neighbours: Any, similarity: Any, damping: float) -> Any:
    """The exemplars, once they have stayed the same for long enough; None if they never do."""
    rows = np.arange(len(neighbours))
    responsibility, availability = np.zeros_like(similarity), np.zeros_like(similarity)
    needed = round(STEADY_ROUNDS * 0.5 / (1 - damping))
    chosen, steady = np.zeros(len(rows), bool), 0
    with progress(f"Clustering at a damping of {damping}") as advance:
        for _ in range(ROUND_LIMIT * needed):
            offers = availability + similarity
            best = offers.argmax(axis=1)
            update = similarity - offers[rows, best][:, None]
            offers[rows, best] = -np.inf
            update[rows, best] = similarity[rows, best] - offers.max(axis=1)
            responsibility += (1 - damping) * (update - responsibility)

            support = np.maximum(responsibility, 0)
            support[:, 0] = responsibility[:, 0]
            update = np.bincount(neighbours.ravel(), support.ravel(), len(rows))[neighbours] - support
            update[:, 1:] = np.minimum(update[:, 1:], 0)
            availability += (1 - damping) * (update - availability)

            before, chosen = chosen, availability[:, 0] + responsibility[:, 0] > 0
            steady = steady + 1 if (before == chosen).all() and chosen.any() else 0
            if steady >= needed:
                return np.flatnonzero(chosen)
            advance(1)
    return None


def _assign(vectors: Any, exemplars: Any) -> Any:
    """Each point to its nearest exemplar, after making each cluster's most central member that."""
    nearest = distances(vectors, vectors[exemplars]).argmin(axis=1)
    groups = (np.flatnonzero(nearest == cluster) for cluster in np.unique(nearest))
    central = np.array([group[distances(vectors[group], vectors[group]).sum(axis=1).argmin()] for group in groups])
    return central[distances(vectors, vectors[central]).argmin(axis=1)]


def jenks_classes(values: Any, classes: int = 5) -> Any:
    """Each value's class, from 1 for the lowest, under the breaks with the least variance within classes."""
    distinct, position, counts = np.unique(values, return_inverse=True, return_counts=True)
    size, total, squares = (np.concatenate([[0], np.cumsum(counts * distinct**power)]) for power in range(3))
    # spread[a, b]: the sum of squared deviations of the distinct values a to b - 1.
    members = size[None] - size[:, None]
    spread = squares[None] - squares[:, None] - (total[None] - total[:, None]) ** 2 / np.maximum(members, 1)
    spread[members <= 0] = np.inf
    least, last_break = spread[0], []
    for _ in range(min(classes, len(distinct)) - 1):
        options = least[:, None] + spread
        least = options.min(axis=0)
        last_break.append(options.argmin(axis=0))
    breaks = [len(distinct)]
    for choice in reversed(last_break):
        breaks.insert(0, choice[breaks[0]])
    return np.searchsorted(breaks, position, side="right") + 1
