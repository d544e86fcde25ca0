"""Where the attractions are, and points from Amap for those that no file places."""

from tourkg.core.errors import TourKGError
from tourkg.core.names import city_key
from tourkg.core.progress import note, progress
from tourkg.core.workspace import Workspace
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import revise
from tourkg.cypher.statements import statement
from tourkg.loaders.references import References
from tourkg.services.amap import Amap
from tourkg.services.cache import Cache
from tourkg.services.geocoding import Located, locate

RESUMES = "The next run asks only for the rest."


def read_sites(db: Connection, city: str | None) -> list[Row]:
    """Those of `city`, which stands in for a missing one."""
    sites = [site | {"city": site["city"] or city} for site in db.read(statement("travel.sites"))]
    sites = [site for site in sites if not city or city_key(site["city"]) == city_key(city)]
    if not sites:
        raise TourKGError(f"The graph has no attractions{f' in {city}' if city else ''}. Load them first.")
    return sites


def fetch_locations(db: Connection, workspace: Workspace, amap: Amap, city: str | None, refresh: bool) -> list[Row]:
    sites = [site for site in read_sites(db, city) if not site["loaded"]]
    done: list[tuple[Row, Located]] = []
    with amap.client, Cache(workspace.folder("cache"), refresh) as cache, progress("Locating", len(sites)) as advance:
        try:
            for site in sites:
                done.append((site, _locate(amap, cache, site)))
                advance(1)
        except TourKGError as error:
            raise TourKGError(f"{error} {len(done):,} of {len(sites):,} attractions are done. {RESUMES}") from None
        finally:
            _store(db, done)
    placed = sum(bool(found.point) for _, found in done)
    note(f"Located {placed:,} of the {len(sites):,} attractions that no file gives coordinates.")
    return [
        {"id": site["id"], "name": site["name"], **_degrees(found)}
        | {"matched": found.remark if found.point else None, "problem": None if found.point else found.remark}
        for site, found in done
    ]


def _locate(amap: Amap, cache: Cache, site: Row) -> Located:
    if site["name"].isdigit() and not site["address"]:
        return Located(None, "it has an id, but no name or address")
    return locate(amap, cache, site["name"], site["address"], site["city"])


def _degrees(found: Located) -> Row:
    return dict(zip(("lon", "lat"), found.point or (None, None), strict=True))


def _store(db: Connection, done: list[tuple[Row, Located]]) -> None:
    """A refusal takes an earlier point away; a failed request does not."""
    ref = References(db).ref_of
    rows = [
        {"id": site["id"], **_degrees(found)}
        | ({"address": found.remark, "ref": ref(site["id"])} if found.point else {})
        for site, found in done
        if found.answered and _degrees(found) != {"lon": site["lon"], "lat": site["lat"]}
    ]
    if rows:
        db.write_together([(statement("travel.geocode"), {"rows": rows}), revise("attractions")])
