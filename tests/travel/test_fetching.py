import json
import logging
import traceback

import pytest

from tourkg import TourKGError, UsageError
from tourkg.core.coordinates import distance_km
from tourkg.cypher.state import read_state


def revisions(tour):
    return read_state(tour.db.connection()).revisions


def test_amap_is_asked_once_for_each_candidate_in_its_own_system(beijing, service, cli, travel):
    fetch = ("fetch", "travel-times", "--service", "amap", "--neighbours", 1, "--format", "json")
    assert [row["to_fetch"] for row in json.loads(cli(*fetch, "--dry-run").stdout)] == [2, 3, 3]
    assert service.asked == []
    counts = [(row["mode"], row["stored"], row["no_route"]) for row in json.loads(cli(*fetch).stdout)]
    assert counts == [("walk", 2, 0), ("bus", 2, 1), ("drive", 3, 0)]
    assert service.asked[0][1]["origin"] == "116.397590,39.908776"
    times = {edge[:3]: edge[3:] for edge in travel()}
    assert times["1", "2", "walk"] == pytest.approx((2.86, 47.7), abs=0.1)
    assert times["1", "2", "drive"] == pytest.approx((2.86, 4.8), abs=0.1)
    assert times["2", "4", "bus"] == (None, 30)
    before = revisions(beijing)
    assert [row["requests"] for row in json.loads(cli(*fetch).stdout)] == [0, 0, 0]
    assert revisions(beijing) == before
    assert beijing.fetch_travel_times("amap", "walk", neighbours=1, refresh=True)[0]["requests"] == 2


def test_a_quota_stop_keeps_what_came_and_resumes(beijing, service, travel, caplog, capsys):
    caplog.set_level(logging.DEBUG, "httpx")
    service.script = ["10021", (429, ""), None, (503, ""), "20803", "10044"]
    with pytest.raises(TourKGError, match=r"quota.*1 of 3 walk trips") as stop:
        beijing.fetch_travel_times("amap", "walk")
    assert len(travel()) == 1
    resumed = beijing.fetch_travel_times("amap", "walk")[0]
    assert (resumed["cached"], resumed["requests"], resumed["stored"]) == (1, 2, 3)
    assert "/v3/direction/walking" in caplog.text
    seen = [caplog.text, capsys.readouterr().err, *traceback.format_exception(stop.value)]
    seen.append((beijing.workspace.root / "cache" / "services.sqlite").read_bytes().decode("latin-1"))
    seen.append(str(beijing.query("MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN n, r")))
    assert service.key not in "".join(seen)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (["10001"], "TOURKG_AMAP_KEY"),
        (["10004"] * 7, "lower --rate"),
        ([(502, "")] * 3, "HTTP 502"),
        ([(200, "<html>Sign in to the Wi-Fi</html>")], "no JSON"),
        ([(200, {"status": "1", "route": []})], "does not know"),
    ],
)
def test_failures_name_their_cause(beijing, service, travel, script, words):
    service.script = list(script)
    with pytest.raises(TourKGError, match=words):
        beijing.fetch_travel_times("amap", "walk")
    assert (len(service.asked), travel()) == (len(script), [])


def test_services_need_their_settings(beijing, service, monkeypatch, closed_port):
    with pytest.raises(UsageError, match="--mode"):
        beijing.fetch_travel_times("osrm")
    with pytest.raises(TourKGError, match="Cannot reach OSRM"):
        beijing.fetch_travel_times("osrm", "drive", url=f"http://127.0.0.1:{closed_port}")
    with pytest.raises(UsageError, match="no user"):
        beijing.fetch_travel_times("osrm", "drive", url=service.url.replace("//", "//me:secret@"))
    for name, variable in (("amap", "TOURKG_AMAP_KEY"), ("osrm", "TOURKG_OSRM_URL")):
        monkeypatch.delenv(variable)
        with pytest.raises(UsageError, match=variable):
            beijing.fetch_travel_times(name, "drive")
    assert service.asked == []


def test_a_file_beats_a_service(beijing, service, write_csv, travel):
    file = write_csv("own.csv", "from,to,mode,km,minutes", (1, 2, "drive", 3, 20))
    beijing.fetch_travel_times("osrm", "drive", neighbours=1)
    assert "116.391349,39.907375" in service.asked[0][0]
    fetched = travel()
    assert fetched[0] == ("1", "2", "drive", 2.859, 4.8)
    assert beijing.load_travel_times(file)["loaded"] == 1
    assert beijing.fetch_travel_times("amap", "drive", neighbours=1)[0]["pairs"] == 2
    beijing.remove_source("amap")
    assert travel() == [("1", "2", "drive", 3, 20), *fetched[1:]]
    beijing.remove_source("own.csv")
    assert travel() == fetched


def test_osrm_tables_are_tiled_and_gaps_left_empty(tour, service, write_csv, travel):
    points = {str(n): (round(135.7 + n % 12 / 100, 2), round(35 + n // 12 / 100, 2)) for n in range(120)}
    tour.load_attractions(write_csv("a.csv", "id,lon,lat", *((key, *point) for key, point in points.items())))
    service.table_size, service.unreachable, service.off_map = 50, {"135.700000,35.000000"}, {"135.810000,35.090000"}
    result = tour.fetch_travel_times("osrm", "walk", within_km=1.2, both_ways=True)[0]
    assert [result[name] for name in ("pairs", "stored", "no_route", "failed")] == [436, 428, 4, 4]
    assert result["requests"] < 10
    edges = travel()
    assert [km for *_, km, _ in edges] == pytest.approx(
        [1.5 * distance_km(points[a], points[b]) for a, b, *_ in edges], abs=0.001
    )


def match(location, level="兴趣点", city="北京市"):
    return {"location": location, "level": level, "city": city, "district": [], "formatted_address": f"{city}某处"}


def test_only_sure_geocodes_are_kept(beijing, service, write_csv):
    names = ["金水桥", "无名亭", "双塔寺", "外地山", "乌有园"]
    rows = [(n, name, "北京", "东城区" * (n == 5)) for n, name in enumerate(names, 5)]
    beijing.load_attractions(write_csv("more.csv", "id,name,city,address", *rows))
    service.geocodes = {
        "东城区": [match("116.41,39.92", "区县")],
        "金水桥": [match("116.397590,39.908776")],
        "无名亭": [match("116.40,39.90", "市")],
        "双塔寺": [match("116.37,39.90"), match("116.10,40.20")],
        "外地山": [match("110.29,25.27", city="桂林市")],
    }
    before = revisions(beijing)["attractions"]
    service.script = [None, None, "10003"]
    with pytest.raises(TourKGError, match="1 of 5 attractions"):
        beijing.fetch_locations()
    assert revisions(beijing)["attractions"] == before + 1
    problems = [row["problem"] for row in beijing.fetch_locations()]
    assert problems == [None, "too coarse (市)", "2 places match", "found only outside 北京", "not found"]
    assert (len(service.asked), revisions(beijing)["attractions"]) == (7, before + 1)
    (placed,) = beijing.query("geocoded")
    assert distance_km((placed["lon"], placed["lat"]), (116.391349, 39.907375)) < 0.001
    beijing.merge("6", "5")
    assert [row["id"] for row in beijing.query("geocoded")] == ["6"]
    beijing.unmerge("5")
    assert beijing.query("geocoded") == [placed]
