"""The attractions that travel times and itineraries point at, named so that they can follow a merge or its undoing."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tourkg.core.names import bracketed_name, city_key, core_name, short_name
from tourkg.core.text import squeeze
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.statements import statement
from tourkg.loaders.listings import names_of

# From the surest to the loosest, as in commands.
_SPELLINGS: list[Callable[[str, str | None], Iterable[str]]] = [
    lambda name, _: [squeeze(name)],
    lambda name, city: [core_name(name, city), squeeze(bracketed_name(name) or name)],
    lambda name, city: [short_name(core_name(name, city))],
]


class End(NamedTuple):
    id: str
    ref: str  # the `LISTS.ref` that was meant, of the several that a merged attraction has


class References:
    def __init__(self, db: Connection | None) -> None:
        rows = db.read(statement("attractions.references")) if db else []
        self.attractions = {row["id"]: row for row in rows}
        self._by_id = {other: End(row["id"], other) for row in rows for other in row["other_ids"]}
        self._by_id |= {row["id"]: End(row["id"], _own_ref(row)) for row in rows}
        self._by_name: list[dict[str, dict[str, End]]] = []

    def by_id(self, attraction_id: str) -> End | None:
        return self._by_id.get(attraction_id)

    def ref_of(self, attraction_id: str) -> str:
        return self._by_id[attraction_id].ref

    def by_name(self, name: str, city: str | None = None) -> list[End]:
        """All that a name or alias may mean. `city` decides between namesakes."""
        self._by_name = self._by_name or [self._index(spell) for spell in _SPELLINGS]
        for index in self._by_name:
            if found := [*(index.get(squeeze(name)) or index.get(core_name(name, city)) or {}).values()]:
                cities = {one: city_key(self.attractions[one.id]["city"] or "") for one in found}
                if found := [one for one in found if not city or cities[one] in (city_key(city), "")]:
                    return [one for one in found if self.attractions[one.id]["name"] == name] or found
        return []

    def _index(self, spell: Callable[[str, str | None], Iterable[str]]) -> dict[str, dict[str, End]]:
        index: dict[str, dict[str, End]] = defaultdict(dict)
        for key, row in self.attractions.items():
            for name in (row["name"], *row["aliases"]):
                ref = _ref_named(row, name)
                for form in filter(None, spell(name, row["city"])):
                    index[form].setdefault(key, End(key, ref))
        return index


def _own_ref(row: Row) -> str:
    refs = [one["ref"] for one in row["listings"]]
    return str(row["id"] if row["id"] in refs or not refs else refs[0])


def _ref_named(row: Row, name: str) -> str:
    own = _own_ref(row)
    if all(one["ref"] == own for one in row["listings"]):
        return own
    givers = [one["ref"] for one in row["listings"] if name in names_of(json.loads(one["values"]))]
    return own if own in givers or not givers else str(givers[0])
