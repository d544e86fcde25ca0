"""What answers say where names, positions or prices are doubtful or missing."""

import pytest

from tourkg import TourKGError

HEADER = "attraction_id,tourist,text"


@pytest.fixture
def city(tour, write_csv):
    tour.load_attractions(write_csv("places.csv", "id,name", ("1", "颐和园"), ("3", "天坛")))
    tour.load_reviews(write_csv("reviews.csv", HEADER, ("1", "u1", "湖水很美")))
    return tour


def test_namesakes_are_listed_with_the_reviewed_sight_first(tour, write_csv):
    places = [("1", "象鼻山", "全州县"), ("2", "象鼻山", "灵川县"), ("3", "象鼻山景区", "民主路1号")]
    tour.load_attractions(write_csv("places.csv", "id,name,address", *places), city="桂林")
    tour.load_reviews(write_csv("reviews.csv", HEADER, ("3", "u1", "很美")))
    with pytest.raises(TourKGError, match=r"(?s)could mean 3.*3  象鼻山景区  桂林  reviews: 1.*1  象鼻山 "):
        tour.attraction("象鼻山")


def test_answers_without_positions_say_what_they_lack(city, cli, write_csv):
    city.load_attractions(write_csv("far.csv", "id,name,city", ("4", "洪崖洞", "重庆")))
    city.build("network")
    city.query("MATCH (a {name: '颐和园'}), (b {name: '天坛'}) MERGE (a)-[:LEADS_TO {cai: 1.0}]->(b)", write=True)
    assert "assumed to take 30 minutes" in cli("route", "颐和园", "--stops", 2).stdout
    assert "No attraction in 重庆 has" in cli("plan", "--city", "重庆").stderr


def test_a_plan_says_once_that_steps_are_stale(city, write_csv, capsys):
    city.build("network")
    city.load_attractions(write_csv("new.csv", "id,name,lon,lat", ("4", "景山公园", 116.39, 39.92)), crs="wgs84")
    capsys.readouterr()
    city.plan()
    assert capsys.readouterr().err.count("brings them up to date") == 1


def test_unknown_prices_do_not_add_up_to_a_free_day(tour, cli, write_csv):
    tour.load_attractions(write_csv("places.csv", "id,name,lon,lat", ("1", "Maple Museum", -79.39, 43.66)))
    assert "Tickets: 0 a person, besides those marked ?" in cli("plan", "--date", "2027-05-11").stdout
