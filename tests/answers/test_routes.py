"""The network and its routes on a real graph: a synthetic street of attractions."""

import csv
import io
import json
from itertools import pairwise, permutations

import pandas as pd
import pytest

from tourkg import TourKGError, UsageError

NAMES = ["甲山", "乙湖", "丙寺", "丁园", "戊塔", "己街", "丙寺碑林", "远方岭", "海外岛"]
LONS = [120.00, 120.01, 120.02, 120.03, 120.04, 120.05, 120.0201, 120.9, 110.0]
TEXTS = ["风景很美，空气很好", "文物很精美，历史悠久", "小吃很好吃，人太多"]


@pytest.fixture(scope="module")
def street(module_tour):
    parents = [None] * 6 + ["丙寺", None, None]
    module_tour.load_attractions(
        pd.DataFrame({"id": NAMES, "name": NAMES, "lon": LONS, "lat": 30.0, "parent": parents}), crs="wgs84"
    )
    rows = [(name, f"u{at}-{n}", f"第{n}次，{TEXTS[at % 3]}") for at, name in enumerate(NAMES[:7]) for n in range(4)]
    rows += [
        (a, f"m{n}", f"之后去了{b}") for n, (a, b) in enumerate([("甲山", "戊塔"), ("乙湖", "己街"), ("丁园", "丙寺")])
    ]
    module_tour.load_reviews(pd.DataFrame(rows, columns=["attraction_id", "tourist", "text"]))
    module_tour.build("network")
    return module_tour


def ids(rows):
    return [row["id"] for row in rows]


def test_related_by_each_layer(street):
    near = street.related("甲山", "near")
    assert (ids(near)[:2], near[0]["score"]) == (["乙湖", "丙寺"], 1)
    assert "estimated" in near[0]["why"]
    assert ids(street.related("甲山", "resonance")) == ["戊塔"]
    assert set(ids(street.related("甲山", "themes", top=2))) == {"丁园", "丙寺碑林"}
    assert street.related("海外岛", "near") == []


def test_the_route_is_the_best_sum_of_stored_cai(street, cli):
    rows = street.query("MATCH (a)-[e:LEADS_TO]->(b) RETURN a.id AS a, b.id AS b, e.cai AS cai")
    cai = {(row["a"], row["b"]): row["cai"] for row in rows}
    assert sum(one for (a, _), one in cai.items() if a == "甲山") == pytest.approx(1)
    paths = [("甲山", *rest) for rest in permutations(NAMES[1:], 4) if not {"丙寺", "丙寺碑林"} <= set(rest)]
    best = max(sum(cai.get(leg, -9) for leg in pairwise(path)) for path in paths)

    route = json.loads(cli("route", "甲山", "--stops", 5, "--alternatives", 2, "--format", "json").stdout)
    assert (route["score"], route["optimal"]) == (pytest.approx(best), True)
    assert [leg["cai"] for leg in route["legs"]] == [cai[leg] for leg in pairwise(ids(route["stops"]))]
    assert all(leg["force"] in leg["weights"] and leg["why"] and leg["km"] > 0 for leg in route["legs"])
    assert len({frozenset(ids(one["stops"])) for one in (route, *route["alternatives"])}) == 3
    assert route["stops"][0]["arrive"] == "09:00" < route["stops"][0]["leave"] < route["stops"][1]["arrive"]
    assert "proved the best" in cli("route", "甲山", "--stops", 5).stdout

    annealed = street.route("甲山", 5, solver="anneal")
    assert (annealed["score"] <= best + 1e-9, annealed["optimal"]) == (True, False)


def test_csv_holds_ids_and_plain_numbers(street, cli):
    route = street.route("甲山", 3)
    rows = list(csv.DictReader(io.StringIO(cli("route", "甲山", "--stops", 3, "--format", "csv").stdout)))
    assert ids(rows) == ids(route["stops"])
    assert [(float(row["cai"]), int(row["cai_rank"])) for row in rows[1:]] == [
        (leg["cai"], leg["ranks"]["cai"]) for leg in route["legs"]
    ]


def test_missing_alternatives_are_counted(street, capsys):
    street.route("甲山", 2, end="乙湖", alternatives=2)
    assert "Found 0 of the 2 alternatives" in capsys.readouterr().err


def test_conditions_and_preferences(street):
    stops = ids(street.route("甲山", 4, end="己街", must="乙湖", avoid=["丙寺"])["stops"])
    assert (stops[0], stops[-1]) == ("甲山", "己街")
    assert "乙湖" in stops
    assert not {"丙寺", "丙寺碑林"} & set(stops)
    assert ids(street.route("甲山", 2, weights=(1, 0, 0))["stops"]) == ["甲山", "乙湖"]
    assert ids(street.route("甲山", 2, weights=(0, 1, 0))["stops"]) == ["甲山", "戊塔"]


def test_a_required_stop_with_no_link_is_reached_from_the_closest_side(street):
    route = street.route("甲山", 3, end="远方岭")
    assert ids(route["stops"])[1] in ("戊塔", "己街")
    assert (route["legs"][-1]["cai"], route["optimal"]) == (0, False)


@pytest.mark.parametrize(
    ("start", "options", "error", "why"),
    [
        ("海外岛", {"stops": 3}, TourKGError, "No route starts.*within 150 km"),
        ("丙寺碑林", {"stops": 2, "weights": (0, 1, 0)}, TourKGError, "by resonance alone"),
        ("甲山", {"stops": 3, "end": "海外岛"}, TourKGError, "Nothing leads"),
        ("甲山", {"stops": 9}, TourKGError, "can be reached"),
        ("甲山", {"stops": 7}, TourKGError, "with its part"),
        ("丙寺", {"stops": 3, "must": ["丙寺碑林"]}, UsageError, "part of the other"),
        ("甲山", {"stops": 1}, UsageError, "2 to"),
        ("甲山", {"weights": (0, 0, 0)}, UsageError, "three weights"),
    ],
)
def test_where_no_route_exists_it_says_why(street, start, options, error, why):
    with pytest.raises(error, match=why):
        street.route(start, **options)


def test_network_tables_and_route_scores(street, cli):
    found = json.loads(cli("network", "--format", "json").stdout)
    edges = {row["layer"]: row["edges"] for row in found["structure"]}
    stored = street.stats()["relationships"]
    assert edges == {
        "near": stored["NEAR"],
        "resonance": 6,
        "themes": stored["SHARES_THEMES"],
        "leads_to": stored["LEADS_TO"],
    }
    assert "modularity" in cli("network").stdout
    scores = {row["method"]: row for row in street.evaluate_routes(stops=4)}
    assert scores["exact"]["share_of_optimum"] == 1 >= scores["nearest"]["share_of_optimum"]
    assert scores["nearest"]["mean_km"] <= scores["exact"]["mean_km"]
