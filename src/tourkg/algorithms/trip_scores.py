"""How well routes match the trips that tourists made, by the protocol of Chen, Ong and Xie (CIKM 2016)."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import Any

import numpy as np

from tourkg.algorithms.trips import TripModel

SHORTEST = 3  # in a shorter trip, the two ends leave nothing to predict


def f1(trip: Sequence[int], route: Sequence[int]) -> float:
    """Over places, the two ends among them."""
    return _overlap(set(trip), set(route))


def pairs_f1(trip: Sequence[int], route: Sequence[int]) -> float:
    """Over ordered pairs of places, adjacent or not."""
    return _overlap(set(combinations(trip, 2)), set(combinations(route, 2)))


def _overlap(true: set[Any], found: set[Any]) -> float:
    return 2 * len(true & found) / (len(true) + len(found))


def scored_trips(trips: Sequence[Sequence[int]], most: int, seed: int) -> list[int]:
    """The numbers of the trips that are long enough to score; a sample where there are over `most`."""
    numbers = [number for number, trip in enumerate(trips) if len(trip) >= SHORTEST]
    if len(numbers) <= most:
        return numbers
    return sorted(np.random.default_rng(seed).choice(numbers, most, replace=False).tolist())


def leave_one_out(
    trips: Sequence[Sequence[int]], points: Any, numbers: Sequence[int]
) -> Iterator[dict[str, tuple[float, float]]]:
    """For each numbered trip, each method's F1 and pairs-F1 when given its ends, its length and the other trips."""
    model = TripModel(trips, points)
    visits = np.bincount(list(chain.from_iterable(trips)), minlength=len(points))
    for number in numbers:
        trip = trips[number]
        start, end = trip[0], trip[-1]
        popular = np.argsort(np.bincount(trip, minlength=len(points)) - visits, kind="stable")[: len(trip)].tolist()
        routes = {
            "trips": model.without(number).route(start, end, len(trip)) or [start, end],
            "popularity": [start, *[one for one in popular if one not in (start, end)][: len(trip) - 2], end],
            "start and end only": [start, end],
        }
        yield {method: (f1(trip, route), pairs_f1(trip, route)) for method, route in routes.items()}
