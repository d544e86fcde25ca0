"""Start, find and stop the server of one workspace."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from tourkg.core.errors import TourKGError
from tourkg.core.progress import note, progress
from tourkg.core.settings import Endpoint
from tourkg.core.workspace import Workspace, exclusive
from tourkg.server.config import LOOPBACK, free_ports, java_options, neo4j_conf

START_LIMIT_S = 300  # recovery of a large store after a crash is slow
STOP_LIMIT_S = 60
_SERVER_CLASS = "org.neo4j.server.CommunityEntryPoint"


@dataclass
class _State:
    bolt_port: int = 0
    http_port: int = 0
    pid: int | None = None  # set once the server answers


class LocalServer:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.home = workspace.root / "server"
        self.password_file = self.home / "password"
        self._state_file = self.home / "state.json"
        self._console_log = self.home / "console.log"

    @property
    def running(self) -> bool:
        pid = self._state().pid
        return pid is not None and self._is_ours(pid)

    @property
    def uri(self) -> str:
        return f"bolt://{LOOPBACK}:{self._state().bolt_port}"

    @property
    def browser_url(self) -> str:
        state = self._state()
        bolt = f"bolt://neo4j@localhost:{state.bolt_port}"
        return f"http://localhost:{state.http_port}/browser/?connectURL={bolt}"

    def start(self) -> Endpoint:
        """Make sure that the server runs. It outlives this process."""
        if not self.running:
            with self._locked():
                if not self.running:
                    # A command that died while starting the server may have left it running.
                    self._await(self._find_process() or self._launch())
        return Endpoint(self.uri, "neo4j", self.password_file.read_text(encoding="utf-8").strip(), "neo4j")

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.home.exists():
            return False
        with self._locked():
            process = self._find_process()
            if process is None:
                return False
            state = self._state()
            self._save(_State(state.bolt_port, state.http_port))
            with suppress(psutil.NoSuchProcess):
                process.terminate()  # abrupt on Windows; the next start replays the log
                deadline = time.monotonic() + STOP_LIMIT_S
                # Not wait(): a child of a living Python session stays listed after it ends.
                while self._is_ours(process.pid):
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.1)
            return True

    def _locked(self) -> AbstractContextManager[None]:
        return exclusive(self._workspace.folder("locks") / "server", "another command that manages Neo4j")

    def _state(self) -> _State:
        try:
            return _State(**json.loads(self._state_file.read_text(encoding="utf-8")))
        except (FileNotFoundError, ValueError):
            return _State()

    def _save(self, state: _State) -> None:
        self._state_file.write_text(json.dumps(asdict(state)), encoding="utf-8")

    def _is_ours(self, pid: int) -> bool:
        """By command line and folder: ids are reused, and a copied workspace carries the original's."""
        try:
            process = psutil.Process(pid)
            return _SERVER_CLASS in process.cmdline() and self.home.samefile(process.cwd())
        except (psutil.Error, OSError):
            return False

    def _find_process(self) -> psutil.Process | None:
        return next((process for process in psutil.process_iter() if self._is_ours(process.pid)), None)

    def _launch(self) -> psutil.Process:
        from tourkg.server.download import neo4j_jars
        from tourkg.server.java import java_program

        # The wildcard keeps the command within Windows' length limit.
        java = [java_program(), *java_options(), "-cp", str(neo4j_jars() / "*")]
        note(f"Starting Neo4j in {self._workspace.root}; it keeps running until `tourkg db stop`.")
        last = self._state()
        ports = free_ports([last.bolt_port, last.http_port])
        conf = self._workspace.folder("server", "conf") / "neo4j.conf"
        conf.write_text(neo4j_conf(*ports), encoding="utf-8")
        self._workspace.folder("server", "import")
        self._save(_State(*ports))
        if not self.password_file.exists():
            self._set_password(java)
        folders = [f"--home-dir={self.home}", f"--config-dir={conf.parent}"]
        return self._spawn([*java, _SERVER_CLASS, *folders, "--console-mode"])

    def _set_password(self, java: list[str]) -> None:
        if (self.home / "data" / "databases").exists():
            raise TourKGError(
                f"The password file {self.password_file} is missing. Put it back from a backup, "
                "or load your files into a new workspace."
            )
        password = secrets.token_hex(16)
        # Java expands an @file itself, which keeps the password out of the process list.
        arguments = self.home / "admin-arguments"
        _write_private(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
        try:
            failed = self._spawn([*java, f"@{arguments.name}"]).wait()
        finally:
            arguments.unlink()
        if failed:
            raise self._failure("Neo4j could not be set up")
        _write_private(self.password_file, password)

    def _spawn(self, command: list[str]) -> psutil.Popen:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
        environment["NEO4J_HOME"] = str(self.home)
        if sys.platform == "linux":
            environment["LC_ALL"] = "C.UTF-8"  # in the C locale Java cannot open Chinese paths
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
        with self._console_log.open("wb") as log:
            return psutil.Popen(
                command,
                cwd=self.home,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=flags,
            )

    def _await(self, process: psutil.Process) -> None:
        state = self._state()
        deadline = time.monotonic() + START_LIMIT_S
        with progress("Starting Neo4j"):
            # HTTP opens last, after the database.
            while not _is_open(state.http_port):
                if not process.is_running() or process.status() == psutil.STATUS_ZOMBIE:
                    raise self._failure("Neo4j stopped while starting")
                if time.monotonic() > deadline:
                    raise self._failure(f"Neo4j did not answer within {START_LIMIT_S} s")
                time.sleep(0.1)
        pid = (self._find_process() or process).pid  # `java` may be a shim that starts the real one
        self._save(_State(state.bolt_port, state.http_port, pid))

    def _failure(self, what: str) -> TourKGError:
        lines = self._console_log.read_text(encoding="utf-8", errors="replace").splitlines()
        causes = [line for line in lines if line.startswith("Caused by")] or lines or ["no output"]
        return TourKGError(f"{what}: {causes[-1].strip()[:300]}\nThe whole log is {self._console_log}.")


def _is_open(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def _write_private(path: Path, text: str) -> None:
    path.touch(mode=0o600)
    path.write_text(text + "\n", encoding="utf-8")
