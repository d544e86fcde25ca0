"""The workspace's own server, through real commands. Starting one is slow, so the tests share it."""

import ipaddress
import json
import os
import re
import shutil
import signal
import socket
import stat
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from tourkg import TourGraph, TourKGError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals and file modes")

C_LOCALE = {"LANG": "C", "LC_ALL": "C"}


def processes_in(workspace, word="CommunityEntryPoint"):
    return [
        one
        for one in psutil.process_iter(["cmdline", "cwd"])
        if one.info["cwd"] == str(workspace / "server") and word in " ".join(one.info["cmdline"] or [])
    ]


def wait_for(find):
    for _ in range(3000):
        if found := find():
            return found
        time.sleep(0.05)
    pytest.fail("it never happened")


def state_of(workspace):
    return json.loads((workspace / "server" / "state.json").read_text())


@pytest.fixture(scope="module")
def first_start(tmp_path_factory, spawn):
    """Two commands meet a new workspace at once, in a locale that cannot spell its name."""
    workspace = tmp_path_factory.mktemp("own") / "我的 工作区"
    commands = [spawn(workspace, "db", "start", "--format", "json", **C_LOCALE) for _ in range(2)]
    listed = set()
    while any(one.poll() is None for one in commands):
        listed |= {" ".join(one.info["cmdline"]) for one in processes_in(workspace, "java")}
        time.sleep(0.1)
    outputs = [one.communicate() for one in commands]
    try:
        assert [one.returncode for one in commands] == [0, 0], outputs
        yield SimpleNamespace(workspace=workspace, outputs=outputs, listed=listed)
    finally:
        TourGraph(workspace).db.stop()


@pytest.fixture
def own(first_start):
    with TourGraph(first_start.workspace) as tour:
        yield tour


def test_two_commands_at_once_start_one_server_and_say_so(first_start):
    (first, first_notes), (second, second_notes) = first_start.outputs
    assert json.loads(first) == json.loads(second)
    assert json.loads(first)["running"]
    # A bare `tourkg db stop` would leave this workspace's server running.
    assert len(re.findall('until `tourkg --workspace ".+" db stop`', first_notes + second_notes)) == 1
    assert len(processes_in(first_start.workspace)) == 1


def test_the_password_is_in_its_own_file_and_nowhere_else(first_start):
    home = first_start.workspace / "server"
    password = (home / "password").read_text().strip()
    assert len(password) >= 32
    assert stat.S_IMODE((home / "password").stat().st_mode) == 0o600
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert any("admin-arguments" in line for line in first_start.listed)  # the set-up was seen too
    (server,) = processes_in(first_start.workspace)
    assert password not in repr([first_start.outputs, first_start.listed, server.environ()])
    holders = [path.name for path in home.rglob("*") if path.is_file() and password.encode() in path.read_bytes()]
    assert holders == ["password"]


def test_it_listens_on_two_loopback_ports_and_reports_nothing(own):
    own.db.start()
    (server,) = processes_in(own.workspace.root)
    open_ports = [one.laddr for one in server.net_connections() if not one.raddr]
    state = state_of(own.workspace.root)
    assert sorted(one.port for one in open_ports) == sorted([state["bolt_port"], state["http_port"]])
    assert all(ipaddress.ip_address(one.ip.removeprefix("::ffff:")).is_loopback for one in open_ports)
    reporting = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert own.query(reporting) == [{"value": "false"}] * 2


def test_a_lost_or_wrong_password_file_is_named(own):
    own.db.start()
    own.close()
    file = own.workspace.root / "server" / "password"
    kept = file.rename(file.with_suffix(".kept"))
    try:
        with pytest.raises(TourKGError, match=r"password file .* is missing"):
            own.stats()
        file.write_text("not the password")
        with pytest.raises(TourKGError, match="Put its password in"):
            own.stats()
    finally:
        kept.replace(file)
    assert own.query("RETURN 1 AS one") == [{"one": 1}]


def test_a_copy_runs_beside_its_original_and_stops_even_once_deleted(own, tmp_path):
    own.db.start()
    copy = TourGraph(shutil.copytree(own.workspace.root, tmp_path / "copy"))
    assert not copy.db.status()["running"]
    copy.db.stop()
    assert own.db.status()["running"]
    try:
        copy.query("CREATE (:OnlyInCopy)", write=True)
        assert copy.db.status()["uri"] != own.db.status()["uri"]
        assert own.query("MATCH (n:OnlyInCopy) RETURN n") == []
        (server,) = processes_in(copy.workspace.root)
        if sys.platform == "linux":
            shutil.rmtree(copy.workspace.root)
    finally:
        copy.db.stop()
    assert not server.is_running() or server.status() == psutil.STATUS_ZOMBIE
    assert own.db.status()["running"]


def test_it_comes_back_after_a_kill_a_reused_id_and_the_loss_of_both_ports(own, spawn):
    workspace = own.workspace.root
    own.query("CREATE (:Survivor)", write=True)
    state = state_of(workspace)
    (server,) = processes_in(workspace)
    server.kill()
    wait_for(lambda: not server.is_running() or (server.status(), server.num_threads()) == (psutil.STATUS_ZOMBIE, 1))
    assert not own.db.status()["running"]

    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE, cwd=workspace / "server")
    try:
        (workspace / "server" / "state.json").write_text(json.dumps(state | {"pid": bystander.pid}))
        assert not own.db.status()["running"]
        TourGraph(workspace).db.stop()
        # One port is taken beforehand, and the other once the new server has been told to use it.
        with socket.create_server(("127.0.0.1", state["http_port"])):
            starting = spawn(workspace, "db", "start")
            wait_for(lambda: processes_in(workspace))
            with socket.create_server(("127.0.0.1", state["bolt_port"])):
                _, notes = starting.communicate()
        assert starting.returncode == 0, notes
        assert bystander.poll() is None
    finally:
        bystander.kill()
        bystander.wait()
    assert state_of(workspace)["bolt_port"] != state["bolt_port"]
    assert own.query("MATCH (n:Survivor) RETURN count(n) AS found") == [{"found": 1}]  # the same session


def test_stop_and_then_ctrl_c_while_starting_leave_one_server(own, command, spawn):
    workspace = own.workspace.root
    uri = own.db.start()["uri"]
    own.close()
    stopped = command(workspace, "db", "stop", "--format", "json")
    assert json.loads(stopped.stdout) == {"running": False, "uri": None, "browser": None}
    assert not processes_in(workspace)

    starting = spawn(workspace, "db", "start")
    wait_for(lambda: processes_in(workspace))
    starting.send_signal(signal.SIGINT)
    assert "Traceback" not in starting.communicate()[1]
    assert starting.returncode == 130
    assert own.db.start()["uri"] == uri
    assert len(processes_in(workspace)) == 1


@pytest.mark.parametrize("action", ["status", "stop"])
def test_status_and_stop_create_nothing(action, tmp_path):
    assert not getattr(TourGraph(tmp_path / "unused").db, action)()["running"]
    assert not (tmp_path / "unused").exists()


def test_a_server_that_cannot_run_is_reported_with_its_log(tmp_path, monkeypatch):
    monkeypatch.setenv("TOURKG_NEO4J_HOME", str(tmp_path))
    with pytest.raises(TourKGError, match="no Neo4j jars in lib"):
        TourGraph(tmp_path / "workspace").db.start()
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "neo4j.jar").touch()
    with pytest.raises(TourKGError, match=r"(?s)could not be set up.*console\.log"):
        TourGraph(tmp_path / "workspace").db.start()
    assert not (tmp_path / "workspace" / "server" / "admin-arguments").exists()
