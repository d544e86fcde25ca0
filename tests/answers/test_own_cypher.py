import json
from datetime import date

import pytest

from tourkg import TourGraph, TourKGError, UsageError


@pytest.mark.parametrize(
    "cypher",
    ["CREATE (:Note)", "CALL () { CREATE (:Note) } IN TRANSACTIONS", "CREATE INDEX notes FOR (n:Note) ON n.text"],
)
def test_a_query_is_read_only(tour, cli, cypher):
    result = cli("query", cypher)
    assert result.exit_code == 2
    assert "--write" in result.stderr
    assert tour.query("MATCH (n) RETURN n") == []


def test_writing_other_labels_adds_no_marker(tour, cli):
    assert cli("query", "CREATE (:Note {text: 'hi'})", "--write").exit_code == 0
    assert tour.query("MATCH (n) RETURN n") == [{"n": {"text": "hi"}}]


def test_writing_our_labels_into_an_empty_graph_does_not_lock_the_user_out(tour):
    tour.query("CREATE (:Attraction {id: '1', name: 'Zoo'})", write=True)
    with TourGraph(tour.workspace.root) as later:
        assert later.stats()["nodes"]["Attraction"] == 1


def test_only_a_write_that_changes_something_makes_steps_stale(tour, write_csv):
    tour.load_reviews(write_csv("reviews.csv", "attraction,tourist,topic", ["Zoo", "ann", "bears"]))
    tour.build("topics")
    tour.query("MATCH (n:Absent) DELETE n", write=True)
    assert tour.stats()["steps"]["topics"] == "done"
    with pytest.raises(TourKGError, match="by zero"):  # after its first batch
        tour.query(
            "UNWIND [1, 0] AS n CALL (n) { MATCH (r:Review) SET r.rating = 1 / n } IN TRANSACTIONS OF 1 ROW", write=True
        )
    assert tour.stats()["steps"]["topics"] == "stale"


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("x=5", 5),
        ("x=-1.5", -1.5),
        ("x=007", "007"),
        ("x=a=b", "a=b"),
        ("x=' OR 1", "' OR 1"),
        ('x:=[1,"二"]', [1, "二"]),
    ],
)
def test_parameters_keep_their_type(cli, setting, value):
    assert json.loads(cli("query", "RETURN $x AS x", "--param", setting, "--format", "json").stdout) == [{"x": value}]


def test_a_number_compared_with_an_id_is_text(tour, cli, write_csv):
    tour.load_attractions(write_csv("places.csv", "id,name", ["5", "Zoo"]))
    assert "Zoo" in cli("query", "MATCH (a:Attraction {id: $id}) RETURN a.name", "--param", "id=5").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["RETURN $x"],
        ["RETURN $x", "--param", "x"],
        ["RETURN $x", "--param", "x:=nonsense"],
        ["RETURN $x", "--param", f"x:={10**30}"],
        ["RETURN $x", "--param", "x=\udcff"],
        ["RETRUN 1"],
        [" "],
    ],
)
def test_a_wrong_query_is_wrong_use(cli, arguments):
    assert cli("query", *arguments).exit_code == 2


def test_results_are_plain_python(tour):
    (row,) = tour.query(
        "CREATE path = (:Note {n: 1})-[:NEXT {km: 2}]->(:Note {n: 2}) RETURN path, [date('2024-05-01')] AS days, "
        "point({longitude: 116, latitude: 40}) AS place, duration('PT2H') AS stay",
        write=True,
    )
    assert row == {
        "path": [{"n": 1}, {"type": "NEXT", "km": 2}, {"n": 2}],
        "days": [date(2024, 5, 1)],
        "place": {"lon": 116, "lat": 40},
        "stay": "PT2H",
    }
    with pytest.raises(UsageError, match="parameter cannot be sent"):
        tour.query("RETURN $x", {"x": object()})
    with pytest.raises(TourKGError, match="toString"):
        tour.query("RETURN date('+999999-01-01')")
