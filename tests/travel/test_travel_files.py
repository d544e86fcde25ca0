import json

import pandas as pd
import pytest

from tourkg import UsageError
from tourkg.cypher.state import read_state
from tourkg.loaders.values import BadValue
from tourkg.loaders.values.measures import parse_measure, unit_in_header

PLAIN = "from,to,mode,km,minutes"


def revision(tour):
    return read_state(tour.db.connection()).revisions["travel"]


@pytest.mark.parametrize(
    ("cell", "measure", "unit", "value"),
    [
        ("800米", "km", "km", 0.8),
        ("1,250", "km", "m", 1.25),
        ("1,5 km", "km", "m", 1.5),
        ("0,125", "km", "km", 0.125),
        ("约1小时20分钟", "minutes", "s", 80),
        ("1个半小时", "minutes", "min", 90),
        ("1 h 5 min", "minutes", "min", 65),
        ("0:12:30", "minutes", "min", 12.5),
        ("-", "minutes", "min", None),
    ],
)
def test_measures(cell, measure, unit, value):
    assert parse_measure(cell, measure, unit) == value


@pytest.mark.parametrize("cell", ["-5", "10-20", "soon", "3 km", "1.2.3", "inf"])
def test_unreadable_minutes(cell):
    with pytest.raises(BadValue):
        parse_measure(cell, "minutes", "min")


def test_units_in_headers():
    lengths = ["距离（米）", "距离(千米)", "distance_km", "distanceMeters", "dist [mi]", "distance"]
    assert [unit_in_header(one, "km") for one in lengths] == ["m", "km", "km", "m", "mi", None]
    times = ["耗时(秒)", "时间(小时)", "用时/分钟", "duration_s", "minutes", "耗时", "bus time"]
    assert [unit_in_header(one, "minutes") for one in times] == ["s", "h", "min", "s", "min", None, None]


def test_every_row_is_accounted_for(beijing, cli, write_csv, travel):
    file = write_csv(
        "times.csv",
        "起点,终点,交通方式,距离(米),耗时(秒)",
        (1, "煤山", "步行", 2400, 1920),
        ("天坛", "颐和园", "地铁", "", 3600),
        (1, 2, "walking", 2400, 1920),
        (1, 2, "walk", 2400, 2000),
        (1, "长城", "驾车", 70000, 5000),
        (1, 3, "骑行", 4000, 1000),
        (1, 4, "步行", 17000, 600),
        (1, "天安门", "步行", 0, 0),
    )
    assert "景山公园" in cli("load", "travel-times", file, "--dry-run").stdout
    assert travel() == []
    result = cli("load", "travel-times", file, "--format", "json")
    assert json.loads(result.stdout) == {"read": 8, "loaded": 2, "unchanged": 1, "rejected": 5}
    assert travel() == [("1", "2", "walk", 2.4, 32), ("3", "4", "bus", None, 60)]
    source = beijing.sources("times.csv")[0]
    reasons = pd.read_csv(beijing.workspace.root / "rejected" / f"{source['id']}.csv")["reason"]
    for reason, words in zip(reasons, ["earlier row", "not a loaded", "not walk", "cannot cover", "same"], strict=True):
        assert words in reason
    before = revision(beijing)
    assert beijing.load_travel_times(file) == {"read": 8, "loaded": 0, "unchanged": 3, "rejected": 5}
    assert revision(beijing) == before > 0
    assert [row["source"] for row in beijing.query("travel_times", {"attraction": "煤山"})] == ["times.csv"]


def test_a_column_for_each_mode(beijing, travel):
    row = {"from_id": 1, "to_id": 3, "步行距离(km)": 4, "步行时间(分钟)": 55, "drive_seconds": 900, "bus": None}
    assert beijing.load_travel_times(pd.DataFrame([row]))["loaded"] == 1
    assert travel() == [("1", "3", "drive", None, 15), ("1", "3", "walk", 4, 55)]


def test_what_is_unclear_stops_the_load(beijing, tmp_path, travel):
    file = tmp_path / "amap.json"
    file.write_text(json.dumps({"results": [{"origin": 1, "destination": 4, "distance": 18000, "duration": 2400}]}))
    options = {}
    for option, value in {"mode": "drive", "distance_unit": "m", "time_unit": "s"}.items():
        with pytest.raises(UsageError, match=f"--{option.replace('_', '-')}"):
            beijing.load_travel_times(file, **options)
        options[option] = value
    beijing.load_travel_times(file, **options)
    assert travel() == [("1", "4", "drive", 18, 40)]
    beijing.load_travel_times(file, **options | {"mode": "bus"})
    assert travel() == [("1", "4", "bus", 18, 40)]


def test_removing_a_file_restores_the_earlier_time(beijing, write_csv, travel):
    beijing.load_travel_times(write_csv("old.csv", PLAIN, (1, 2, "walk", 2, 30)))
    beijing.load_travel_times(write_csv("new.csv", PLAIN, (1, 2, "walk", 2, 35), (2, 1, "walk", 2, 28)))
    assert travel() == [("1", "2", "walk", 2, 35), ("2", "1", "walk", 2, 28)]
    before = revision(beijing)
    assert beijing.remove_source("new.csv")["travel_times"] == 2
    assert travel() == [("1", "2", "walk", 2, 30)]
    assert revision(beijing) > before


def test_times_follow_a_merge_and_its_undoing(beijing, write_csv, travel):
    rows = [("1", "2", "walk", 2, 30), ("1", "3", "walk", 4, 50), ("2", "3", "bus", 6, 40), ("2", "4", "bus", 15, 60)]
    beijing.load_travel_times(write_csv("times.csv", PLAIN, *rows))
    beijing.merge("3", "2")
    assert travel() == [("1", "3", "walk", 2, 30), ("3", "4", "bus", 15, 60)]
    beijing.load_travel_times(write_csv("more.csv", PLAIN, ("颐和园", "景山公园", "drive", 16, 35)))
    beijing.unmerge("2")
    assert travel() == [*rows, ("4", "2", "drive", 16, 35)]


def test_namesakes_need_a_city(beijing, write_csv, travel):
    beijing.load_attractions(write_csv("more.csv", "id,name,city", (8, "天坛公园", "济源")))
    file = write_csv("times.csv", PLAIN, ("天安门", "天坛公园", "walk", 4, 50))
    assert beijing.load_travel_times(file)["rejected"] == 1
    beijing.load_travel_times(file, city="北京市")
    assert travel() == [("1", "3", "walk", 4, 50)]
