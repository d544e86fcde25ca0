"""One real Neo4j for the whole run, emptied for each test that asks for it."""

import csv
import os
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from tourkg import TourGraph, TourKGError
from tourkg.cli.main import app

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The tests delete what they find, so they must never reach a developer's own server.
for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE", "TOURKG_WORKSPACE"):
    os.environ.pop(name, None)


@pytest.fixture(scope="session")
def shared_graph(tmp_path_factory):
    with TourGraph(tmp_path_factory.mktemp("工作 区")) as tour:
        tour.db.start()
        yield tour
        tour.db.stop()


@pytest.fixture
def tour(shared_graph):
    """An empty graph."""
    shared_graph.db.connection().autocommit("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
    return shared_graph


@pytest.fixture
def cli(shared_graph):
    """Run a command on the shared graph. A TourKGError becomes its exit status and message, as in `main`."""

    def run(*arguments, input=None):
        result = CliRunner().invoke(app, ["--workspace", str(shared_graph.workspace.root), *map(str, arguments)], input)
        if isinstance(result.exception, TourKGError):
            result.exit_code, result.stderr_bytes = result.exception.exit_status, str(result.exception).encode()
        elif result.exception and not isinstance(result.exception, SystemExit):
            raise result.exception
        return result

    return run


@pytest.fixture
def write_csv(tmp_path):
    def write(name, header, *rows):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([header.split(","), *rows])
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def shared_data():
    """Real data that may not be redistributed, kept beside the checkout."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the real data are not beside this checkout")
    return SHARED_DATA
