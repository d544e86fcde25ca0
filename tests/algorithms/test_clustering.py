from itertools import combinations

import numpy as np
import pytest
from sklearn.cluster import AffinityPropagation
from sklearn.metrics import adjusted_rand_score, pairwise_distances

from tourkg import TourKGError
from tourkg.algorithms import clusters
from tourkg.algorithms.recommending import pool_rankings


def blobs(count, size, noise, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(count, 10)).repeat(size, axis=0) + random.normal(scale=noise, size=(count * size, 10))


@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_scikit_learn(seed):
    points = blobs(6, 12, 0.6, seed)
    similarity = -pairwise_distances(points)
    preference = np.median(similarity[np.triu_indices(len(points), 1)])
    theirs = AffinityPropagation(affinity="precomputed", preference=preference, random_state=0).fit(similarity)
    assert (
        clusters.affinity_propagation(points).exemplars.tolist()
        == theirs.cluster_centers_indices_[theirs.labels_].tolist()
    )


def test_neighbours_alone_recover_planted_clusters():
    found = clusters.affinity_propagation(blobs(40, 20, 0.1))
    assert adjusted_rand_score(np.arange(40).repeat(20), found.exemplars) > 0.99


def test_swinging_messages_are_damped_further_or_refused(monkeypatch):
    points = blobs(5, 20, 0.1)
    monkeypatch.setattr(clusters, "DAMPINGS", (0.0, 0.7))
    assert clusters.affinity_propagation(points).damping == 0.7
    monkeypatch.setattr(clusters, "DAMPINGS", (0.0,))
    with pytest.raises(TourKGError, match="did not converge"):
        clusters.affinity_propagation(points)


def test_jenks_agrees_with_trying_every_break():
    values = np.random.default_rng(0).random(12)

    def spread(parts):
        return sum(part.var() * len(part) for part in parts)

    best = min(spread(np.split(np.sort(values), breaks)) for breaks in combinations(range(1, 12), 4))
    classes = clusters.jenks_classes(values)
    assert spread(values[classes == one] for one in range(1, 6)) == pytest.approx(best)
    assert clusters.jenks_classes([0.3, 0.1, 0.3]).tolist() == [2, 1, 2]


def test_each_liked_place_has_one_vote():
    pooled = pool_rankings({"a": {"x": 300, "y": 100}, "b": {"y": 3, "a": 1}}, {"a", "b"})
    assert list(pooled.items()) == [("y", {"a": 1 / 8, "b": 3 / 8}), ("x", {"a": 3 / 8})]
