"""The network with some of its inputs missing, with travel times, and with tourists' trips."""

import pandas as pd

PLACES = pd.DataFrame({"id": list("abcde"), "name": ["甲山", "乙湖", "丙寺", "丁园", "戊塔"]})


def test_layers_with_no_data_are_left_out(tour, write_csv):
    tour.load_attractions(PLACES)
    assert tour.build("network")[-1]["detail"].count("left out") == 4
    assert tour.network()["structure"] == []

    tour.load_travel_times(
        write_csv("times.csv", "from,to,mode,km,minutes", ("a", "b", "walk", 1, 12), ("b", "c", "bus", 3, 14))
    )
    assert tour.build("network")[-1]["detail"].startswith("4 near, resonance left out")
    route = tour.route("c", 3)
    assert [stop["id"] for stop in route["stops"]] == ["c", "b", "a"]
    assert [(leg["mode"], leg["minutes"], leg["estimated"], leg["km"]) for leg in route["legs"]] == [
        ("bus", 14, False, None),
        ("walk", 12, False, None),
    ]


def test_tourists_trips_decide_the_way(tour):
    tour.load_attractions(PLACES.assign(lon=[10.0, 10.01, 10.02, 10.03, 10.04], lat=50.0))
    visits = [(place, f"u{n}", "1") for n in range(30) for place in "adce"]
    tour.load_reviews(pd.DataFrame(visits, columns=["attraction_id", "tourist", "trip"]))
    tour.build("network")
    for end, solver in (("e", "trips"), (None, "exact")):
        route = tour.route("a", 4, end=end)
        assert ([stop["id"] for stop in route["stops"]], route["solver"]) == (list("adce"), solver)
    assert "30 times" in route["legs"][0]["why"]


def test_an_obscure_place_is_a_stop_only_on_request(tour):
    counts = [5_000, 900, 3, 700, 800]
    tour.load_attractions(PLACES.assign(lon=[10.0, 10.01, 10.011, 10.03, 10.04], lat=50.0, review_count=counts))
    tour.build("network")
    assert {stop["id"] for stop in tour.route("a", 4)["stops"]} == set("abde")
    assert "c" in {stop["id"] for stop in tour.route("a", 4, must=["c"])["stops"]}
