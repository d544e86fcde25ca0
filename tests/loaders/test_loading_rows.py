"""Reviews and posts into a real graph, and out again. The rows are synthetic."""

import csv
import json

import pytest

from tourkg import TourKGError

HEADER = "attraction,tourist,text,rating,date"
ROWS = [["西湖", f"u{n % 4}", f"第{n}次来，很好", 1 + n % 5, f"2024-05-{n + 10}"] for n in range(10)]
EVERYTHING = "MATCH (n) RETURN properties(n), COUNT { (n)--() }"


def account(read, loaded, unchanged=0, rejected=0):
    return {"read": read, "loaded": loaded, "unchanged": unchanged, "rejected": rejected}


def test_a_second_load_changes_nothing(tour, write_csv, values):
    path = write_csv("a.csv", HEADER, *ROWS)
    assert tour.load_reviews(path) == account(10, 10)
    before = values(EVERYTHING)
    assert tour.load_reviews(path, dry_run=True)["unchanged"] == 10
    assert tour.load_reviews(path) == account(10, 0, 10)
    assert values(EVERYTHING) == before


def test_a_file_that_grew_adds_its_new_rows(tour, write_csv, values, reviewed):
    tour.load_reviews(write_csv("a.csv", HEADER, *ROWS[:6]))
    assert tour.load_reviews(write_csv("a.csv", HEADER, *reversed(ROWS))) == account(10, 4, 6)
    assert reviewed() == {"西湖": 10}
    tour.remove_source("a.csv")
    assert values("MATCH (n) RETURN labels(n)[0]") == ["TourKG"]


def test_overlapping_exports_share_their_reviews(tour, write_csv, values, reviewed):
    tour.load_reviews(write_csv("a.csv", HEADER, *ROWS[:6]))
    respelt = [[place, who, text.replace("，", ", "), f"{stars}分", day] for place, who, text, stars, day in ROWS[4:]]
    assert tour.load_reviews(write_csv("b.csv", "景点,用户,评论,评分,时间", *respelt)) == account(6, 4, 2)
    assert tour.remove_source("a.csv") == {"sources": 1, "reviews": 4, "tourists": 0, "attractions": 0}
    assert reviewed() == {"西湖": 6}
    assert values("MATCH (n) WHERE n.sources IS NOT NULL RETURN DISTINCT n.sources") == [
        [tour.sources("b.csv")[0]["id"]]
    ]


def test_strangers_who_wrote_the_same_stay_apart(tour, write_csv, values):
    rows = [["西湖", who, "很好"] for who in ("匿名用户", "匿名用户", "M21****0367", "", "ann", "bob")]
    assert tour.load_reviews(write_csv("a.csv", "attraction,tourist,text", *rows)) == account(6, 6)
    assert values("MATCH (t:Tourist) RETURN t.id") == ["ann", "bob"]


def test_accents_saved_apart_from_their_letters_make_no_new_review(tour, write_csv):
    tour.load_reviews(write_csv("a.csv", "attraction,text", ["Louvre", "Un caf\u00e9"]))
    assert tour.load_reviews(write_csv("b.csv", "attraction,text", ["Louvre", "Un cafe\u0301"])) == account(1, 0, 1)


def test_keys_are_pinned(tour, write_csv, values):
    """Worked out with hashlib from the formula in docs/loading.md. Stored graphs depend on them."""
    full = ["231", "r1", "007", "t1", "2024/5/1 9:30", "4.5", "Ｇreat view, 很好！"]
    bare = ["231", "", "匿名用户", "", "", "", "很好"]
    tour.load_reviews(write_csv("a.csv", "attraction_id,id,tourist,trip,date,rating,text", full, bare, bare))
    tour.load_reviews(write_csv("b.csv", "attraction,text,rating", ["西湖", "很好", "5"]), city="杭州市")
    tour.load_posts(write_csv("c.csv", "text,lon,lat", ["Nice loft", "-73.98936", "40.66562"]))
    assert set(values("MATCH (n:Review|Post) RETURN n.key")) == {
        "f8e73ad94b928eb95603e870",  # 231|r1|007|t1|2024-05-01|4.5|greatview很好|0
        "35322e270e12313102270965",  # 231||匿名用户||||很好|0
        "82fa4c740c02ccd5f81aaa41",  # 231||匿名用户||||很好|1
        "7fddf34b20d846a2d3c043ac",  # 西湖@杭州|||||5|很好|0
        "b7fe863d6e61127967cb4e51",  # -73.98936,40.66562||||||niceloft|0
    }


def test_other_options_replace_the_earlier_load(tour, write_csv, values, reviewed):
    path = write_csv("a.csv", "tourist,text,rating", ["ann", "很好", 4])
    tour.load_reviews(path, attraction="西湖")
    assert tour.load_reviews(path, attraction="灵隐寺", rating_scale=10, id_prefix="b-") == account(1, 1)
    assert reviewed() == {"灵隐寺": 1}
    assert values("MATCH (t:Tourist)--(r:Review), (:Source) RETURN t.id, r.rating") == [("b-ann", 2)]


def test_an_interrupted_load_is_completed(tour, write_csv, reviewed):
    path = write_csv("a.csv", HEADER, *ROWS)
    tour.load_reviews(path)
    tour.query("MATCH (s:Source), (r:Review {rating: 5}) SET s.finished = false DETACH DELETE r", write=True)
    assert tour.load_reviews(path) == account(10, 2, 8)
    assert (reviewed(), tour.sources("a.csv")[0]["finished"]) == ({"西湖": 10}, True)


def test_one_bad_file_among_many_writes_nothing(tour, write_csv, values):
    with pytest.raises(TourKGError, match=r"b\.csv"):
        tour.load_reviews(write_csv("a.csv", HEADER, *ROWS), write_csv("b.csv", "text", ["很好"]))
    assert values(EVERYTHING) == []


def test_rejected_rows_are_listed_with_reasons(cli, tour, write_csv, reviewed):
    bad = [
        ["断桥", "x", "=1+1", "great", "", "x@example.com"],
        ["", "x", "很好", 5, "", ""],
        ["西湖", "x", "很好", "真的", 5, "", "x@example.com"],
    ]
    path = write_csv("a.csv", f"{HEADER},email", *ROWS, *bad)
    result = cli("load", "reviews", path, "--format", "json")
    assert json.loads(result.stdout) == account(13, 10, 0, 3)
    assert "a.csv, row 12: rating 'great' is not a rating" in result.stderr
    listing = tour.workspace.folder("rejected") / f"{tour.sources('a.csv')[0]['id']}.csv"
    assert str(listing) in result.stderr
    written = listing.read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(written.splitlines()))
    assert [row["row"] for row in rows] == ["12", "13", "14"]
    assert rows[0]["text"] == "'=1+1"
    assert "example.com" not in written
    assert reviewed() == {"西湖": 10}
    tour.remove_source("a.csv")
    assert not listing.exists()


def test_profiles_are_left_out_and_other_columns_kept(tour, write_csv, values):
    header = "景点,user_id,评论,IP属地,出游类型,点赞数,票种,昵称,性别,头像,user.level,联系,url_user"
    row = [
        "西湖",
        "u1",
        "很好",
        "IP属地：浙江",
        "家庭",
        "7",
        "007",
        "SECRET",
        "女",
        "SECRET",
        "SECRET",
        "SECRET@example.com",
    ]
    tour.load_reviews(write_csv("a.csv", header, [*row, "SECRET"]))
    review = values("MATCH (r:Review) RETURN properties(r)")[0]
    assert (review["home_region"], review["visitor_type"]) == ("浙江", "家庭")
    assert {key: review[key] for key in review if key.startswith("extra_")} == {"extra_点赞数": 7, "extra_票种": "007"}
    assert "SECRET" not in str(values(EVERYTHING))


def test_profiles_nested_in_replies_are_left_out(read, write):
    reply = {"content": "谢谢", "userInfo": {"userNick": "SECRET"}}
    record = {"poiName": "西湖", "content": "很好", "score": 5, "replies": [reply], "replyUser": {"name": "SECRET"}}
    assert "SECRET" not in str(read("reviews", write("a.json", json.dumps([record])))["rows"])


def test_trips_keep_their_order(tour, write_csv, values):
    rows = [["ann", "t1", "9"], ["bob", "t1", "3"], ["ann", "t1", "3"], ["ann", "t1", "9"]]
    tour.load_reviews(write_csv("a.csv", "tourist,trip,attraction_id", *rows))
    visits = values("MATCH (:Tourist {id: 'ann'})--(r:Review)--(a:Attraction) RETURN r.position, a.id")
    assert visits == [(1, "9"), (2, "3"), (3, "9")]


def test_posts(tour, write_csv, values):
    rows = [["ann", "", "A walk", "2.35", "48.85"], ["ann", "Only pictures", "", "", ""], ["bob", "", "", "2", "48"]]
    path = write_csv("a.csv", "author,title,content,lon,lat", *rows)
    assert tour.load_posts(path) == account(3, 2, 0, 1)
    assert tour.load_posts(path) == account(3, 0, 2, 1)
    found = values("MATCH (:Tourist)-[:WROTE]->(p:Post) RETURN p.text, p.location.longitude")
    assert found == [("A walk", 2.35), ("Only pictures", None)]
    assert tour.remove_tourist("ann") == {"reviews": 0, "posts": 2, "tourists": 1}


def test_removal_asks_first_and_takes_what_was_derived(cli, tour, write_csv, values, reviewed):
    tour.load_reviews(write_csv("a.csv", HEADER, *ROWS, ["灵隐寺", "bob", "很好", 5, ""]))
    tour.query("MATCH (r:Review) CREATE (r)-[:EXPRESSES]->(:Viewpoint)", write=True)
    tour.build("screening")
    assert cli("remove", "tourist", "u0", input="n\n").exit_code == 1
    assert reviewed() == {"西湖": 10, "灵隐寺": 1}
    assert cli("remove", "tourist", "u0", "--yes").exit_code == 0
    assert cli("remove", "attraction", "灵隐寺", input="y\n").exit_code == 0
    assert reviewed() == {"西湖": 7}
    assert values("MATCH (t:Tourist) RETURN t.id") == ["u1", "u2", "u3"]
    assert values("MATCH (v:Viewpoint) RETURN count(v)") == [7]
    assert "stale" in tour.stats()["steps"]["screening"]


@pytest.mark.parametrize("what", ["source", "attraction", "tourist"])
def test_removing_the_unknown_says_so(cli, tour, what):
    result = cli("remove", what, "nothing", "--yes")
    assert result.exit_code != 0
    assert "nothing" in result.stderr
