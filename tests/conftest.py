"""One real Neo4j for the whole run, emptied for each test that asks for it."""

import csv
import os
import signal
import socket
import subprocess
import sys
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


def _emptied(graph):
    graph.db.connection().autocommit("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
    return graph


@pytest.fixture
def tour(shared_graph):
    """An empty graph."""
    return _emptied(shared_graph)


@pytest.fixture(scope="module")
def module_tour(shared_graph):
    """A graph that a module's tests fill once and share. Such a module must not use `tour`, which empties it."""
    return _emptied(shared_graph)


@pytest.fixture(scope="session")
def spawn():
    """Start a command as a process of its own, with more environment variables."""

    def start(workspace, *arguments, **variables):
        return subprocess.Popen(
            [sys.executable, "-m", "tourkg", "--workspace", str(workspace), *map(str, arguments)],
            env=os.environ | {"PYTHONUNBUFFERED": ""} | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            # A test run in the background ignores Ctrl-C, and its children would too.
            preexec_fn=None if os.name == "nt" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    return start


@pytest.fixture(scope="session")
def command(spawn):
    """As `spawn`, and wait for it. No command may end in a traceback."""

    def run(*arguments, **variables):
        process = spawn(*arguments, **variables)
        stdout, stderr = process.communicate(timeout=600)
        assert "Traceback" not in stderr, stderr
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    return run


@pytest.fixture
def closed_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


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
