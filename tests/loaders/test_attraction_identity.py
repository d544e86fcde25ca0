"""Which attraction a file means. Ids, reviews and the gaps between points are synthetic."""

import json

import pytest

from tourkg.core.errors import UsageError

PLACES = "id,name,lon,lat"


@pytest.fixture
def platforms(tour, write_csv):
    """Two platforms that agree on 故宫, and whose 天坛 lie too far apart to be sure."""
    ours = [["229", "故宫博物院", 116.397, 39.918], ["233", "天坛公园", 116.41, 39.88]]
    theirs = [["3474", "故宫", 116.3972, 39.9182], ["3503", "天坛", 116.41, 39.89]]
    for name, rows in (("ctrip", ours), ("mafengwo", theirs)):
        tour.load_attractions(write_csv(f"{name}.csv", PLACES, *rows), crs="gcj02")
        tour.load_reviews(write_csv(f"{name}_reviews.csv", "attraction_id,text", *([row[0], name] for row in rows)))


def test_reviews_name_an_attraction_by_id_name_or_alias(tour, write_csv, reviewed):
    tour.load_attractions(write_csv("a.csv", "id,name,aliases", ["007", "故宫博物院", "紫禁城|Forbidden City"]))
    names = ["007", "故宫博物院", "紫禁城", "forbidden city", "故宮", "景山"]
    tour.load_reviews(write_csv("r.csv", "attraction,text", *([name, name] for name in names)))
    assert reviewed() == {"007": 5, "景山": 1}


def test_reviews_may_come_before_their_attractions(cli, tour, write_csv, values, reviewed):
    by_name = write_csv("r.csv", "attraction,text", ["颐和园", "很好"], ["紫禁城", "很大"], ["故宫", "人多"])
    assert "known from reviews only: 颐和园, 紫禁城" in cli("load", "reviews", by_name).stderr
    tour.load_reviews(write_csv("s.csv", "attraction_id,text", ["231", "很美"]))
    tour.load_attractions(write_csv("a.csv", "id,name,aliases", ["231", "颐和园", ""], ["229", "故宫博物院", "紫禁城"]))
    assert reviewed() == {"231": 2, "229": 2}
    assert values("MATCH (a:Attraction) RETURN a.name") == ["故宫博物院", "颐和园"]
    assert tour.load_reviews(by_name)["unchanged"] == 3


def test_an_id_with_another_name_stops_until_prefixed(tour, write_csv, values, reviewed):
    tour.load_attractions(write_csv("a.csv", "id,name", ["1", "西湖"]))
    other = write_csv("b.csv", "id,name", ["1", "象鼻山"])
    with pytest.raises(UsageError, match="--id-prefix"):
        tour.load_attractions(other)
    tour.load_attractions(other, id_prefix="b-")
    tour.load_reviews(write_csv("r.csv", "attraction_id,tourist", ["1", "1"]), id_prefix="b-")
    assert (reviewed(), values("MATCH (t:Tourist) RETURN t.id")) == ({"1": 0, "b-1": 1}, ["b-1"])


def test_one_id_for_two_places_in_a_file_rejects_the_second(tour, write_csv):
    result = tour.load_attractions(write_csv("a.csv", "id,name", ["1", "西湖"], ["1", "西湖"], ["1", "象鼻山"]))
    assert result == {"read": 3, "loaded": 1, "unchanged": 1, "rejected": 1}


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("header", "here", "there"),
    [
        ("city", ["北京"], ["上海"]),
        ("lon,lat", [116.39, 39.91], [121.42, 31.22]),
        ("address", ["北京市东城区中华路4号"], ["上海市长宁区长宁路780号"]),
    ],
)
def test_namesakes_stay_apart(tour, write_csv, reviewed, header, here, there, together):
    rows = [["中山公园", *here], ["中山公园", *there]]
    for number, part in enumerate([rows] if together else [rows[:1], rows[1:]]):
        tour.load_attractions(write_csv(f"{number}.csv", f"name,{header}", *part), crs="gcj02")
    assert len(reviewed()) == 2


def test_a_review_of_a_namesake_needs_its_city(tour, write_csv, reviewed):
    tour.load_attractions(write_csv("a.csv", "id,name,city", ["1", "中山公园", "北京"], ["2", "中山公园", "上海"]))
    path = write_csv("r.csv", "attraction,text", ["中山公园", "很好"])
    with pytest.raises(UsageError, match="--city"):
        tour.load_reviews(path)
    tour.load_reviews(path, city="上海市")
    assert reviewed() == {"1": 0, "2": 1}


def test_a_newer_file_updates_and_its_removal_restores(tour, write_csv, values):
    tour.load_attractions(write_csv("a.csv", "id,name,price,address", ["1", "灵隐寺", 30, "法云弄"]))
    tour.load_attractions(write_csv("b.csv", "id,name,price,level", ["1", "灵隐寺", 45, "5A"]))
    facts = "MATCH (a:Attraction) RETURN a.price, a.address, a.level"
    assert values(facts) == [(45, "法云弄", "5A")]
    tour.remove_source("b.csv")
    assert values(facts) == [(30, "法云弄", None)]


def test_another_crs_moves_the_point_and_keeps_the_reviews(tour, write_csv, values, reviewed):
    path = write_csv("a.csv", PLACES, ["1", "西湖", 120.14, 30.25])
    tour.load_attractions(path, crs="bd09")
    tour.load_reviews(write_csv("r.csv", "attraction_id,text", ["1", "很好"]))
    tour.load_attractions(path, crs="wgs84")
    assert values("MATCH (a:Attraction) RETURN a.location.longitude") == [120.14]
    assert (reviewed(), len(tour.sources("a.csv"))) == ({"1": 1}, 1)


def test_boundaries(tour, write, values):
    ring = [[2, 48], [3, 48], [3, 49], [2, 49], [2, 48]]
    shapes = {"Park": {"type": "Polygon", "coordinates": [ring]}, "Gate": {"type": "Point", "coordinates": [2, 48.5]}}
    features = [{"type": "Feature", "properties": {"name": name}, "geometry": one} for name, one in shapes.items()]
    tour.load_attractions(write("a.geojson", json.dumps({"type": "FeatureCollection", "features": features})))
    found = values("MATCH (a:Attraction) RETURN a.name, a.location.longitude, a.boundary")
    assert found == [("Gate", 2, None), ("Park", 2.5, "POLYGON ((2 48, 3 48, 3 49, 2 49, 2 48))")]


def test_two_platforms_make_one_graph(cli, platforms, values, reviewed):
    assert reviewed() == {"229": 2, "233": 1, "3503": 1}
    assert values("MATCH (a:Attraction {id: '229'}) RETURN a.other_ids, a.aliases") == [(["3474"], ["故宫"])]
    pairs = json.loads(cli("merge", "--format", "json").stdout)
    assert [(pair["id"], pair["other_id"]) for pair in pairs] == [("233", "3503")]


def test_a_merge_survives_loading_again_and_can_be_undone(cli, tour, platforms, tmp_path, values, reviewed):
    assert cli("merge", "天坛公园", "3503").exit_code == 0
    assert tour.load_attractions(tmp_path / "mafengwo.csv", crs="gcj02")["unchanged"] == 2
    assert tour.load_reviews(tmp_path / "mafengwo_reviews.csv")["unchanged"] == 2
    assert reviewed() == {"229": 2, "233": 2}
    assert cli("merge", "--undo", "3503").exit_code == 0
    assert values("MATCH (r:Review)-->(a {id: '3503'}) RETURN a.name, r.text") == [("天坛", "mafengwo")]
    assert tour.doubtful_pairs() == []


def test_a_match_made_while_loading_can_be_undone(tour, platforms, tmp_path, reviewed):
    tour.unmerge("故宫")
    tour.load_attractions(tmp_path / "mafengwo.csv", crs="gcj02")
    assert reviewed() == {"229": 1, "3474": 1, "233": 1, "3503": 1}


def test_a_pair_can_be_settled_as_different(cli, tour, platforms, reviewed):
    assert cli("merge", "233", "3503", "--apart").exit_code == 0
    assert (tour.doubtful_pairs(), len(reviewed())) == ([], 3)


def test_removing_one_platform_leaves_the_other_whole(tour, platforms, values, reviewed):
    tour.remove_source("ctrip_reviews.csv")
    tour.remove_source("ctrip.csv")
    assert reviewed() == {"3474": 1, "3503": 1}
    assert values("MATCH (a:Attraction {id: '3474'}) RETURN a.name, a.other_ids") == [("故宫", None)]


@pytest.mark.parametrize("arguments", [["229"], ["229", "故宫"], ["--undo", "233"], ["--undo", "229", "233"]])
def test_wrong_uses_of_merge(cli, platforms, arguments):
    assert cli("merge", *arguments).exit_code == 2


def test_a_parted_name_stays_parted_when_the_attractions_load_again(tour, write_csv, reviewed):
    tour.load_reviews(write_csv("r.csv", "attraction,text", ["北海", "很好"]))
    path = write_csv("a.csv", "id,name", ["1", "北海公园"])
    tour.load_attractions(path)
    assert reviewed() == {"1": 1}
    tour.unmerge("北海")
    tour.load_attractions(path)
    assert reviewed() == {"1": 0, "北海": 1}


def test_one_id_for_two_places_in_a_review_file_stops(read, write_csv):
    path = write_csv("r.csv", "attraction_id,attraction,text", ["1", "西湖", "很好"], ["1", "象鼻山", "不错"])
    with pytest.raises(UsageError, match="--column attraction_id="):
        read("reviews", path)
