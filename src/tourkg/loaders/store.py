"""The catalogue of attractions, between the graph and memory."""

import json
from dataclasses import dataclass
from typing import Any

from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import revise
from tourkg.cypher.statements import statement
from tourkg.loaders.catalogue import Catalogue
from tourkg.loaders.listings import Entry, Listing
from tourkg.loaders.travel.store import settle


@dataclass(frozen=True)
class _Stored:
    element: str
    properties: dict[str, Any]
    listings: list[Listing]


class StoredCatalogue:
    """Change `catalogue`, then `save` the difference. With no connection it is an empty graph's."""

    def __init__(self, db: Connection | None) -> None:
        self._db = db
        self._stored: dict[Entry, _Stored] = {}
        for row in db.read(statement("attractions.read")) if db else []:
            listings = [Listing(**one | {"values": json.loads(one["values"])}) for one in row["listings"]]
            entry = Entry(row["id"], sorted(listings, key=lambda one: one.order), row["distinct_from"] or [])
            self._remember(entry, row["element"])
        self.catalogue = Catalogue(self._stored)

    def _remember(self, entry: Entry, element: str) -> None:
        self._stored[entry] = _Stored(element, entry.properties(), list(entry.listings))

    def save(self) -> None:
        """In one transaction, so that a merge is never half done."""
        assert self._db is not None
        entries = self.catalogue.entries
        changed = [entry for entry in entries if self._differs(entry)]
        dropped = [self._stored.pop(entry) for entry in list(self._stored) if not entry.listings]
        if not changed and not dropped:
            return
        home = {(one.source, one.ref): entry for entry in entries for one in entry.listings}
        before = [self._stored[entry] for entry in changed if entry in self._stored] + dropped
        moves = {
            (stored.element, one.ref, home[one.source, one.ref].id)
            for stored in before
            for one in stored.listings
            if one.from_reviews and (one.source, one.ref) in home
        }
        rows = [self._row(entry) for entry in changed]
        statements: list[tuple[str, Row]] = [
            (statement("attractions.release"), {"elements": [stored.element for stored in before]}),
            (statement("attractions.update"), {"rows": [row for row in rows if row["element"]]}),
            (statement("attractions.create"), {"rows": [row for row in rows if not row["element"]]}),
            (
                statement("attractions.list"),
                {"rows": [self._listed(entry, one) for entry in changed for one in entry.listings]},
            ),
            (statement("attractions.move_reviews"), {"rows": [list(move) for move in moves]}),
            *self._followers(changed, dropped, home),
            (statement("attractions.delete"), {"elements": [stored.element for stored in dropped]}),
        ]
        # A review file that only names attractions again leaves the steps that read them fresh.
        if dropped or any(self._differs(entry, but_sources=True) for entry in changed):
            statements.append(revise("attractions"))
        self._db.write_together(statements)
        elements = self._db.read(statement("attractions.elements"), ids=[entry.id for entry in changed])
        for row in elements:
            self._remember(self.catalogue.by_id(row["id"]), row["element"])

    def _followers(
        self, changed: list[Entry], dropped: list[_Stored], home: dict[tuple[str, str], Entry]
    ) -> list[tuple[str, Row]]:
        """Saved stops, travel times and geocoded points go where the listing that they name goes."""
        rows: list[Row] = []
        touched: set[str] = set()
        before: list[tuple[Entry | None, _Stored]] = [(None, stored) for stored in dropped]
        for entry, stored in before + [(one, self._stored[one]) for one in changed if one in self._stored]:
            places = {one.ref: home[one.source, one.ref] for one in stored.listings if (one.source, one.ref) in home}
            if homes := {ref: place.id for ref, place in places.items() if place is not entry}:
                heir = None if entry else next(iter(homes.values()))
                rows.append({"element": stored.element, "homes": homes, "heir": heir})
                touched.update(homes.values(), [entry.id] if entry else [])
        if not rows:
            return [revise("travel")] if dropped else []
        moves = ("itineraries.follow", "travel.follow_start", "travel.follow_end", "travel.follow_geocode")
        return [*((statement(name), {"rows": rows}) for name in moves), *settle(touched, touched)]

    def _differs(self, entry: Entry, but_sources: bool = False) -> bool:
        stored = self._stored.get(entry)
        if stored is None:
            return True
        if but_sources:
            return stored.properties | {"sources": None} != entry.properties() | {"sources": None}
        return stored.listings != entry.listings or stored.properties != entry.properties()

    def _row(self, entry: Entry) -> Row:
        stored = self._stored.get(entry)
        # Nulls remove the values that no file gives any more.
        values = dict.fromkeys(stored.properties if stored else ()) | entry.properties()
        lon, lat = values.pop("lon", None), values.pop("lat", None)
        return {"element": stored and stored.element, "values": values, "lon": lon, "lat": lat}

    @staticmethod
    def _listed(entry: Entry, listing: Listing) -> Row:
        values = json.dumps(listing.values, ensure_ascii=False)
        return {
            "id": entry.id,
            "source": listing.source,
            "ref": listing.ref,
            "values": values,
            "order": listing.order,
        }
