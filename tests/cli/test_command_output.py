"""What every command shares: help, formats, confirmation and ending early."""

import csv
import io
import json
import os
import signal

import pytest
from typer.main import get_command

from tourkg.cli.main import app


def commands(command, path=()):
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, (*path, name))


COMMANDS = dict(commands(get_command(app)))


@pytest.mark.parametrize("path", COMMANDS, ids=lambda path: " ".join(("tourkg", *path)))
def test_every_command_and_option_has_help(cli, path):
    assert COMMANDS[path].help
    assert [one.name for one in COMMANDS[path].params if one.param_type_name == "option" and not one.help] == []
    assert cli(*path, "--help").exit_code == 0


def test_json_is_strictly_valid(cli):
    cypher = "RETURN 0.0 / 0 AS nan, [1.0 / 0] AS far, datetime('2024-01-02T03:04:05Z') AS at, '颐和园' AS name"
    printed = cli("query", cypher, "--format", "json").stdout
    assert json.loads(printed) == [{"nan": None, "far": [None], "at": "2024-01-02T03:04:05+00:00", "name": "颐和园"}]
    assert "颐和园" in printed


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\n=1", "＝1"])
def test_csv_makes_formulas_inert_and_leaves_numbers(cli, text):
    printed = cli("query", "RETURN $x AS `=x`, -1 AS n", "--param", f"x:={json.dumps(text)}", "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(printed))) == [["'=x", "n"], [f"'{text}", "-1"]]


def test_a_carriage_return_starts_no_csv_row(cli):
    assert cli("query", r"RETURN 'a\r=1' AS x", "--format", "csv").stdout.splitlines()[1:] == ['"a', '=1"']


def test_a_table_shows_markup_as_text_and_drops_escape_codes(cli):
    printed = cli("query", r"RETURN '[red]a[/b]\u001b[2J' AS text").stdout
    assert "[red]a[/b]" in printed
    assert "\x1b" not in printed


def test_a_nested_result_is_flattened(tour, cli):
    assert next(csv.DictReader(io.StringIO(cli("stats", "--format", "csv").stdout)))["nodes.Review"] == "0"
    assert ["nodes.Review", "0"] in [line.split() for line in cli("stats").stdout.splitlines()]


def test_reset_asks_only_when_there_is_something_to_lose(tour, cli, write_csv):
    assert cli("db", "reset").exit_code == 0
    tour.load_attractions(write_csv("places.csv", "id,name", ["1", "Zoo"]))
    assert cli("db", "reset", input="n\n").exit_code == 1
    unanswered = cli("db", "reset", input="")
    assert unanswered.exit_code == 2
    assert "--yes" in unanswered.stderr
    assert tour.stats()["nodes"]["Attraction"] == 1
    assert cli("db", "reset", "--yes").exit_code == 0
    assert tour.query("MATCH (n) RETURN n") == []


@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_a_closed_pipe_is_quiet(shared_graph, spawn, form):
    process = spawn(shared_graph.workspace.root, "query", "RETURN 1", "--format", form)
    process.stdout.close()
    assert process.stderr.read() == ""
    process.wait()


@pytest.mark.skipif(os.name == "nt", reason="uses a POSIX signal")
def test_a_second_writer_waits_and_ctrl_c_ends_it_quietly(shared_graph, spawn):
    with shared_graph.workspace.writing():
        process = spawn(shared_graph.workspace.root, "build")
        assert process.stderr.readline().startswith("Waiting for another command")
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].strip() == ""
    assert process.returncode == 130


def test_a_workspace_that_is_a_file_is_a_plain_failure(tmp_path, command):
    (tmp_path / "file").touch()
    result = command(tmp_path / "file", "stats")
    assert result.returncode == 1
    assert "Check the path" in result.stderr
