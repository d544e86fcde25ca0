"""A stage's folder: arrays and JSON, never pickle."""

import hashlib
import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from tourkg.core.errors import TourKGError

DESCRIPTION, WEIGHTS = "model.json", "weights.safetensors"
Arrays = dict[str, NDArray[Any]]


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield a folder to fill, which then takes this one's place: a failure leaves the old model whole."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        fresh = Path(scratch) / "new"
        fresh.mkdir()
        yield fresh
        if folder.exists():
            folder.rename(Path(scratch) / "old")
        fresh.rename(folder)


def write_model(folder: Path, description: Mapping[str, Any], arrays: Arrays) -> None:
    with replacing(folder) as fresh:
        (fresh / DESCRIPTION).write_text(json.dumps(description), encoding="utf-8")
        save_file({name: array.copy(order="C") for name, array in arrays.items()}, fresh / WEIGHTS)


@contextmanager
def reading_model(folder: Path, command: str) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """Build the model inside the block, so that parts which do not fit are reported like a damaged file."""
    try:
        yield json.loads((folder / DESCRIPTION).read_text(encoding="utf-8")), load_file(folder / WEIGHTS)
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise TourKGError(f"{folder} holds no usable model ({error}). Make one with: {command}") from error


def digest(folder: Path) -> str:
    """Changes with the content of any file in the folder."""
    total = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with path.open("rb") as stream:
            total.update(hashlib.file_digest(stream, "sha256").digest())
    return total.hexdigest()[:16]
