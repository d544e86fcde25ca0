"""The user's word on which attractions are one."""

from tourkg.core.errors import UsageError
from tourkg.cypher.connection import Connection, Row
from tourkg.loaders.listings import Entry
from tourkg.loaders.matching import km_between
from tourkg.loaders.store import StoredCatalogue


def doubtful_pairs(db: Connection) -> list[Row]:
    return [
        {
            "id": a["id"],
            "name": a["name"],
            "other_id": b["id"],
            "other_name": b["name"],
            "km": None if (km := km_between(a, b)) is None else round(km, 2),
        }
        for a, b in StoredCatalogue(db).catalogue.doubtful_pairs()
    ]


def merge(db: Connection, kept_id: str, other_id: str) -> Row:
    store = StoredCatalogue(db)
    kept, other = _two(store, kept_id, other_id)
    store.catalogue.merge(kept, other)
    store.save()
    return {name: kept.properties()[name] for name in ("id", "name", "other_ids", "aliases")}


def keep_apart(db: Connection, one_id: str, other_id: str) -> Row:
    store = StoredCatalogue(db)
    store.catalogue.keep_apart(*_two(store, one_id, other_id))
    store.save()
    return {"id": one_id, "distinct_from": other_id}


def unmerge(db: Connection, attraction_id: str, reference: str) -> Row:
    store = StoredCatalogue(db)
    parted = store.catalogue.split(store.catalogue.by_id(attraction_id), reference)
    store.save()
    return {"id": parted.id, "distinct_from": attraction_id}


def _two(store: StoredCatalogue, one_id: str, other_id: str) -> tuple[Entry, Entry]:
    if one_id == other_id:
        raise UsageError(f"Both mean the attraction {one_id}. To part a merged one, use `tourkg merge --undo ID`.")
    return store.catalogue.by_id(one_id), store.catalogue.by_id(other_id)
