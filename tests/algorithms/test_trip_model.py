from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tourkg.algorithms.trip_scores import f1, leave_one_out, pairs_f1, scored_trips
from tourkg.algorithms.trips import TripModel


def street(places):
    """Places 170 m apart, from west to east."""
    return np.array([(116 + 0.002 * at, 40) for at in range(places)])


def nowhere(places):
    return np.full((places, 2), np.nan)


@pytest.mark.parametrize(
    ("route", "places", "pairs"),
    [
        ([1, 2, 3, 4], 1, 1),
        ([1, 3, 2, 4], 1, 5 / 6),  # all but 2 before 3
        ([1, 2, 9, 4], 3 / 4, 3 / 6),  # 12, 14 and 24
        ([1, 4], 2 / 3, 2 / 7),  # one pair: precision 1, recall 1/6
        ([4, 3, 2, 1], 1, 0),
    ],
)
def test_the_measures(route, places, pairs):
    assert f1([1, 2, 3, 4], route) == pytest.approx(places)
    assert pairs_f1([1, 2, 3, 4], route) == pytest.approx(pairs)


@pytest.mark.parametrize("points", [street(300), nowhere(300), np.zeros((300, 2))])
def test_planted_trips_are_recovered_among_noise(points):
    random = np.random.default_rng(1)
    planted = [[0, 207, 3, 150, 9], [1, 8, 299, 5, 120, 64, 33, 2]]
    model = TripModel(planted * 20 + random.integers(300, size=(600, 3)).tolist(), points)
    for trip in planted:
        assert model.route(trip[0], trip[-1], len(trip)) == trip
        assert model.route(trip[-1], trip[0], len(trip)) == trip[::-1]


def test_legs_of_different_trips_are_joined():
    assert TripModel([[0, 5], [5, 2], [2, 7]] * 10 + [[3]] * 50, nowhere(9)).route(0, 7, 4) == [0, 5, 2, 7]


def test_with_no_trips_the_route_follows_the_street():
    assert TripModel([], street(12)).route(3, 7, 5) == [3, 4, 5, 6, 7]


def test_a_place_that_must_be_seen_takes_its_natural_turn():
    trips = [[0, 1, 2, 3, 4]] * 50 + [[0, 150, 1]] * 2
    assert TripModel(trips, nowhere(200)).route(0, 4, 6, must=[150]) == [0, 150, 1, 2, 3, 4]


def test_a_route_is_found_when_all_the_likely_places_clash():
    clashes = {one: range(2, 100) for one in range(2, 100)}
    route = TripModel([[0, one, 1] for one in range(2, 100)] * 3, nowhere(104)).route(0, 1, 6, clashes=clashes)
    assert len(set(route)) == 6
    assert sum(one in clashes for one in route) <= 1


def test_a_route_may_hold_every_place():
    assert sorted(TripModel([[0, 1, 2]], street(90)).route(0, 89, 90, must=range(20, 60))) == list(range(90))


PLACE = st.integers(0, 6)


@given(
    trips=st.lists(st.lists(PLACE, max_size=6), max_size=6),
    ends=st.tuples(PLACE, PLACE),
    stops=st.integers(0, 8),
    must=st.lists(PLACE, max_size=2),
    avoid=st.sets(PLACE, max_size=2),
    clashes=st.dictionaries(PLACE, st.sets(PLACE, max_size=2), max_size=2),
)
def test_a_route_keeps_the_rules_and_is_found_whenever_one_exists(trips, ends, stops, must, avoid, clashes):
    def keeps_the_rules(route):
        return (
            len(set(route)) == len(route) == stops >= 2
            and (route[0], route[-1]) == ends
            and set(must) <= set(route)
            and not (avoid - {*ends, *must}) & set(route)
            and not any(b in clashes.get(a, ()) or a in clashes.get(b, ()) for a, b in combinations(route, 2))
        )

    points = np.vstack([street(5), nowhere(2)])
    route = TripModel(trips, points).route(*ends, stops, must, ~np.isin(range(7), list(avoid)), clashes)
    if route is None:
        assert not any(map(keeps_the_rules, permutations(range(7), stops)))
    else:
        assert keeps_the_rules(route)


def test_leaving_a_trip_out_equals_never_having_seen_it():
    random = np.random.default_rng(2)
    points, trips = 116 + random.random((15, 2)) / 10 - [0, 76], [random.permutation(15)[:5] for _ in range(20)]
    model = TripModel(trips, points)
    for number, trip in enumerate(trips):
        fresh = TripModel(trips[:number] + trips[number + 1 :], points)
        assert model.without(number).route(trip[0], trip[-1], 5) == fresh.route(trip[0], trip[-1], 5)


def test_a_scored_trip_does_not_vote_for_itself():
    (scores,) = leave_one_out([[0, 3, 1], [0, 2, 1]], nowhere(4), [0])
    assert scores["trips"] == scores["popularity"] == pytest.approx((2 / 3, 1 / 3))


def test_the_sample_is_seeded_and_holds_only_long_trips():
    trips = [[0, 1], [0, 1, 2]] * 50
    assert scored_trips(trips, 50, 0) == list(range(1, 100, 2))
    assert scored_trips(trips, 5, 0) == scored_trips(trips, 5, 0) != scored_trips(trips, 5, 1)
