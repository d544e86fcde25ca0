"""Plans in a synthetic town."""

import csv
import io
import json
from functools import partial

import pandas as pd
import pytest

from tourkg import TourKGError, UsageError
from tourkg.algorithms.plans import planner

MONDAY, TUESDAY = "2027-05-10", "2027-05-11"
COLUMNS = ["id", "name", "lon", "lat", "review_count", "price", "opening_hours", "visit_minutes", "parent"]
PLACES = [
    ("inn", "青石老街", 116.400, 39.900, 500, None, "全天", None, None),
    ("museum", "白鹭博物馆", 116.410, 39.905, 9000, 50, None, None, None),
    ("temple", "松风寺", 116.390, 39.910, 3000, 30, "14:00-17:00（15:00停止入园）", 80, None),
    ("park", "柳浪公园", 116.380, 39.890, 4000, 10, "春节 06:00-07:00", None, None),
    ("pagoda", "望江塔", 116.381, 39.891, 2000, 20, None, None, "park"),
    ("rink", "北湖冰场", 116.401, 39.901, 90000, 80, "9:00-17:00", None, None),
    ("shut", "听雨园", 116.402, 39.902, 90000, 5, "暂停开放", None, None),
    ("county", "青石县", 116.403, 39.903, 90000, None, None, None, None),
    ("wall", "云岭长城", 116.100, 40.200, 20000, 40, None, None, None),
    ("lake", "天镜湖", 117.100, 39.400, 100, 40, None, None, None),
    ("east", "东关广场", 116.420, 39.900, 300, None, None, 60, None),
    ("west", "西关广场", 116.380, 39.900, 300, None, None, 60, None),
    ("lost", "无名园", None, None, 100, None, None, None, None),
]
ALL_BUT_SQUARES = [place[0] for place in PLACES if place[0] not in ("east", "west")]


@pytest.fixture(scope="module")
def town(module_tour):
    module_tour.load_attractions(pd.DataFrame(PLACES, columns=COLUMNS), crs="wgs84", city="青石")
    module_tour.build("structure")
    with pytest.MonkeyPatch.context() as patch:  # a dozen places need no long search
        patch.setattr(planner, "solve", partial(planner.solve, iterations=1200))
        yield module_tour


@pytest.fixture
def write(town):
    """Add to the graph for one test."""
    db = town.db.connection()
    yield db.write
    db.write("MATCH ()-[link:TRAVEL|LEADS_TO|HAS_THEME]->() DELETE link")
    db.write("MATCH (step:TourKGStep) WHERE step.name IN ['viewpoints', 'network'] DELETE step")


def _step(write, name, state):
    write(
        "CREATE (:TourKGStep {name: $name, state: $state, version: '1', settings: '{}', inputs: '{}', revision: 1})",
        name=name,
        state=state,
    )


def _ids(result):
    return [[stop["id"] for stop in day["stops"]] for day in result["days"]]


def test_a_plan_respects_closures_parts_and_districts(town):
    result = town.plan(2, start="青石老街", date=MONDAY, must="museum")
    monday, tuesday = _ids(result)
    assert [day["date"] for day in result["days"]] == [MONDAY, TUESDAY]
    assert "museum" in tuesday
    assert monday[0] == "wall"  # an excursion sets out from the base
    seen = monday + tuesday
    assert len(seen) == len(set(seen))
    assert "park" in seen
    assert not {"rink", "shut", "county", "pagoda", "lost"} & set(seen)
    assert {one["id"]: one["why"] for one in result["left_out"]} == {
        "rink": "assumed out of season",
        "shut": "suspended",
    }
    assert town.plan(2, start="青石老街", date=MONDAY, must="museum") == result


def test_loaded_values_override_assumed_ones(town):
    day = town.plan(start="inn", date=TUESDAY, must=["temple", "museum", "pagoda"])["days"][0]
    stops = {stop["id"]: stop for stop in day["stops"]}
    assert "14:00" <= stops["temple"]["arrive"] <= "15:00"
    assert [stops["temple"][name] for name in ("minutes", "price", "assumed")] == [80, 30, []]
    assert [stops["museum"][name] for name in ("minutes", "assumed")] == [120, ["minutes", "hours"]]
    assert "park" not in stops
    assert ["11:30" <= meal["start"] <= "13:00" for meal in day["meals"]] == [True]
    assert "08:30" <= day["depart"] < day["back"] <= "18:30"


def test_the_budget_covers_the_whole_trip(town):
    result = town.plan(2, start="inn", date=TUESDAY, budget=95, must="museum")
    assert result["tickets"] == sum(stop["price"] for day in result["days"] for stop in day["stops"]) == 90
    assert all(_ids(result))


def test_avoiding_a_whole_avoids_its_parts(town):
    assert not {"park", "pagoda"} & {one for day in _ids(town.plan(3, date=TUESDAY, avoid="柳浪公园")) for one in day}


def test_taste_decides_between_equals(town, write):
    with pytest.raises(TourKGError, match="viewpoints has not been built"):
        town.plan(like="culture")
    _step(write, "viewpoints", "done")
    write(
        "UNWIND [['east', 'culture'], ['west', 'landscape']] AS pair MATCH (a:Attraction {id: pair[0]}) "
        "MERGE (t:Theme {key: pair[1]}) CREATE (a)-[:HAS_THEME {share: 0.4, sentiment: 0.8}]->(t)"
    )
    short = {"start": "inn", "date": TUESDAY, "hours": "09:00-10:45", "avoid": ALL_BUT_SQUARES}
    assert _ids(town.plan(like="历史文化", **short)) == [["east"]]
    assert _ids(town.plan(like="landscape", **short)) == [["west"]]


@pytest.mark.parametrize("order", [["east", "west"], ["west", "east"]])
def test_the_chain_orders_equals_and_known_travel_is_used(town, write, order):
    write(
        "MATCH (a:Attraction {id: $ids[0]}), (b:Attraction {id: $ids[1]}) "
        "CREATE (a)-[:LEADS_TO {cai: 0.5}]->(b), (a)-[:TRAVEL {mode: 'bus', km: 4.0, minutes: 33.0}]->(b)",
        ids=order,
    )
    result = town.plan(start="inn", date=TUESDAY, avoid=ALL_BUT_SQUARES)
    assert _ids(result) == [order]
    leg = result["days"][0]["stops"][1]["travel"]
    assert leg == {"mode": "bus", "km": 4.0, "minutes": 33, "estimated": False, "cai": 0.5}


def test_an_unfinished_network_is_refused(town, write):
    _step(write, "network", "running")
    with pytest.raises(TourKGError, match="network is running or was interrupted"):
        town.plan()


def test_a_hotel_in_china_needs_its_coordinate_system(town):
    with pytest.raises(UsageError, match="--crs gcj02"):
        town.plan(start="116.41,39.90")
    start = town.plan(start="116.41,39.90", crs="gcj02", date=TUESDAY)["start"]
    assert (start["lon"], start["lat"]) == pytest.approx((116.4038, 39.8986), abs=2e-4)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"must": "museum", "date": MONDAY}, TourKGError, "白鹭博物馆, which is assumed closed on Mondays"),
        ({"must": "shut"}, TourKGError, "听雨园, which is suspended"),
        ({"must": "wall", "hours": "09:00-11:00"}, TourKGError, "out of reach within 09:00-11:00"),
        ({"must": ["wall", "lake"]}, TourKGError, "no way to fit 云岭长城, 天镜湖 into 1 day"),
        ({"must": "museum", "budget": 10}, TourKGError, "tickets cost 50"),
        ({"must": "lost"}, TourKGError, "Where 无名园 lies is not known"),
        ({"hours": "02:00-02:30"}, TourKGError, "No attraction can be visited"),
        ({"start": (2.35, 48.85)}, TourKGError, "within 150 km"),
        ({"must": ["park", "pagoda"]}, UsageError, "望江塔 is part of 柳浪公园"),
        ({"must": "county"}, UsageError, "is a district"),
        ({"must": "park", "avoid": "park"}, UsageError, "both"),
        ({"start": "39.9,116.4"}, UsageError, "longitude first"),
        ({"city": "上海"}, UsageError, "Try 青石"),
        ({"like": "opera"}, UsageError, "not a theme"),
        ({"date": "1 May"}, UsageError, "YYYY-MM-DD"),
        ({"hours": "18:00-09:00"}, UsageError, "--hours"),
        ({"meal": "12:00-12:30"}, UsageError, "does not fit"),
        ({"days": 0}, UsageError, "1 to 14 days"),
    ],
)
def test_it_says_why_there_is_no_plan(town, options, error, words):
    with pytest.raises(error, match=words):
        town.plan(**{"start": "inn", "date": TUESDAY} | options)


def test_the_command_prints_a_timetable_and_writes_geojson(town, cli, tmp_path):
    asked = ("plan", "--start", "inn", "--date", TUESDAY, "--must", "museum", "--meal", "12:00-13:00")
    table = cli(*asked, "--geojson", tmp_path / "plan.json").stdout
    assert all(part in table for part in ("Tuesday 2027-05-11", "12:00-13:00   Meal", "~120 min", "~09:00-17:00"))
    assert "白鹭博物馆" in (tmp_path / "plan.json").read_text(encoding="utf-8")
    rows = list(csv.DictReader(io.StringIO(cli(*asked, "--format", "csv").stdout)))
    assert [[row["id"] for row in rows]] == _ids(json.loads(cli(*asked, "--format", "json").stdout))
