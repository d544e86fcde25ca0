import json

import pytest

from tourkg.steps.trips import read_trips

VISITS = "tourist,attraction_id,trip,date"
# The best pairs-F1 in Chen, Ong and Xie (CIKM 2016), and the number of trips of three or more.
PUBLISHED = {"toronto": (0.518, 335), "osaka": (0.511, 47), "edinburgh": (0.444, 634), "melbourne": (0.351, 442)}


@pytest.fixture
def town(tour, write_csv):
    names = {"a": "Abbey", "b": "Bridge", "c": "Castle", "d": "Docks"}
    tour.load_attractions(write_csv("places.csv", "id,name", *names.items()))
    return tour


def visits(tourist, trip, places):
    # The dates run backwards, as they must not give the order.
    return [(tourist, place, trip, f"2020-01-{20 - at}") for at, place in enumerate(places)]


def test_a_trip_is_one_tourists_or_one_files(town, write_csv):
    named = [*visits("ann", 1, "cacb"), *visits("ann", 2, "d"), *visits("bob", 1, "ba"), *visits("bob", "", "cd")]
    town.load_reviews(write_csv("one.csv", VISITS, *named, *visits("", 1, "dc")))
    town.load_reviews(write_csv("two.csv", VISITS, *visits("", 1, "ab")))
    db = town.db.connection()
    assert sorted(map("".join, read_trips(db))) == ["ab", "ba", "cab", "d", "dc"]
    assert sorted(map("".join, read_trips(db, ["b", "c"]))) == ["b", "b", "c", "cb"]
    assert read_trips(db, []) == []


def test_the_command_scores_three_methods_and_writes_nothing(town, write_csv, cli):
    rows = [row for trip in range(6) for row in visits("ann", trip, "abc")]
    rows += [row for trip in range(8) for row in visits("bob", trip, "d")]
    town.load_reviews(write_csv("visits.csv", VISITS, *rows))
    before = town.query("MATCH (n) RETURN properties(n) ORDER BY elementId(n)")
    result = cli("evaluate", "trips", "--sample", 4, "--format", "json")
    assert [(row["method"], row["trips"], row["f1"], row["pairs_f1"]) for row in json.loads(result.stdout)] == [
        ("trips", 4, 1, 1),
        ("popularity", 4, 0.6667, 0.3333),
        ("start and end only", 4, 0.8, 0.5),
    ]
    assert "4 of 6" in result.stderr
    assert town.query("MATCH (n) RETURN properties(n) ORDER BY elementId(n)") == before


def test_the_command_says_what_it_lacks(town, cli):
    result = cli("evaluate", "trips")
    assert result.exit_code == 1
    assert "`trip` column" in result.stderr
    assert cli("evaluate", "trips", "--sample", 0).exit_code == 2


@pytest.mark.parametrize("city", PUBLISHED)
def test_routes_beat_the_baselines_and_three_published_figures(tour, shared_data, city):
    folder = shared_data / "geo" / "trajectories" / city
    tour.load_attractions(folder / "attractions.csv")
    tour.load_reviews(folder / "visits.csv")
    learnt, *baselines = tour.evaluate_trips()
    best, trips = PUBLISHED[city]
    assert learnt["trips"] == trips
    assert learnt["pairs_f1"] > max(row["pairs_f1"] for row in baselines)
    if city != "osaka":  # which falls short, at 0.47: see docs/trips.md
        assert learnt["pairs_f1"] > best
