"""A server named by NEO4J_URI: the shared one, reached from another workspace."""

import json

import pytest

from tourkg import TourGraph, TourKGError, UsageError
from tourkg.schema.graph import FORMAT_VERSION


@pytest.fixture
def db(tour):
    """The server's owner, writing behind tourkg's back."""
    return tour.db.connection()


@pytest.fixture
def remote(db, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", db.endpoint.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", db.endpoint.password)
    with TourGraph(tmp_path / "client") as graph:
        yield graph


@pytest.fixture
def reviews(write_csv):
    return write_csv("reviews.csv", "attraction,tourist,topic", ["Old Fort", "ann", "walls"], ["Zoo", "ann", "bears"])


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_load_goes_there_and_starts_no_server(db, tmp_path, reviews, scheme):
    uri = db.endpoint.uri.replace("bolt", scheme)
    with TourGraph(tmp_path / "client", uri=uri, password=db.endpoint.password) as graph:
        graph.load_reviews(reviews)
        assert graph.db.status() == {"running": True, "uri": uri, "browser": None}
    assert db.read("MATCH (r:Review) RETURN count(r) AS found") == [{"found": 2}]
    assert not (tmp_path / "client" / "server").exists()


@pytest.mark.parametrize(
    ("variable", "value"), [("NEO4J_PASSWORD", "wrong-s3cret"), ("NEO4J_PASSWORD", ""), ("NEO4J_DATABASE", "absent")]
)
def test_a_wrong_setting_is_named(remote, command, variable, value):
    result = command(remote.workspace.root, "stats", **{variable: value})
    assert (result.returncode, result.stdout) == (1, "")
    assert variable in result.stderr
    assert "s3cret" not in result.stderr
    remote.stats()  # a good sign-in, or three bad ones would lock the other tests out


def test_an_unreachable_server_is_an_error_but_has_a_status(tmp_path, command, closed_port):
    uri = f"bolt://127.0.0.1:{closed_port}"
    result = command(tmp_path, "stats", NEO4J_URI=uri)
    assert result.returncode == 1
    assert f"Cannot reach Neo4j at {uri}" in result.stderr
    status = json.loads(command(tmp_path, "db", "status", "--format", "json", NEO4J_URI=uri).stdout)
    assert (status["running"], status["uri"]) == (False, uri)


@pytest.mark.parametrize(
    "uri",
    ["host:7687", "http://host", "boltx://host", "bolt://", "bolt://[", "bolt://host:port", "bolt://u:s3cret@host"],
)
def test_a_malformed_address_is_wrong_use(uri, tmp_path):
    with pytest.raises(UsageError) as failure:
        TourGraph(tmp_path, uri=uri)
    assert "s3cret" not in str(failure.value)


def test_it_is_not_ours_to_stop(remote):
    with pytest.raises(UsageError, match="Unset NEO4J_URI"):
        remote.db.stop()


def test_foreign_nodes_under_our_labels_are_refused_and_kept(db, remote, reviews):
    db.write("CREATE (:Review {stars: 3})")
    for action in (remote.stats, remote.db.reset, remote.build, lambda: remote.load_reviews(reviews)):
        with pytest.raises(TourKGError, match="Review nodes that tourkg did not write"):
            action()
    assert db.read("MATCH (n) RETURN properties(n) AS node") == [{"node": {"stars": 3}}]


def test_other_labels_survive_a_build_and_a_reset(db, remote, reviews):
    db.write("CREATE (:Film {embedding: [1.0]})-[:HAS_TOPIC]->(:Genre)-[:PART_OF]->(:Genre)")
    db.write("CREATE INDEX films IF NOT EXISTS FOR (n:Film) ON n.title")
    remote.load_reviews(reviews)
    remote.build("topics")
    remote.build("structure")
    remote.db.reset()
    assert db.read("MATCH (n) RETURN count(n) AS nodes, count(n.embedding) AS vectors") == [{"nodes": 3, "vectors": 1}]
    assert db.read("MATCH ()-[e]->() RETURN count(e) AS edges") == [{"edges": 2}]
    names = {row["name"] for row in db.read("SHOW INDEXES YIELD name")}
    db.write("DROP INDEX films")
    assert "films" in names
    assert not [name for name in names if name.startswith("tourkg")]
    assert remote.load_reviews(reviews)["loaded"] == 2


def test_a_newer_format_is_refused(db, tour, remote, reviews):
    tour.load_reviews(reviews)
    db.write("MATCH (marker:TourKG) SET marker.format = $newer", newer=FORMAT_VERSION + 1)
    for action in (remote.stats, remote.db.reset, lambda: remote.query("RETURN 1")):
        with pytest.raises(TourKGError, match=f"format {FORMAT_VERSION + 1}.*Upgrade tourkg"):
            action()
