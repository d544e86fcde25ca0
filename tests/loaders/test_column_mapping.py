"""Layouts that scrapers use. The rows are synthetic."""

import shlex

import pytest

from tourkg import TourKGError
from tourkg.core.errors import UsageError

TEXTS = [f"第{n}次来，风景很好，就是排队的人太多了。" for n in range(12)]
STARS = [5, 4, 5, 3, 5, 1, 4, 5, 5, 2, 4, 5]


@pytest.fixture
def table(write_csv):
    """Twelve rows from one pattern, in which {n}, {text} and {stars} vary."""

    def make(header, pattern, name="export.csv"):
        rows = [
            [cell.format(n=n + 10, text=TEXTS[n], stars=STARS[n], likes=n % 4 // 3) for cell in pattern.split("|")]
            for n in range(12)
        ]
        return write_csv(name, header, *rows)

    return make


LAYOUTS = {
    "text holds the rating": (
        "user_detail_name,text,text 2,content_wrap,iplocation,attraction_name",
        "u{n}|{stars}分|超棒|{text}|IP属地:广东|西湖差评",
    ),
    "the attraction's fractional rating on each row": ("景点,rating,用户,评论,星级", "西湖|4.6|u{n}|{text}|{stars}"),
    "the attraction's whole rating on each row": (
        "name,rating,reviews,author_id,review_text,review_rating,review_likes",
        "西湖|4|812|u{n}|{text}|{stars}|{likes}",
    ),
    "title names the place, and name the reviewer": (
        "title,placeId,totalScore,name,text,textTranslated,stars,rating,publishAt,publishedAtDate",
        "西湖|Ch9|4.5|u{n}|{text}|A fine view, though the queue was long|{stars}||2 months ago|2024-05-{n}T08:00:00Z",
    ),
    "title names the place, with no id": ("title,nick,content,score", "西湖|u{n}|{text}|{stars}"),
    "attraction_id numbers the rows": (
        "attraction_id,name,review_rating,full_text,attraction,overall_rating",
        "{n}|u{n}|{stars}|{text}|西湖|4.4",
    ),
    "caption, and counts about the reviewer": (
        "id_review,caption,rating,username,n_review_user,place",
        "r{n}|{text}|{stars}.0|u{n}|{n}|西湖",
    ),
    "printed lists": ("poi,user,content,score", "['西湖']|['u{n}']|['{text}']|['{stars}']"),
    "the scale in the header": ("Place,Reviewer Name,Review Text,Rating out of 5", "西湖|u{n}|{text}|{stars}"),
    "Dianping's fifty": ("shop_name,user_id,comment,star", "西湖|u{n}|{text}|{stars}0"),
    "traditional characters": ("景點名稱,用戶名,評論內容,評分", "西湖|u{n}|{text}|{stars}"),
    "a reply beside the text": ("景区,用户,点评,商家回复,打分", "西湖|u{n}|{text}|感谢您的到来，{text}|{stars}"),
    "星级 is the A level": ("景区名称,星级,游客,内容,评分", "西湖|5A|u{n}|{text}|{stars}"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, table, layout):
    result = read("reviews", table(*LAYOUTS[layout]))
    assert result["loaded"] == 12
    assert len({row["attraction_id"] for row in result["rows"]}) == 1
    found = [(row["attraction"], row["tourist"], row["text"], row["rating"]) for row in result["rows"]]
    assert found == [("西湖", f"u{n + 10}", TEXTS[n], STARS[n]) for n in range(5)]


def test_exact_dates_beat_vague_ones(read, table):
    row = read("reviews", table(*LAYOUTS["title names the place, and name the reviewer"]))["rows"][0]
    assert row["date"] == "2024-05-10"


def test_an_attractions_rating_is_not_its_reviews(read, table):
    columns = read("reviews", table("景点,评分,评论", "西湖|4.6|{text}"))["columns"]
    assert columns == {"attraction": "景点", "attraction_rating": "评分", "text": "评论"}


def test_no_header_and_likes_that_look_like_stars(read, write):
    lines = [f"8608516{n % 9},{TEXTS[n]},2024-05-{n + 10},{n % 4 // 3}\r\r\n" for n in range(12)]
    result = read("reviews", write("231.csv", "".join(lines)))
    assert (result["read"], result["columns"]) == (12, {"tourist": "0", "text": "1", "date": "2"})
    assert result["rows"][0]["attraction_id"] == "231"


def test_title_rows_repeated_headers_and_totals(read, write):
    path = write("a.csv", "景点名录\n导出于 2024-05-01\n\n名称,地址\n西湖,龙井路\n名称,地址\n灵隐寺,法云弄\n合计,\n")
    result = read("attractions", path)
    assert ([row["name"] for row in result["rows"]], result["rejected"]) == (["西湖", "灵隐寺"], 1)


@pytest.mark.parametrize(
    ("header", "cells"),
    [("经度,纬度", ["35.01", "135.7"]), ("坐标", ["35.01,135.7"]), ("location", ["135.7 35.01"])],
)
def test_the_values_say_which_is_the_longitude(read, write_csv, header, cells):
    row = read("attractions", write_csv("a.csv", f"名称,{header}", ["二条城", *cells]))["rows"][0]
    assert (row["lon"], row["lat"]) == (135.7, 35.01)


def test_a_mostly_absent_level_and_a_region_path(read, write_csv):
    rows = [["西湖", "5A", "浙江·杭州·西湖区"], *([f"{n}号公园", "无等级", "浙江·宁波"] for n in range(9))]
    row = read("attractions", write_csv("a.csv", "景区名称,景区等级,区域", *rows))["rows"][0]
    assert row == {"name": "西湖", "level": "5A", "city": "杭州"}


def test_an_ambiguity_stops_with_an_option_that_settles_it(cli, tour, table):
    path = table("景点,first answer,second answer", "西湖|{text}|另外，{text}")
    stopped = cli("load", "reviews", path, "--dry-run")
    assert stopped.exit_code == 2
    option = next(line for line in stopped.stderr.splitlines() if "second answer" in line).split("   (")[0]
    settled = cli("load", "reviews", path, "--dry-run", *shlex.split(option))
    assert settled.exit_code == 0
    assert "text=second answer" in settled.stderr
    assert "另外，第0次来" in settled.stdout
    assert tour.query("MATCH (n) RETURN n") == []


@pytest.mark.parametrize(
    ("kind", "content", "remedy"),
    [
        ("attractions", 'name,coordinates\nLouvre,"48.86,2.33"\n', "--column latlon=coordinates"),
        ("attractions", "name,lon,lat\n西湖,120.14,30.25\n", "--crs gcj02"),
        ("attractions", "name,lon\n西湖,120.14\n", "--column lat="),
        ("attractions", "attraction,tourist,text\n西湖,a,很好\n西湖,b,不错\n", "load reviews"),
        ("reviews", "name,rating,address\n西湖,4.5,龙井路\n", "load attractions"),
        ("reviews", "attraction,text,date\n西湖,很好,01/02/2024\n", "--date-order dmy"),
        ("reviews", "text\n很好\n", "--attraction"),
        ("posts", "text,lon,lat\n很好,120.14,30.25\n", "--crs gcj02"),
    ],
)
def test_stops_name_their_remedy(read, write, kind, content, remedy):
    with pytest.raises(UsageError, match=f"(?s)^data.csv: .*{remedy}"):
        read(kind, write("data.csv", content))


def test_a_wrong_column_option_lists_the_choices(read, table):
    path = table("景点,评论", "西湖|{text}")
    for columns, listed in (({"txet": "评论"}, "rating"), ({"text": "内容"}, "景点, 评论")):
        with pytest.raises(UsageError, match=listed):
            read("reviews", path, columns=columns)


@pytest.mark.parametrize(
    ("name", "attraction"),
    [
        ("result_千岛湖.csv", "千岛湖"),
        ("携程_灵隐寺评论(2).csv", "灵隐寺"),
        ("Tokyo Tower Reviews 2024.csv", "Tokyo Tower"),
        ("绵山景区.csv", "绵山景区"),
        ("result_断桥残雪_杭州市西湖区北山街孤山村.csv", "断桥残雪"),
    ],
)
def test_a_files_name_gives_the_attraction(read, table, name, attraction):
    assert read("reviews", table("评论", "{text}", name))["rows"][0]["attraction"] == attraction


@pytest.mark.parametrize(
    "name", ["评论.csv", "杭州景区.csv", "桂林评论.csv", "朗梓村_高田镇.csv", "final_2024.csv", "homework.csv"]
)
def test_a_files_name_needs_proof(read, table, name):
    with pytest.raises(TourKGError, match="--attraction"):
        read("reviews", table("评论", "{text}", name))
