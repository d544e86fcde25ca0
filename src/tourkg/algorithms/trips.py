"""The route between two places that agrees best with tourists' own trips.

A trip is taken to be a Markov chain that repeats no place. The chain's paths from the start to the end give the
chance that one place comes before another, and the route is the one with the most pairs expected to be right.
"""

import copy
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tourkg.algorithms.travel import Floats, great_circle_km

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

# Chosen on Vienna, Delhi and Perth: see docs/trips.md. Distances are in legs, a leg being the trips' median.
_SKIP = 0.5  # what a move is worth for each stop in between
_LONGEST_SKIP = 5
_REVERSE = 0.8  # what a move says of the opposite one
_PRIOR_MOVES = 15  # popularity and distance count as this many moves out of each place
_NEAR, _DECAY = 0.5, 1.5  # the prior falls as (distance + _NEAR) ** -_DECAY
_DETOUR_DECAY = 0.5
_UNKNOWN_LEGS = 3.0  # any distance or detour that involves a place with no position

# These bound the work of one query.
_CANDIDATES = 60
_PATHS = 1000


class TripModel:
    """Learns from `trips`, which hold row numbers of `points`: (longitude, latitude), or NaN where unknown."""

    def __init__(self, trips: Sequence[Sequence[int]], points: Any) -> None:
        self._points = np.asarray(points, float).reshape(-1, 2)
        self._trips = [list(dict.fromkeys(trip)) for trip in trips]
        self._visits, self._moves, self._legs, self._leg_trips = self._count(self._trips)
        self._leg_km = _typical(self._legs)

    def without(self, trip: int) -> Self:
        """The model as if it had never seen its trip of that number, for less than the cost of learning again."""
        visits, moves, _, _ = self._count([self._trips[trip]])
        other, kept = copy.copy(self), self._leg_trips != trip
        other._trips = [*self._trips]
        other._trips[trip] = []
        other._visits, other._moves = self._visits - visits, self._moves - moves
        other._legs, other._leg_trips = self._legs[kept], self._leg_trips[kept]
        other._leg_km = _typical(other._legs)
        return other

    def route(
        self,
        start: int,
        end: int,
        stops: int,
        must: Collection[int] = (),
        allowed: Flags | None = None,
        clashes: Mapping[int, Collection[int]] = {},
    ) -> list[int] | None:
        """`stops` different places, the two ends among them; None where no such route is found.

        It holds all of `must`, and otherwise only `allowed` places. It never holds a place together with one of
        its `clashes`, which need be given in one direction only.
        """
        fixed = [start, end, *sorted(set(must) - {start, end})]
        rivals = _both_ways(clashes)
        barred = set().union(*(rivals.get(one, ()) for one in fixed))
        if start == end or stops < len(fixed) or not barred.isdisjoint(fixed):
            return None
        if stops == 2:
            return [start, end]
        usable = np.ones(len(self._points), bool) if allowed is None else np.array(allowed, bool)
        usable[[*fixed, *barred]] = False
        ranked = self._ranked(fixed, usable)
        if len(fixed) + len(ranked) < stops:
            return None
        found = self._best(fixed, ranked[: _CANDIDATES + stops], stops, rivals)
        # Clashes may use up the likeliest places.
        return found or self._best(fixed, _compatible(ranked, rivals)[: _CANDIDATES + stops], stops, rivals)

    def _count(self, trips: list[list[int]]) -> tuple[Ints, Any, Floats, Ints]:
        """Visits to each place, moves between places, and each leg's kilometres and trip."""
        size = len(self._points)
        places = np.fromiter(chain.from_iterable(trips), np.intp)
        owners = np.repeat(np.arange(len(trips)), np.fromiter(map(len, trips), np.intp))
        origins = [np.flatnonzero(owners[gap:] == owners[:-gap]) for gap in range(1, _LONGEST_SKIP + 1)]
        at, skipped = np.concatenate(origins), np.repeat(np.arange(_LONGEST_SKIP), [len(one) for one in origins])
        moves = csr_array((_SKIP**skipped, (places[at], places[at + skipped + 1])), shape=(size, size))
        legs = great_circle_km(self._points[places[origins[0]]], self._points[places[origins[0] + 1]])
        return np.bincount(places, minlength=size), moves, legs, owners[origins[0]]

    def _distances(self, origins: Ints, targets: Ints) -> Floats:
        return great_circle_km(self._points[origins, None], self._points[targets]) / self._leg_km

    def _chances(self, origins: Ints, targets: Ints) -> Floats:
        """Of moving from each origin to each target: the counts, shrunk towards what is popular and near."""
        distances = np.nan_to_num(self._distances(origins, targets), nan=_UNKNOWN_LEGS)
        prior = (self._visits[targets] + 1) / (distances + _NEAR) ** _DECAY * (origins[:, None] != targets)
        prior /= prior.sum(axis=1, keepdims=True)
        counts = self._moves[origins] + _REVERSE * self._moves[:, origins].T
        totals = counts.sum(axis=1)[:, None] + _PRIOR_MOVES
        return np.asarray((counts[:, targets].toarray() + _PRIOR_MOVES * prior) / totals)

    def _ranked(self, fixed: list[int], usable: Flags) -> Ints:
        """The usable places, first those most often reached from a fixed one."""
        chances = self._chances(np.array(fixed), np.arange(len(self._points)))
        places = np.flatnonzero(usable)
        # The geometric mean keeps what lies midway between two distant ends.
        chances = chances[:, places]
        return places[np.argsort(-chances.sum(axis=0) - 2 * np.sqrt(chances[0] * chances[1]), kind="stable")]

    def _best(self, fixed: list[int], others: Ints, stops: int, rivals: dict[int, set[int]]) -> list[int] | None:
        places = np.concatenate([fixed, others]).astype(np.intp)
        distances = self._distances(places, places)
        detours = np.nan_to_num(distances[0] + distances[1] - distances[0, 1], nan=_UNKNOWN_LEGS)
        weights = self._chances(places, places) / (1 + detours) ** _DETOUR_DECAY
        excludes = np.eye(len(places), dtype=bool)
        for at, place in enumerate(places.tolist()):
            if place in rivals:
                excludes[at] |= np.isin(places, list(rivals[place]))
        drawn = _draw_paths(weights, excludes, len(fixed), stops)
        if drawn is None:
            return None
        return [int(places[at]) for at in _consensus(*drawn, excludes, len(fixed))]


def _typical(legs: Floats) -> float:
    known = legs[legs > 0]
    return float(np.median(known)) if len(known) else 1.0


def _both_ways(clashes: Mapping[int, Collection[int]]) -> dict[int, set[int]]:
    rivals: dict[int, set[int]] = {}
    for one, others in clashes.items():
        for other in set(others) - {one}:
            rivals.setdefault(one, set()).add(other)
            rivals.setdefault(other, set()).add(one)
    return rivals


def _compatible(ranked: Ints, rivals: dict[int, set[int]]) -> Ints:
    """Many places of which no two clash, in the same order. Those that rule out the fewest are taken first."""
    left = set(ranked.tolist())
    for place in sorted(ranked.tolist(), key=lambda one: len(left & rivals.get(one, set()))):
        if place in left:
            left -= rivals.get(place, set())
    return ranked[np.isin(ranked, list(left))]


def _draw_paths(weights: Floats, excludes: Flags, fixed: int, stops: int) -> tuple[Ints, Floats] | None:
    """Paths from place 0 to place 1 through all of the first `fixed`, with their chances. All, where they are few."""
    size, random = len(weights), np.random.default_rng(0)
    inner = weights * (np.arange(size) > 1)
    # Looking ahead to the end, and to the places still owed, keeps the draw on paths that will count.
    ahead = [weights[:, 1] + 1e-300]
    for _ in range(stops - 3):
        onward = inner @ ahead[-1]
        ahead.append(onward / onward.max() + 1e-300)
    log_reach = np.log((weights + weights @ weights)[:, 2:fixed] * ~excludes[:, 2:fixed] + excludes[:, 2:fixed])

    paths, chances, free = np.zeros((1, 1), np.intp), np.ones(1), ~excludes[:1]
    for slots in range(stops - 2, 0, -1):
        owed = free[:, 2:fixed]
        spare = (owed.sum(axis=1) < slots)[:, None] | (np.arange(size) < fixed)
        outlook = ahead[slots - 1] * np.exp(np.maximum(owed @ log_reach.T, -300))
        extended = chances[:, None] * inner[paths[:, -1]] * (free & spare)
        if not extended.any():
            return None
        kept, mass = _thin((extended * outlook).ravel(), random)
        parents, places = np.divmod(kept, size)
        paths, free = np.column_stack([paths[parents], places]), free[parents] & ~excludes[places]
        chances = mass / outlook[parents, places]
        chances /= chances.max()
    chances *= ahead[0][paths[:, -1]]
    return np.column_stack([paths, np.ones(len(paths), np.intp)]), chances / chances.sum()


def _thin(mass: Floats, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Priority sampling: at most `_PATHS` entries, reweighted so that sums over them stay unbiased."""
    kept = np.flatnonzero(mass)
    if len(kept) <= _PATHS:
        return kept, mass[kept]
    priorities = mass[kept] / (1 - random.random(len(kept)))
    order = np.argpartition(-priorities, _PATHS)
    kept = kept[order[:_PATHS]]
    return kept, np.maximum(mass[kept], priorities[order[_PATHS]])


def _consensus(paths: Ints, chances: Floats, excludes: Flags, fixed: int) -> list[int]:
    """The path that shares the most ordered pairs with the others, improved by moving or replacing single stops."""
    size = len(excludes)
    earlier, later = np.triu_indices(paths.shape[1], 1)
    pairs = paths[:, earlier] * size + paths[:, later]
    before = np.bincount(pairs.ravel(), np.repeat(chances, len(earlier)), size * size)
    route: list[int] = paths[before[pairs].sum(axis=1).argmax()].tolist()
    before = before.reshape(size, size)
    improved = True
    while improved:
        improved = False
        for place in route[1:-1]:
            at = route.index(place)
            rest = route[:at] + route[at + 1 :]
            # What each place would add in each gap of the rest.
            gains = before[rest[:-1]].cumsum(axis=0) + before.T[rest[:0:-1]].cumsum(axis=0)[::-1]
            gains[:, np.arange(size) != place if place < fixed else excludes[rest].any(axis=0)] = -1
            gap, best = divmod(int(gains.argmax()), size)
            if gains[gap, best] > gains[at - 1, place] + 1e-9:
                route, improved = [*rest[: gap + 1], best, *rest[gap + 1 :]], True
    return route
