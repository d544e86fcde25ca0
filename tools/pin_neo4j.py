"""Resolve Neo4j's Maven dependencies once and record each jar's SHA-256 in `server/jars.txt`.

Run it when the server version changes: resolving takes half a minute, which users are spared.
"""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jgo.maven import Artifact, MavenContext

SERVER = "org.neo4j:neo4j:5.26.30"
BROWSER = "org.neo4j.client:neo4j-browser:5.24.0"  # the newest Browser published to Maven
MANIFEST = Path(__file__).parents[1] / "src/tourkg/server/jars.txt"


def pinned(jar: Artifact) -> str:
    digest = hashlib.sha256(jar.resolve().read_bytes()).hexdigest()
    return f"{digest} {jar.groupId}:{jar.artifactId}:{jar.version}:{jar.classifier}\n"


def main() -> None:
    maven = MavenContext(timeout=120)
    direct, transitive = maven.resolver.resolve([maven.create_dependency(SERVER)])
    needed = [*direct, *transitive, maven.create_dependency(BROWSER)]
    jars = [one.artifact for one in needed if one.scope != "test" and one.type == "jar"]
    with ThreadPoolExecutor(8) as pool:
        lines = sorted(set(pool.map(pinned, jars)), key=lambda line: line.split()[1])
    MANIFEST.write_text("".join(lines), encoding="utf-8")
    print(f"{len(lines)} jars pinned in {MANIFEST}")


if __name__ == "__main__":
    main()
