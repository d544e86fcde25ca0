"""Write a result where the user asked."""

import os
from pathlib import Path

from tourkg.core.errors import TourKGError


def write_file(file: str | os.PathLike[str], text: str) -> Path:
    path = Path(file).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise TourKGError(f"Cannot write {path} ({error.strerror}). Give a file in a folder of your own.") from error
    return path
