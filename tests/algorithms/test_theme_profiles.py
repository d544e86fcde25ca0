import pandas as pd
import pytest

from tourkg.algorithms.profiles import theme_profiles, voices


def profiles(rows, cities, **priors):
    opinions = pd.DataFrame(rows, columns=["attraction", "theme", "voice", "polarity", "weight"])
    counts = voices(opinions.assign(review=range(len(rows))), ["attraction", "theme"])
    return theme_profiles(counts, cities, **priors).set_index(["attraction", "theme"])


ROWS = [
    *[("a", "price", f"a{n}", polarity, 1.0) for n, polarity in enumerate((1, 1, -1))],
    ("a", "crowds", "a9", 0, 1.0),
    ("b", "price", "b0", -1, 1.0),
    *[("b", "crowds", f"b{n}", 1, 1.0) for n in range(5)],
    ("c", "price", "c0", 1, 1.0),
]
CITIES = {"a": "x", "b": "x", "c": "y"}


def test_the_papers_equations_by_hand():
    found = profiles(ROWS, CITIES, prior=0, theme_prior=0)
    # City x: price 4/10, crowds 6/10. a: (3/4)/(4/10) = 15/8 and (1/4)/(6/10) = 5/12, so 9/11 and 2/11.
    assert found.share["a"].to_dict() == pytest.approx({"price": 9 / 11, "crowds": 2 / 11})
    assert found.sentiment["a", "price"] == pytest.approx((2 + 2 + 0) / 3 - 1)
    assert found.esi["a", "price"] == pytest.approx(1 / 3 - (1 / 3 - 1) / 2)
    # Alone in its city, c is set against all three: on price, the mean of 1/3, -1 and 1.
    assert found.share["c"].to_dict() == {"price": 1, "crowds": 0}
    assert found.esi["c", "price"] == pytest.approx(1 - 1 / 9)


def test_few_viewpoints_are_shrunk_towards_the_city():
    found = profiles(ROWS, CITIES)
    assert 0.5 < found.share["a", "price"] < 0.6
    assert found.share["a"].sum() == pytest.approx(1)


def test_a_theme_with_no_viewpoints_has_no_sentiment():
    row = profiles([*ROWS, ("d", "price", "d0", 1, 1.0)], CITIES | {"d": "x"}).loc["d", "crowds"]
    assert (row.viewpoints, pd.isna(row.sentiment), pd.isna(row.esi)) == (0, True, True)


def test_a_tourist_counts_once_and_a_discounted_review_less():
    rows = [*[("a", "price", "loud", -1, 1.0)] * 9, ("a", "price", "quiet", 1, 1.0), ("a", "price", "copy", 1, 0.5)]
    row = profiles(rows, CITIES).loc["a", "price"]
    assert (row.viewpoints, row.voices, row.sentiment) == (11, 2.5, pytest.approx(0.5 / 2.5))
