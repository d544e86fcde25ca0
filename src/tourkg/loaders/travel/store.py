"""Each source's travel times are kept as `TIMED`, and `TRAVEL` is the best of them."""

from collections.abc import Iterable
from typing import NamedTuple

from tourkg.cypher.connection import Connection, Row, batches
from tourkg.cypher.state import revise
from tourkg.cypher.statements import statement

Key = tuple[str, str, str]  # start, end, mode
Measures = tuple[float | None, float]  # km, minutes


class Timing(NamedTuple):
    start: str
    end: str
    mode: str
    km: float | None
    minutes: float
    from_ref: str
    to_ref: str

    @property
    def key(self) -> Key:
        return self.start, self.end, self.mode

    @property
    def measures(self) -> Measures:
        return self.km, self.minutes


def loaded_times(db: Connection) -> dict[Key, Measures]:
    """The `TRAVEL` that files gave."""
    return {_key(row): (row["km"], row["minutes"]) for row in db.read(statement("travel.loaded"))}


def times_of(db: Connection, source: str) -> dict[Key, Measures]:
    return {_key(row): (row["km"], row["minutes"]) for row in db.read(statement("travel.of_source"), source=source)}


def write_times(db: Connection, source: str, timings: Iterable[Timing], fetched: bool) -> None:
    """Add to what a source says, or correct it. Each batch leaves the graph consistent."""
    stored = db.read(statement("travel.of_source"), source=source)
    known = {(_key(row), (row["km"], row["minutes"])) for row in stored}
    order = (stored or db.read(statement("travel.next_order")))[0]["order"]
    new = sorted((one for one in timings if (one.key, one.measures) not in known), key=lambda one: one.key)
    for batch in batches(new):
        rows = [one._asdict() for one in batch]
        addition = statement("travel.add"), {"rows": rows, "source": source, "order": order, "fetched": fetched}
        db.write_together([_forget(source, rows), addition, *settle({one.start for one in batch})])


def withdraw_times(db: Connection, source: str) -> int:
    stored = db.read(statement("travel.of_source"), source=source)
    for rows in batches(stored):
        db.write_together([_forget(source, rows), *settle({row["start"] for row in rows})])
    return len(stored)


def settle(starts: Iterable[str], ends: Iterable[str] = ()) -> list[tuple[str, Row]]:
    """The statements that bring `TRAVEL` up to date, from some attractions and to others."""
    return [(statement("travel.settle"), {"starts": list(starts), "ends": list(ends)}), revise("travel")]


def _forget(source: str, rows: list[Row]) -> tuple[str, Row]:
    return statement("travel.forget"), {"source": source, "rows": rows}


def _key(row: Row) -> Key:
    return row["start"], row["end"], row["mode"]
