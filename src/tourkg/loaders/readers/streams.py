"""Plain and gzipped files as text."""

import gzip
import io
from pathlib import Path
from typing import Any, TextIO

import chardet

from tourkg.loaders import limits

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
_SAMPLE_BYTES = 200_000


class _BoundedGzip(gzip.GzipFile):
    """Refuses as soon as the part read so far has unpacked too far."""

    def read1(self, size: int = -1) -> bytes:
        data = super().read1(size)
        limits.check_unpacked(self.tell(), self.fileobj.tell())  # type: ignore[union-attr]
        return data


def open_bytes(path: Path) -> Any:
    return _BoundedGzip(path) if path.suffix.lower() == ".gz" else path.open("rb")


def detect_encoding(path: Path) -> str:
    with open_bytes(path) as stream:
        return chardet.detect(stream.read(_SAMPLE_BYTES), include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def open_text(path: Path, encoding: str) -> TextIO:
    return io.TextIOWrapper(open_bytes(path), encoding=encoding, newline="")
