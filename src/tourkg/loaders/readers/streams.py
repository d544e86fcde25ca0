"""Plain and gzipped files as text."""

import gzip
import io
from pathlib import Path
from typing import Any, TextIO

from tourkg.core.text import encoding_of
from tourkg.loaders import limits

GZIP_MAGIC = b"\x1f\x8b"
_SAMPLE_BYTES = 200_000


def check_gzip(path: Path) -> None:
    """Unpacking alone is fast, so a bomb is refused before any of it is parsed."""
    with path.open("rb") as packed, gzip.GzipFile(fileobj=packed) as stream:
        while stream.read(1 << 20):
            limits.check_unpacked(stream.tell(), packed.tell())


def open_bytes(path: Path) -> Any:
    with path.open("rb") as stream:
        is_packed = stream.read(2) == GZIP_MAGIC
    return gzip.open(path) if is_packed else path.open("rb")


def detect_encoding(path: Path) -> str:
    with open_bytes(path) as stream:
        return encoding_of(stream.read(_SAMPLE_BYTES))


def open_text(path: Path, encoding: str) -> TextIO:
    return io.TextIOWrapper(open_bytes(path), encoding=encoding, newline="")
