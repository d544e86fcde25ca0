"""On a synthetic graph: three cities of six attractions, whose tourists stay in one."""

import json
import random

import pandas as pd
import pytest

from tourkg import TourKGError, UsageError

CITIES = ("Alba", "Brel", "Cora")


@pytest.fixture(scope="module")
def country(module_tour):
    places = [(f"{city}{n}", city, 10 + at + n / 100, 50.0) for at, city in enumerate(CITIES) for n in range(6)]
    frame = pd.DataFrame(places, columns=["id", "city", "lon", "lat"])
    module_tour.load_attractions(frame.assign(parent=frame.id.map({"Alba5": "Alba0"})))
    chance = random.Random(0)
    visits = [
        (f"{CITIES[n % 3]}{at}", str(n), CITIES[n % 3], 5) for n in range(300) for at in chance.sample(range(6), 3)
    ]
    visits += [("Alba0", "picky", "Alba", 5), ("Brel0", "picky", "Brel", 1)]
    module_tour.load_reviews(pd.DataFrame(visits, columns=["attraction_id", "tourist", "topic", "rating"]))
    module_tour.build("structure")
    module_tour.build("clusters")
    return module_tour


def ids(rows):
    return {row["id"] for row in rows}


def test_clusters_are_the_planted_communities(country, cli):
    found = json.loads(cli("clusters", "--format", "json").stdout)
    assert {frozenset(ids(one["members"])) for one in found} == {
        frozenset(f"{city}{n}" for n in range(6)) for city in CITIES
    }
    for one in found:
        assert one["label"].startswith(one["name"][:4])
        assert one["mean_km"] == pytest.approx(35 / 15 * 0.715, abs=0.02)  # six points, 715 m apart in a row
    assert [one["jenks_class"] for one in sorted(found, key=lambda one: one["score"])] == [1, 2, 3]
    assert "Alba" in cli("clusters").stdout


def test_recommend_leaves_out_the_visited_and_the_disliked(country):
    rows = country.recommend("picky", top=30)
    assert ids(rows[:4]) == {"Alba1", "Alba2", "Alba3", "Alba4"}
    assert not {"Alba0", "Alba5", "Brel0"} & ids(rows)
    assert rows[0]["why"] == "visitors to Alba0 also go"
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)


def test_filters(country, cli):
    rows = json.loads(cli("recommend", "--liked", "Brel0", "--near", "Brel3", "--km", 1, "--format", "json").stdout)
    assert ids(rows) == {"Brel2", "Brel3", "Brel4"}
    assert ids(country.recommend(liked="Brel0", city="cora")) == {f"Cora{n}" for n in range(6)}
    with pytest.raises(UsageError, match="No attraction is in"):
        country.recommend(liked="Brel0", city="Dune")
    with pytest.raises(TourKGError, match="--liked"):
        country.recommend("nobody")


def test_related_tourists_and_scores(country):
    assert {int(one) % 3 for one in ids(country.related_tourists("2", top=20))} == {2}
    scores = {row["method"]: row for row in country.evaluate_recommend()}
    assert scores["recommend"]["hit_rate"] == 1 > scores["popularity"]["hit_rate"]
