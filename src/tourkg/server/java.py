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
            return program
    return _fetch()


def _major_version(program: str) -> int:
    try:
        answer = subprocess.run([program, "-version"], capture_output=True, check=False).stderr
    except OSError:
        return 0
    found = re.search(rb'version "(\d+)', answer)  # macOS has a stub that prints none
    return int(found[1]) if found else 0


def _fetch() -> str:
    import cjdk

    note(f"No Java {OLDEST_VERSION} or later is installed; using Temurin {FETCHED_VERSION}, fetched once.")
    try:
        home = cjdk.java_home(vendor="temurin-jre", version=FETCHED_VERSION, cache_dir=settings.cache_folder() / "java")
    except Exception as error:  # cjdk passes on the errors of its HTTP and archive libraries
        raise TourKGError(
            f"Java could not be downloaded ({type(error).__name__}). Install Java 17 or 21 and put it on "
            "PATH or in JAVA_HOME, or set NEO4J_URI to use a server that you already have."
        ) from error
    return str(home / "bin" / "java")
