import random

import pandas as pd
import pytest

from tourkg.algorithms.screening import screen

LONG = "从东门进去先看了长廊，再坐船到对岸，傍晚在桥上看日落，一整天下来走了两万步，建议穿舒服的鞋，带足够的水"


def screened(*rows, descriptions=None):
    """Synthetic reviews; each row gives only what it is about."""
    blank = {"attraction": "a", "tourist": None, "trip": None, "text": None, "rating": None, "day": None}
    frame = pd.DataFrame([blank | {"key": f"{at:05}"} | row for at, row in enumerate(rows)])
    return screen(frame, descriptions or {})


def ratings(days, praise, seed=0):
    chance = random.Random(seed)
    return [{"day": day, "rating": 5 if chance.random() < praise else 3} for day in days]


def test_later_copies_are_discounted_and_the_earliest_is_not():
    flagged = screened({"text": LONG + "啊", "day": 9}, {"text": LONG, "day": 1}, {"text": f"{LONG}！", "day": 5})
    assert flagged.flag.to_dict() == {0: "copy", 2: "copy"}


def test_strangers_may_both_write_something_short():
    assert screened(*({"text": text} for text in ["很好", "很好", "Nice place to visit"] * 2)).empty


@pytest.mark.parametrize("text", ["用户未填写评价内容", "景色不错，有趣好玩，性价比高", "好好好好好好好好", LONG])
def test_boilerplate(text):
    flagged = screened({"text": text}, {"text": "景色不错，就是人多"}, descriptions={"a": f"简介：{LONG}。"})
    assert flagged.flag.to_dict() == {0: "boilerplate"}


def test_a_repeat_poster_counts_once():
    flagged = screened(*[{"tourist": "ann"}] * 4, {"tourist": "ann", "attraction": "b"}, {}, {})
    assert flagged.weight.to_dict() == dict.fromkeys(range(4), 0.25)


def test_visits_on_different_trips_are_no_repeats():
    assert screened({"tourist": "ann", "trip": "1"}, {"tourist": "ann", "trip": "2"}).empty


def test_a_burst_of_praise_is_worth_a_few_reviews():
    usual = ratings(range(0, 1000, 3), praise=0.65)
    flagged = screened(*ratings([500 + n % 10 for n in range(150)], praise=1), *usual)
    assert set(flagged.flag) == {"burst"}
    assert flagged.weight.loc[range(150)].sum() < 15
    assert len(flagged) < 165


@pytest.mark.parametrize("praise", [0.65, 0.97])
@pytest.mark.parametrize("seed", range(3))
def test_a_holiday_surge_is_no_burst(seed, praise):
    holiday = ratings([500 + n % 7 for n in range(150)], praise, seed)
    elsewhere = [row | {"attraction": "b"} for row in ratings(range(1000), praise=0.6)]
    assert screened(*holiday, *ratings(range(0, 1000, 3), praise), *elsewhere).empty


def test_guilin_has_a_campaign_and_most_holiday_surges_are_none(shared_data):
    folder = shared_data / "corpora/guilin"
    names = pd.read_csv(folder / "attractions.csv").set_index("id").name
    reviews = pd.read_csv(folder / "reviews.csv.gz", parse_dates=["date"])
    days = (reviews.date - pd.Timestamp("1970")).dt.days
    reviews = reviews.assign(attraction=reviews.attraction_id, tourist=None, trip=None, key=reviews.index, day=days)
    reviews = reviews.join(screen(reviews, {})).fillna({"weight": 1})
    track = reviews[reviews.attraction.map(names).str.startswith("东望洋")]
    assert (track.flag == "burst").sum() > 200
    assert track.weight.sum() < 25
    golden_week = reviews[(reviews.date.dt.month == 10) & (reviews.date.dt.day <= 8)]
    weeks = (golden_week.flag == "burst").groupby([golden_week.attraction, golden_week.date.dt.year])
    surges = weeks.any()[weeks.size() >= 20]
    assert len(surges) >= 20
    assert surges.mean() < 0.15


def test_the_step_marks_reviews_and_clears_its_marks(tour, write_csv):
    header, marks = "attraction,text,date", "MATCH (r:Review) RETURN r.flag AS flag, r.weight AS weight ORDER BY r.date"
    tour.load_reviews(write_csv("a.csv", header, ["西湖", LONG, "2024-01-01"]))
    tour.load_reviews(write_csv("b.csv", header, ["西湖", LONG, "2024-02-01"]))
    tour.build("screening")
    assert tour.query(marks) == [{"flag": None, "weight": None}, {"flag": "copy", "weight": 0.1}]
    tour.remove_source("a.csv")
    tour.build("screening")
    assert tour.query(marks) == [{"flag": None, "weight": None}]
