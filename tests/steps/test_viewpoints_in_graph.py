"""Viewpoints, profiles and mentions on a real graph, from synthetic reviews."""

import json

import pytest

from tourkg import TourKGError

HEADER = "attraction_id,tourist,text"
REVIEWS = [
    ("1", "u1", "湖水很美，就是人太多了。"),
    ("1", "u2", "人真的很多。之后去了故宫。"),
    ("1", "u3", "性价比高，有趣好玩，"),
    ("1", "u4", "李导游讲解很专业"),
    ("1", "u5", "Очень красивое место"),
    ("1", "u6", ""),
    ("2", "u1", "门票太贵"),
    ("2", "u2", "人不多"),
]


@pytest.fixture
def city(tour, write_csv):
    tour.load_attractions(write_csv("places.csv", "id,name", ("1", "颐和园"), ("2", "故宫博物院"), ("3", "天坛")))
    tour.load_reviews(write_csv("reviews.csv", HEADER, *REVIEWS))
    return tour


def analysed(outcomes):
    return outcomes[-1]["detail"]


def test_profile_counts_only_the_sites_own_merits(city, cli):
    with pytest.raises(TourKGError, match="tourkg build"):
        city.profile("颐和园")
    assert "1 in other languages" in analysed(city.build("viewpoints"))
    found = json.loads(cli("profile", "颐和园", "--format", "json").stdout)
    themes = {one["theme"]: one for one in found["themes"]}
    assert sum(one["share"] for one in themes.values()) == pytest.approx(1, abs=1e-3)
    assert (themes["crowds"]["sentiment"], themes["crowds"]["viewpoints"]) == (-1, 2)
    assert themes["crowds"]["esi"] < 0
    assert (themes["price"]["sentiment"], themes["price"]["viewpoints"]) == (None, 0)
    assert "service" not in themes
    assert found["set_aside"] == {"stock_tag": 2, "guide": 1}
    (complaint,) = found["complaints"]
    assert (complaint["voices"], sorted(complaint["quotes"])) == (2, ["人真的很多", "湖水很美，就是人太多了"])
    assert "人太多" in cli("profile", "颐和园").stdout
    assert city.profile("天坛")["themes"] == []


def test_stored_offsets_and_words(city):
    city.build("viewpoints")
    rows = city.query(
        "MATCH (r:Review)-[:EXPRESSES]->(v) RETURN r.text AS text, v.start AS start, v.end AS end, v.phrase AS phrase"
    )
    assert len(rows) >= 7
    assert all(row["text"][row["start"] : row["end"]] == row["phrase"] for row in rows)
    assert {"word": "人", "type": "object", "tourists": 2} in city.query("words", {"attraction": "颐和园"})


def test_only_new_reviews_are_analysed_unless_the_extractor_changed(city, write_csv, tmp_path):
    count = "MATCH (v:Viewpoint) RETURN count(v) AS n"
    assert analysed(city.build("viewpoints")).startswith("7 reviews analysed")
    before = city.query(count)[0]["n"]
    city.load_reviews(write_csv("more.csv", HEADER, ("2", "u7", "厕所很脏")))
    assert analysed(city.build("viewpoints")).startswith("1 reviews analysed")

    lexicon = tmp_path / "terms.csv"
    lexicon.write_text("门票,service,\n", encoding="utf-8")
    assert analysed(city.build("viewpoints", lexicon=str(lexicon))).startswith("8 reviews analysed")
    assert city.query(count)[0]["n"] == before + 1
    assert "price" not in {one["theme"] for one in city.profile("故宫")["themes"]}
    assert analysed(city.build("viewpoints")) == "up to date"
    lexicon.write_text("门票,culture,\n", encoding="utf-8")
    assert analysed(city.build("viewpoints")).startswith("8 reviews analysed")

    city.remove_source("more.csv")
    assert city.query(count)[0]["n"] == before


def test_a_wrong_extractor_leaves_the_results_alone(city):
    city.build("viewpoints")
    with pytest.raises(TourKGError, match="no extractor"):
        city.build("viewpoints", extractor="bert")
    assert analysed(city.build("viewpoints")) == "up to date"


def test_mentions_in_reviews_and_posts(city, write_csv):
    city.load_posts(write_csv("notes.csv", "text", ("上午逛天坛，下午逛紫禁城，故宫真大。",)))
    city.build("mentions")
    rows = city.query("MATCH (w)-[m:MENTIONS]->(a) RETURN labels(w)[0] AS by, a.id AS id, m.text AS text, m.count AS n")
    assert {tuple(row.values()) for row in rows} == {
        ("Review", "2", "故宫", 1),
        ("Post", "3", "天坛", 1),
        ("Post", "2", "紫禁城", 2),
    }


def test_one_phrase_is_one_point_however_its_words_were_tagged(tour, write_csv):
    rows = [("1", f"u{number}", "游船排队太久") for number in range(2)]
    tour.load_reviews(write_csv("reviews.csv", HEADER, *rows))
    tour.build("viewpoints")
    tour.query("MATCH (v:Viewpoint) WITH v LIMIT 1 SET v.words = 'object:队|property:久'", write=True)
    assert [one["viewpoints"] for one in tour.profile("1")["complaints"]] == [2]
