"""A Java runtime that Neo4j 5.26 runs on."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tourkg.core import settings
from tourkg.core.errors import TourKGError
from tourkg.core.progress import note

OLDEST_VERSION = 17
FETCHED_VERSION = "21"


def java_program() -> str:
    """The user's own Java if it is new enough, else one fetched into the cache."""
    home = os.environ.get("JAVA_HOME")
    for program in (shutil.which("java", path=Path(home, "bin")) if home else None, shutil.which("java")):
        if program and _major_version(program) >= OLDEST_VERSION:
            return str(Path(program).absolute())  # it is run from the server's folder
    return _fetch()


def _major_version(program: str) -> int:
    try:
        answer = subprocess.run([program, "-version"], capture_output=True, check=False).stderr
    except OSError:
        return 0
    found = re.search(rb'version "(\d+)', answer)  # macOS has a stub that prints none
    return int(found[1]) if found else 0


def _fetch() -> str:
    folder = settings.cache_folder() / "java"
    # cjdk looks its index up again every day, which would fail offline.
    record = folder / "program.txt"
    if record.exists() and _major_version(program := record.read_text(encoding="utf-8")):
        return program

    import cjdk

    note(f"No Java {OLDEST_VERSION} or later is installed; downloading Temurin {FETCHED_VERSION}, once, into {folder}")
    try:
        home = cjdk.java_home(vendor="temurin-jre", version=FETCHED_VERSION, cache_dir=folder)
    except Exception as error:  # cjdk passes on the errors of its HTTP and archive libraries
        raise TourKGError(
            f"Java could not be downloaded ({type(error).__name__}). Install Java 17 or 21 and put it on "
            "PATH or in JAVA_HOME, or set NEO4J_URI to use a server that you already have."
        ) from error
    program = str(home / "bin" / "java")
    record.write_text(program, encoding="utf-8")
    return program
