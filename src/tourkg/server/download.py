"""Neo4j's jars, fetched once per user. They are GPL-3.0, so none goes into this package."""

import hashlib
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from tourkg.core import settings
from tourkg.core.errors import TourKGError
from tourkg.core.progress import note, progress
from tourkg.core.workspace import exclusive

PARALLEL_DOWNLOADS = 8
ATTEMPTS = 3

# jgo's warnings are of checks that ours replace, and can hold a mirror's password.
logging.getLogger("jgo").addHandler(logging.NullHandler())


class Jar(NamedTuple):
    sha256: str
    coordinates: str  # group:artifact:version:classifier

    @property
    def filename(self) -> str:
        return self.coordinates.strip(":").replace(":", "-") + ".jar"

    def matches(self, path: Path) -> bool:
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def neo4j_jars() -> Path:
    """The folder that holds the server's jars."""
    if home := settings.unpacked_neo4j():
        if not any((home / "lib").glob("*neo4j*.jar")):
            raise TourKGError(f"{home} has no Neo4j jars in lib/. Point TOURKG_NEO4J_HOME at Neo4j 5.26.")
        return home / "lib"
    manifest = (files("tourkg.server") / "jars.txt").read_text(encoding="utf-8")
    jars = [Jar(*line.split()) for line in manifest.splitlines()]
    edition = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()[:12]
    return fetch_jars(jars, settings.cache_folder() / f"neo4j-{edition}")


def fetch_jars(jars: list[Jar], folder: Path) -> Path:
    """Complete `folder`. A jar gets its final name only once verified, so a broken download resumes."""
    folder.mkdir(parents=True, exist_ok=True)
    with exclusive(folder / "download.lock", "another command that is downloading Neo4j"):
        missing = [jar for jar in jars if not jar.matches(folder / jar.filename)]
        if missing:
            note(f"Downloading Neo4j Community (GPL-3.0, about 155 MB, once) into {folder}")
            pool = ThreadPoolExecutor(PARALLEL_DOWNLOADS)
            try:
                with progress("Downloading Neo4j", len(missing)) as advance:
                    for _ in pool.map(lambda jar: _fetch(jar, folder), missing):
                        advance(1)
            finally:
                pool.shutdown(cancel_futures=True)
                shutil.rmtree(folder / "partial", ignore_errors=True)
    return folder


def _fetch(jar: Jar, folder: Path) -> None:
    from jgo.maven import MavenContext

    mirror = settings.maven_mirror()
    partial = folder / "partial" / jar.sha256[:8]  # short, for Windows' limit on paths
    maven = MavenContext(
        repo_cache=partial, local_repos=[], remote_repos={"mirror": mirror} if mirror else None, timeout=60
    )
    group, name, version, classifier = jar.coordinates.split(":")
    artifact = maven.project(group, name).at_version(version).artifact(classifier)
    for _ in range(ATTEMPTS):
        shutil.rmtree(partial, ignore_errors=True)  # jgo would take a cut-off file for the whole
        try:
            download = artifact.resolve()
        except (OSError, RuntimeError) as error:
            # Only the kind of error: its text holds the mirror's address, perhaps with a password.
            cause = type(error).__name__ if isinstance(error, OSError) else "not in the repository"
            continue
        if jar.matches(download):
            download.replace(folder / jar.filename)
            return
        cause = "its checksum is wrong"
    raise TourKGError(
        f"Could not download {jar.filename} ({cause}). Run the command again to resume, or set "
        "TOURKG_MAVEN_MIRROR to a Maven mirror near you, or TOURKG_NEO4J_HOME to an unpacked Neo4j 5.26."
    )
