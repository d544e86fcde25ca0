"""Neo4j's jars and Java, from a local stand-in for their hosts."""

import hashlib
import io
import json
import os
import shutil
import ssl
import subprocess
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tourkg import TourKGError
from tourkg.server.download import ATTEMPTS, Jar, fetch_jars
from tourkg.server.java import java_program

CONTENT = b"a jar" * 10_000
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), "org.example:thing:1.0:")
PATH = "/org/example/thing/1.0/thing-1.0.jar"
CUT_OFF = object()

posix = pytest.mark.skipif(os.name == "nt", reason="Java's stand-in is a shell script")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.server.replies.get(self.path):
            return self.send_error(404)
        body = self.server.replies[self.path].pop(0)
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT if body is CUT_OFF else body)))
        self.end_headers()
        self.wfile.write(CONTENT[:20_000] if body is CUT_OFF else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    """Each path answers with its replies in turn, and then with 404."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.replies = {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch, closed_port):
    monkeypatch.setenv("TOURKG_CACHE", str(tmp_path / "缓 存"))
    monkeypatch.setenv("CJDK_INDEX_URL", f"https://127.0.0.1:{closed_port}/index.json")
    monkeypatch.setenv("TOURKG_MAVEN_MIRROR", f"http://127.0.0.1:{closed_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("JAVA_HOME", raising=False)


@pytest.fixture
def mirror(monkeypatch):
    with serving() as server:
        monkeypatch.setenv("TOURKG_MAVEN_MIRROR", f"http://user:s3cret@127.0.0.1:{server.server_port}/")
        yield server.replies


def test_a_jar_is_fetched_once(mirror, tmp_path):
    mirror[PATH] = [CONTENT, CONTENT]
    for _ in range(2):
        assert (fetch_jars([JAR], tmp_path) / JAR.filename).read_bytes() == CONTENT
    assert len(mirror[PATH]) == 1


def test_a_cut_off_and_a_corrupt_reply_are_tried_again(mirror, tmp_path):
    mirror[PATH] = [CUT_OFF, b"corrupt", CONTENT]
    assert (fetch_jars([JAR], tmp_path) / JAR.filename).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("replies", "cause"),
    [([b"corrupt"] * ATTEMPTS, "checksum is wrong"), ([CUT_OFF] * ATTEMPTS, "Error"), ([], "not in the repository")],
)
def test_a_bad_mirror_leaves_no_jar_and_the_next_run_resumes(mirror, tmp_path, capsys, replies, cause):
    mirror[PATH] = list(replies)
    with pytest.raises(TourKGError, match=f"{cause}.*TOURKG_MAVEN_MIRROR") as failure:
        fetch_jars([JAR], tmp_path)
    assert "s3cret" not in f"{failure.value}{capsys.readouterr()}"
    assert not list(tmp_path.rglob("*.jar"))
    mirror[PATH] = [CONTENT]
    assert (fetch_jars([JAR], tmp_path) / JAR.filename).read_bytes() == CONTENT


def test_a_jar_damaged_on_disk_is_fetched_again(mirror, tmp_path):
    (tmp_path / JAR.filename).write_bytes(CONTENT[:-1])
    mirror[PATH] = [CONTENT]
    assert (fetch_jars([JAR], tmp_path) / JAR.filename).read_bytes() == CONTENT


def test_an_unreachable_mirror_is_reported(tmp_path):
    with pytest.raises(TourKGError, match="ConnectionError"):
        fetch_jars([JAR], tmp_path)


def java_saying(home, version):
    program = home / "bin" / "java"
    program.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\necho 'openjdk version \"{version}\"' >&2\n")
    program.chmod(0o755)
    return program


@posix
@pytest.mark.parametrize(("version", "chosen"), [("21.0.4", "home"), ("1.8.0_392", "path"), ("11.0.2", "path")])
def test_java_home_is_preferred_if_new_enough(tmp_path, monkeypatch, version, chosen):
    programs = {"home": java_saying(tmp_path / "home", version), "path": java_saying(tmp_path / "path", "17")}
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(programs["path"].parent))
    assert java_program() == str(programs[chosen])


def test_with_no_java_and_no_network_the_error_says_what_to_install(tmp_path, command):
    result = command(tmp_path / "workspace", "db", "start", PATH=str(tmp_path))
    assert result.returncode == 1
    assert "Install Java 17 or 21" in result.stderr


@posix
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_java_is_fetched_when_there_is_none_and_then_works_offline(tmp_path, monkeypatch):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    subprocess.run(["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        tar.add(java_saying(tmp_path / "jre", "21.0.4").parents[1], "jre")

    with serving(tls) as server:
        address = f"https://127.0.0.1:{server.server_port}"
        index = {"linux": {"amd64": {"jdk@temurin-jre": {"21.0.4": f"tgz+{address}/jre.tgz"}}}}
        server.replies |= {"/index.json": [json.dumps(index).encode()], "/jre.tgz": [archive.getvalue()]}
        for name, value in {
            "PATH": tmp_path,
            "REQUESTS_CA_BUNDLE": tmp_path / "cert.pem",
            "CJDK_INDEX_URL": f"{address}/index.json",
            "CJDK_OS": "linux",
            "CJDK_ARCH": "amd64",
        }.items():
            monkeypatch.setenv(name, str(value))
        program = java_program()
        assert program.startswith(os.environ["TOURKG_CACHE"])
        assert os.access(program, os.X_OK)
        monkeypatch.setenv("CJDK_INDEX_TTL", "0")  # a day later, with the index no longer served
        assert java_program() == program
