"""Travel times from a service, for the pairs that a route is likely to join."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tourkg.algorithms.travel import MODES, nearest_pairs
from tourkg.core.errors import TourKGError, UsageError
from tourkg.core.progress import note, progress
from tourkg.core.workspace import Workspace
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.statements import statement
from tourkg.loaders.references import References
from tourkg.loaders.travel.sites import RESUMES, read_sites
from tourkg.loaders.travel.store import Timing, loaded_times, write_times
from tourkg.services.amap import Amap
from tourkg.services.cache import Cache
from tourkg.services.osrm import Osrm
from tourkg.services.routing import Answer, Place, Router, Trip, cached_ways, fetch_ways

WITHIN_KM = {"walk": 5.0, "bus": 100.0, "drive": 100.0}
Pairs = dict[Trip, list[tuple[str, str]]]  # attractions at one point share a trip


@dataclass(frozen=True)
class FetchOptions:
    service: str
    modes: Sequence[str] = ()
    city: str | None = None
    neighbours: int = 10
    within_km: float | None = None
    both_ways: bool = False
    url: str | None = None
    rate: float | None = None
    refresh: bool = False
    dry_run: bool = False

    def __post_init__(self) -> None:
        if self.service not in ("amap", "osrm"):
            raise UsageError(f"There is no service {self.service!r}. Use amap or osrm.")
        if wrong := [mode for mode in self.modes if mode not in MODES]:
            raise UsageError(f"There is no mode {wrong[0]!r}. Use {', '.join(MODES)}.")
        if self.service == "osrm" and len(set(self.modes)) != 1:
            raise UsageError("An OSRM server is built for one mode, and does not say which. Say it with one --mode.")
        if self.service == "amap" and self.url:
            raise UsageError("--url is for OSRM. Amap's address is TOURKG_AMAP_URL.")
        if self.neighbours < 1 or not (self.within_km is None or self.within_km > 0):
            raise UsageError("--neighbours and --within-km must be above 0.")

    def router(self) -> Router:
        return Amap(self.rate, need_key=not self.dry_run) if self.service == "amap" else Osrm(self.url, self.rate)


def fetch_travel_times(db: Connection, workspace: Workspace, router: Router, options: FetchOptions) -> list[Row]:
    """An account for each mode. After a stop, what was answered is in the graph and the cache."""
    sites = [site for site in read_sites(db, options.city) if site["lon"] is not None]
    if len(sites) < 2:
        raise TourKGError("Fewer than two attractions have coordinates. Load some, or run `tourkg fetch locations`.")
    modes = list(dict.fromkeys(options.modes or MODES))
    if options.service == "amap" and "bus" in modes and (lost := [one for one in sites if not one["city"]]):
        raise UsageError(f"Amap needs a city for buses, and {lost[0]['name']} has none. Say --city, or another --mode.")
    with router.client, Cache(workspace.folder("cache"), options.refresh) as cache:
        return [_fetch(db, router, cache, _candidates(db, sites, mode, options), mode, options) for mode in modes]


def _candidates(db: Connection, sites: list[Row], mode: str, options: FetchOptions) -> Pairs:
    places = [Place((site["lon"], site["lat"]), site["city"]) for site in sites]
    near = nearest_pairs([place.point for place in places], options.neighbours, options.within_km or WITHIN_KM[mode])
    chosen = {(min(pair), max(pair)) for pair in zip(near[0].tolist(), near[1].tolist(), strict=True)}
    chosen |= {(b, a) for a, b in chosen if options.both_ways}
    loaded = loaded_times(db)
    pairs: Pairs = defaultdict(list)
    for a, b in sorted(chosen):
        start, end = sites[a]["id"], sites[b]["id"]
        # A file's time serves both directions, and a fetched reverse would displace it from one.
        if places[a].point != places[b].point and not loaded.keys() & {(start, end, mode), (end, start, mode)}:
            pairs[places[a], places[b]].append((start, end))
    return pairs


def _fetch(db: Connection, router: Router, cache: Cache, pairs: Pairs, mode: str, options: FetchOptions) -> Row:
    answers: dict[Trip, Answer] = {**cached_ways(router, cache, list(pairs), mode)}
    wanted, before = [trip for trip in pairs if trip not in answers], router.client.requests
    account: Row = {"mode": mode, "pairs": sum(map(len, pairs.values()))}
    account["cached"] = sum(len(pairs[trip]) for trip in answers)
    if options.dry_run:
        return account | {"to_fetch": account["pairs"] - account["cached"]}
    try:
        with progress(f"Fetching {mode} times", len(wanted)) as advance:
            for more in fetch_ways(router, cache, wanted, mode):
                answers |= more
                advance(len(more))
    except TourKGError as error:
        done = sum(not isinstance(one, str) for one in answers.values())
        raise TourKGError(f"{error} {done:,} of {len(pairs):,} {mode} trips are answered. {RESUMES}") from None
    finally:
        stored = _store(db, options.service, mode, pairs, answers)
    failures = Counter(one for trip, one in answers.items() if isinstance(one, str) for _ in pairs[trip])
    for reason, count in failures.most_common(5):
        note(f"{count:,} {mode} pairs: {reason}")
    no_route = account["pairs"] - stored - failures.total()
    requests = router.client.requests - before
    return account | {"requests": requests, "stored": stored, "no_route": no_route, "failed": failures.total()}


def _store(db: Connection, service: str, mode: str, pairs: Pairs, answers: Mapping[Trip, Answer]) -> int:
    ref = References(db).ref_of
    timings = [
        Timing(start, end, mode, way["km"], way["minutes"], ref(start), ref(end))
        for trip, way in answers.items()
        if way and not isinstance(way, str)
        for start, end in pairs[trip]
    ]
    if timings:
        db.write(statement("travel.service"), id=f"{service}-{mode}", name=service)
        write_times(db, f"{service}-{mode}", timings, fetched=True)
    return len(timings)
