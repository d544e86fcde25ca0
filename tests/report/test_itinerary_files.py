import json
import re
from datetime import date
from html.parser import HTMLParser

import numpy as np
import pytest

from tourkg import TourGraph, TourKGError
from tourkg.cli.itinerary import deliver
from tourkg.core.coordinates import distance_km
from tourkg.report.geojson import itinerary_geojson
from tourkg.report.maps import itinerary_map


def stop(id, name, lon=None, lat=None):
    return {"id": id, "name": name, "lon": lon, "lat": lat, "arrive": "09:00", "leave": "10:30"}


GATE, PARK = stop("1", "天安门", 116.391349, 39.907375), stop("2", "景山公园", 116.3903, 39.9245)
ROUTE = {"stops": [GATE, PARK], "legs": [{"cai": np.float32(0.5), "force": float("nan"), "km": 1.9}], "score": 0.5}
PLAN = {
    "start": {"lon": 116.41, "lat": 39.91},
    "days": [{"date": date(2027, 5, 1), "stops": [GATE, stop("3", "茶馆")]}, {"date": "2027-05-02", "stops": [PARK]}],
}


def drawn(page):
    return json.loads(json.loads(re.search(r"itinerary = JSON.parse\((.*)\);", page)[1]))


def test_a_route_as_geojson(tmp_path):
    file = TourGraph(tmp_path).write_geojson(ROUTE, tmp_path / "new" / "route.geojson")
    first, _, leg = json.loads(file.read_text(encoding="utf-8"))["features"]
    assert first["geometry"] == {"type": "Point", "coordinates": [116.391349, 39.907375]}
    assert [first["properties"][name] for name in ("name", "order", "arrive")] == ["天安门", 1, "09:00"]
    assert leg["geometry"]["coordinates"] == [[116.391349, 39.907375], [116.3903, 39.9245]]
    assert [leg["properties"][name] for name in ("to", "cai", "force", "km")] == ["景山公园", 0.5, None, 1.9]


def test_each_day_leaves_from_the_start_and_unplaced_stops_stay():
    features = [(one["properties"], bool(one["geometry"])) for one in itinerary_geojson(PLAN)["features"]]
    assert [(one["feature"], one.get("date"), one.get("order"), placed) for one, placed in features] == [
        ("start", None, None, True),
        ("stop", "2027-05-01", 1, True),
        ("stop", "2027-05-01", 2, False),
        ("leg", "2027-05-01", 0, True),
        ("leg", "2027-05-01", 1, False),
        ("stop", "2027-05-02", 1, True),
        ("leg", "2027-05-02", 0, True),
    ]


def test_points_are_given_in_the_system_of_each_tile_layer():
    data = drawn(itinerary_map(ROUTE))
    assert [(one["crs"], "autonavi" in one["url"]) for one in data["tiles"]] == [("gcj02", True), ("wgs84", False)]
    gate = data["features"][0]
    assert gate["wgs84"] == [[39.907375, 116.391349]]
    assert distance_km(gate["gcj02"][0][::-1], (116.39759, 39.908776)) < 0.002
    assert drawn(itinerary_map(ROUTE, "osm"))["tiles"][0]["crs"] == "wgs84"
    kyoto = drawn(itinerary_map({"stops": [stop("1", "金閣寺", 135.7292, 35.0394)]}))
    assert [one["name"] for one in kyoto["tiles"]] == ["OpenStreetMap"]


def test_names_stay_text(monkeypatch):
    monkeypatch.setenv("TOURKG_LEAFLET_URL", "lib/")
    name = "</script><marquee>A & B</marquee><!-- `${x}` {{ 6 * 7 }} {% raw %} \\ \" ' \u2028"
    page = itinerary_map({"stops": [GATE | {"name": name, "why": name}, PARK]})
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes).get("src")))
    parser.feed(page)
    assert ("marquee", None) not in tags
    assert [source for _, source in tags if source] == ["lib/leaflet.js"]
    assert drawn(page)["features"][0]["properties"]["name"] == name


def test_no_coordinates_make_no_map_but_still_geojson(tmp_path):
    with pytest.raises(TourKGError, match="fetch locations"):
        deliver(TourGraph(tmp_path), {"stops": [stop("3", "茶馆")]}, tmp_path / "a.html", tmp_path / "a.json", None)
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


@pytest.fixture
def city(tour, write_csv):
    tour.load_attractions(write_csv("a.csv", "id,name", (1, "天安门"), (2, "景山公园"), (3, "茶馆"), (4, "煤山")))
    return tour


def stops_of(tour, name):
    return [(row["day"], row["order"], row["id"]) for row in tour.query("itinerary", {"name": name})]


def test_saving_again_keeps_the_earlier_one(city, cli, tmp_path):
    deliver(city, PLAN, None, None, "2027")
    assert city.save_itinerary(PLAN, "2027")["earlier"] is None
    assert city.save_itinerary(ROUTE, "2027")["earlier"] == "2027.1"
    listed = [(row["name"], row["kind"], row["stops"]) for row in city.query("itineraries")]
    assert listed == [("2027", "route", 2), ("2027.1", "plan", 3)]
    shown = cli("query", "itinerary", "--param", "name=2027.1", "--format", "csv").stdout.splitlines()
    assert shown[3] == "2,2027-05-02,1,09:00,10:30,2,景山公园"
    assert "茶馆" in cli("itinerary", "2027.1", "--map", tmp_path / "a.html").stdout
    assert len(drawn((tmp_path / "a.html").read_text(encoding="utf-8"))["features"]) == 7
    assert cli("remove", "itinerary", "2027", "--yes").exit_code == 0
    assert "query itineraries" in cli("itinerary", "2027").stderr
    with pytest.raises(TourKGError, match="not in this graph"):
        city.save_itinerary({"stops": [stop("9", "别处")]}, "2027.1")
    assert len(stops_of(city, "2027.1")) == 3


def test_stops_follow_a_merge_and_its_undoing(city):
    city.save_itinerary(PLAN, "五一")
    city.merge("4", "2")
    assert stops_of(city, "五一") == [(1, 1, "1"), (1, 2, "3"), (2, 1, "4")]
    city.unmerge("2")
    assert stops_of(city, "五一") == [(1, 1, "1"), (1, 2, "3"), (2, 1, "2")]
