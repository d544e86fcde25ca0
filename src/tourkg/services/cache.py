"""Answers that a service has given. Each is kept on its own, so that it serves however requests are grouped."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from tourkg.core.errors import TourKGError


class Cache:
    """Questions and answers are anything that JSON can hold. With `refresh`, earlier answers are replaced."""

    def __init__(self, folder: Path, refresh: bool = False) -> None:
        self._file, self._refresh = folder / "services.sqlite", refresh

    def __enter__(self) -> Self:
        self._db = sqlite3.connect(self._file, timeout=30)
        try:
            self._db.execute("CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, answer TEXT)")
        except sqlite3.DatabaseError as error:
            self._db.close()
            raise TourKGError(f"Cannot read the cache {self._file} ({error}). Delete it.") from error
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def get(self, question: Any) -> Any:
        """None: not known."""
        row = self._db.execute("SELECT answer FROM answers WHERE question = ?", [_digest(question)]).fetchone()
        return json.loads(row[0]) if row and not self._refresh else None

    def put(self, answers: Iterable[tuple[Any, Any]]) -> None:
        with self._db:
            rows = [(_digest(question), json.dumps(answer)) for question, answer in answers]
            self._db.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", rows)


def _digest(question: Any) -> str:
    return hashlib.sha256(json.dumps(question).encode()).hexdigest()[:32]
