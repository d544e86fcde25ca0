import pytest

from tourkg import TourGraph


@pytest.fixture
def read(tmp_path):
    """A dry run with no graph: the account, with the first file's `columns` and first `rows`."""

    def run(kind, *files, **options):
        result = getattr(TourGraph(tmp_path / "unused"), f"load_{kind}")(*files, dry_run=True, **options)
        return result | result["files"][0]

    return run


@pytest.fixture
def write(tmp_path):
    def run(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return run


@pytest.fixture
def values(tour):
    """The sorted answers of a query: values for one column, tuples for several."""

    def run(cypher, **parameters):
        rows = [tuple(row.values()) for row in tour.query(cypher, parameters)]
        return sorted((row[0] if len(row) == 1 else row for row in rows), key=str)

    return run


@pytest.fixture
def reviewed(values):
    """Each attraction's id, with its number of reviews."""
    return lambda: dict(values("MATCH (a:Attraction) RETURN a.id, COUNT { (a)<-[:REVIEWS]-() }"))
