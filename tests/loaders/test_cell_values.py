import csv
from collections import Counter
from contextlib import suppress
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tourkg.core.coordinates import distance_km
from tourkg.core.errors import UsageError
from tourkg.loaders.values import BadValue, plain
from tourkg.loaders.values.dates import column_order, looks_like_date, parse_date
from tourkg.loaders.values.positions import in_wgs84, parse_degrees, parse_point, split_pair
from tourkg.loaders.values.ratings import column_scale, parse_rating


@pytest.mark.parametrize(
    ("cell", "stars"),
    [
        ("5分 超棒", 5), ("s-star5", 5), ("sml-str40", 4), ("ui_bubble_rating bubble_30", 3), ("4,5", 4.5),
        ("4.0 of 5 bubbles", 4), ("width:86%", 4.3), ("8/10", 4), ("★★★☆☆", 3), ("3 bintang", 3),
        ("2 étoiles", 2), ("４星", 4), ("很差", 1), ("0", None), ("暂无评分", None),
    ],
)  # fmt: skip
def test_ratings(cell, stars):
    assert parse_rating(cell, 5) == stars


@pytest.mark.parametrize("cell", ["6", "-1", "12条点评", "2024-05-01", "nice"])
def test_what_is_no_rating_is_refused(cell):
    with pytest.raises(BadValue):
        parse_rating(cell, 5)


@pytest.mark.parametrize(
    ("cells", "header", "scale"),
    [
        ("5 4 3 5 99", "rating", 5), ("50 40 45 10", "rating", 50), ("9 8 10 4", "rating", 10),
        ("94 92 80", "rating", 100), ("4 5 3", "Rating out of 10", 10), ("4 5 3", "评分(10分制)", 10),
    ],
)  # fmt: skip
def test_the_column_decides_the_scale(cells, header, scale):
    assert column_scale(Counter(cells.split()), header) == scale


def test_an_unusual_scale_is_asked_for():
    with pytest.raises(UsageError, match="--rating-scale"):
        column_scale(Counter(["12", "17", "19", "14"]), "rating")


@pytest.mark.parametrize(
    "cell",
    [
        "/Date(1750957200000+0800)/", "2025年6月27日", "撰写日期：2025年6月27日", "45835", "20250627", "1751018400000",
        "2025/6/27 9:05", "2025-06-2713:11:40", "Reviewed 27 June 2025", "June 27th, 2025", "27-Jun-25",
        "2025-06-27T10:00:00.000Z",
    ],
)  # fmt: skip
def test_dates(cell):
    assert parse_date(cell).day == date(2025, 6, 27)


@pytest.mark.parametrize("cell", ["2 months ago", "昨天", "2025年6月", "Jun 2025", "06-27", "2025-02-30", "4500-01-01"])
def test_a_day_that_cannot_be_known_stays_empty(cell):
    assert parse_date(cell) is None


def test_the_day_of_crawling_settles_relative_dates():
    crawled = date(2020, 1, 10)
    days = [parse_date(cell, crawled=crawled).day for cell in ("Yesterday", "3天前", "6 Jan", "25 Dec")]
    assert days == [date(2020, 1, 9), date(2020, 1, 7), date(2020, 1, 6), date(2019, 12, 25)]


def test_the_column_decides_the_day_month_order():
    assert column_order(["01/02/2024", "13/02/2024"], "date") == "dmy"
    assert column_order(["01/02/2024", "02/13/2024"], "date") == "mdy"
    for cells in (["01/02/2024"], ["13/02/2024", "02/13/2024"]):
        with pytest.raises(UsageError, match="--date-order"):
            column_order(cells, "date")


@given(
    st.dates(date(1990, 1, 1), date(2050, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%Y.%m.%d", "%Y%m%d", "%d/%m/%Y", "%d %b %Y", "%B %d, %Y", "Written %d %B %Y"]),
)
def test_any_day_is_read_back(day, form):
    assert parse_date(day.strftime(form), "dmy").day == day


@given(st.times(time(0, 1)))
def test_any_time_is_read_back(clock):
    for form in ("%H:%M:%S", "%I:%M:%S %p"):
        assert parse_date(f"2024-05-01 {clock:{form}}").clock == clock.replace(microsecond=0)


@given(st.from_regex(r"[0-9]{1,19}", fullmatch=True))
def test_ids_keep_every_digit(digits):
    assert {plain.parse_id(cell) for cell in (digits, f'="{digits}"', f"{digits}.0")} == {digits}


def test_an_id_that_a_spreadsheet_rounded_is_refused():
    with pytest.raises(BadValue, match="rounded"):
        plain.parse_id("1.23457E+18")


@given(st.text(max_size=40) | st.text("0123456789.,-/:eE+%°' 年月日分星万²٣", max_size=24))
def test_no_cell_breaks_a_parser(cell):
    parsers = [plain.parse_id, plain.parse_text, plain.parse_names, plain.parse_city, plain.parse_count]
    parsers += [plain.parse_price, plain.parse_level, plain.parse_minutes, plain.parse_extra]
    for parse in (*parsers, parse_date, looks_like_date, parse_degrees, split_pair):
        with suppress(BadValue):
            parse(cell)
    with suppress(BadValue):
        stars = parse_rating(cell, 5)
        assert stars is None or 0 < stars <= 5


def test_html_is_cleaned_but_brackets_in_text_stay():
    assert plain.parse_text('<p class="a">好&amp;amp;美<br>&#x4e0d;错</p>') == "好&美\n不错"
    assert plain.parse_text("<红楼梦> <3 R&D") == "<红楼梦> <3 R&D"


def test_names_that_strangers_share():
    assert all(map(plain.is_anonymous, ["匿名用户", "M21****0367", "王*念", "A Google User", "携程用户"]))
    assert not any(map(plain.is_anonymous, ["M210367", "游客小王", "Anona"]))


def test_numbers_with_units():
    assert [plain.parse_count(one) for one in ("1,234条点评", "1.2万", "1.234")] == [1234, 12000, 1234]
    assert [plain.parse_price(one) for one in ("¥60起", "免费", "12,50 €")] == [60, 0, 12.5]
    assert [plain.parse_minutes(one) for one in ("3-4小时", "半天", "1h 30m")] == [210, 240, 90]
    assert [plain.parse_level(one) for one in ("AAAAA", "4A景区", "无等级")] == ["5A", "4A", None]


@given(st.floats(91, 179), st.floats(-89, 89).map(lambda lat: round(lat, 7)))
def test_a_swapped_position_is_put_right(lon, lat):
    assert parse_point(str(lat), str(lon)) == parse_point(str(lon), str(lat)) == pytest.approx((lon, lat), abs=1e-9)


def test_positions():
    assert parse_point("116°23′24″E", "39°54′S") == pytest.approx((116.39, -39.9))
    assert parse_point("0", "0") is None
    with pytest.raises(BadValue, match="out of range"):
        parse_point("12958000", "4852000")


@pytest.mark.parametrize("crs", ["gcj02", "bd09"])
def test_chinese_systems_convert_within_two_metres(shared_data, crs):
    with (shared_data / "geo/reference/china_coordinates.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    assert len(rows) == 332
    for row in rows:
        point = in_wgs84(parse_point(row[f"{crs}_lon"], row[f"{crs}_lat"]), crs)
        assert distance_km(point, (float(row["wgs84_lon"]), float(row["wgs84_lat"]))) < 0.002, row["name"]
