"""Files as scrapers saved them, through the graph."""

import json

import pytest

from tourkg.core.coordinates import distance_km, to_wgs84
from tourkg.core.errors import UsageError

ROWS = {
    "attractions": "MATCH (a:Attraction) RETURN a {.*, lon: a.location.longitude, lat: a.location.latitude}",
    "reviews": """
        MATCH (r:Review)-[:REVIEWS]->(a) OPTIONAL MATCH (t:Tourist)-[:WROTE]->(r)
        RETURN r {.*, date: toString(r.date), tourist: t.id, attraction_id: a.id, attraction: a.name, city: a.city,
                  lon: a.location.longitude, lat: a.location.latitude}""",
}


@pytest.mark.parametrize("number", range(17))
def test_export(tour, values, shared_data, number):
    name, expected = list(json.loads((shared_data / "exports/expected.json").read_bytes()).items())[number]
    path, load = shared_data / "exports" / name, getattr(tour, f"load_{expected['kind']}")
    crs = expected.get("crs", "WGS-84").lower().replace("-", "")
    options = {} if crs == "wgs84" else {"crs": crs}
    first = dict(expected["first_record"])
    if expected.get("attraction_from") == "nowhere":
        options["attraction"] = first["attraction"] = "Somewhere"
    if options:
        with pytest.raises(UsageError, match=f"--{next(iter(options))}"):
            load(path)

    result = load(path, **options)

    assert (result["read"], result["rejected"]) == (expected["records"], 0)
    if "lon" in first:
        first["lon"], first["lat"] = (pytest.approx(one) for one in to_wgs84((first["lon"], first["lat"]), crs))
    if "*" in first.get("tourist", ""):
        first["tourist"] = None
    if "text" in first:
        first["text"] = first["text"].replace("\r\n", "\n")
    rows = values(ROWS[expected["kind"]])
    assert first in [{field: row.get(field) for field in first} for row in rows]
    assert len(rows) == result["loaded"]
    if expected["kind"] == "reviews":
        assert sum("text" in row for row in rows) == expected["records"] - expected["records_without_text"]


def test_mafengwo_joins_ctrip(tour, values, shared_data):
    tour.load_attractions(shared_data / "corpora/beijing/attractions.csv", crs="gcj02")
    tour.load_attractions(shared_data / "exports/list_all(version_1).txt", crs="gcj02")
    joined = dict(values("MATCH (a:Attraction) WHERE a.other_ids IS NOT NULL RETURN a.name, a.other_ids"))
    assert joined["故宫博物院"] == ["3474"]
    assert len(joined) >= 49  # so many have the very same name


def test_trajectories(tour, values, shared_data):
    tour.load_attractions(shared_data / "geo/trajectories/osaka/attractions.csv")
    assert tour.load_reviews(shared_data / "geo/trajectories/osaka/visits.csv")["loaded"] == 1372
    assert values("MATCH (r:Review) RETURN count(DISTINCT r.trip), count(CASE r.position WHEN 3 THEN 1 END)") == [
        (1115, 47)
    ]


def test_travel_notes_and_districts(tour, values, shared_data):
    assert tour.load_posts(shared_data / "corpora/beijing-travel-notes")["loaded"] == 141
    assert values("MATCH (t:Tourist) RETURN count(t)") == [22]
    assert tour.load_attractions(shared_data / "geo/mentions/beijing/areas.geojson", crs="gcj02")["loaded"] == 16
    inside = values("MATCH (a:Attraction {name: '东城区'}) RETURN a.location.longitude, a.location.latitude")[0]
    assert distance_km(inside, (116.41, 39.92)) < 3
