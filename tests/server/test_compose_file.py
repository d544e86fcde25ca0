"""docker-compose.yml, as Compose itself reads it. No container is started."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not on PATH")

FILE = Path(__file__).parents[2] / "docker-compose.yml"


def config(**variables):
    arguments = ["docker-compose", "--file", FILE, "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(arguments, env=os.environ | variables, capture_output=True, text=True, check=False)


def test_there_is_no_default_password():
    result = config()
    assert result.returncode != 0
    assert "Set NEO4J_PASSWORD" in result.stderr


def test_neo4j_has_a_volume_a_health_check_and_loopback_ports():
    service = json.loads(config(NEO4J_PASSWORD="long enough").stdout)["services"]["neo4j"]
    assert service["image"].startswith("neo4j:5.26")
    assert {(port["host_ip"], port["target"]) for port in service["ports"]} == {
        ("127.0.0.1", 7474),
        ("127.0.0.1", 7687),
    }
    assert [(one["type"], one["target"]) for one in service["volumes"]] == [("volume", "/data")]
    assert service["healthcheck"]["test"]
    assert service["environment"]["NEO4J_AUTH"] == "neo4j/long enough"
    assert not {"NEO4J_URI", "NEO4J_PASSWORD"} & service["environment"].keys()  # the image would refuse them
