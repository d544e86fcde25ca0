"""The table service of an OSRM server that the user names."""

from collections.abc import Iterator, Sequence

from tourkg.core import settings
from tourkg.core.errors import TourKGError, UsageError
from tourkg.services.http import Body, Client, Unanswerable
from tourkg.services.routing import Answer, Place, Trip, way

_MOST_POINTS = 100  # within the default --max-table-size
FURTHEST_ROAD_M = 2000
_PROFILES = {"walk": "foot", "drive": "driving", "bus": "driving"}  # a server ignores it; a proxy may not


class Osrm:
    def __init__(self, url: str | None = None, per_second: float | None = None) -> None:
        url = url or settings.osrm_url()
        if not url:
            raise UsageError("Name your OSRM server with --url or TOURKG_OSRM_URL, such as http://localhost:5000.")
        self.client = Client("OSRM", url, _check, per_second=per_second)

    def ways(self, trips: Sequence[Trip], mode: str) -> Iterator[dict[Trip, Answer]]:
        for tile in _tiles(trips):
            yield from self._halving(tile, mode)

    def _halving(self, trips: list[Trip], mode: str) -> Iterator[dict[Trip, Answer]]:
        """One point off the map, or a lower limit, fails a whole table."""
        try:
            yield self._table(trips, mode)
        except Unanswerable as reason:
            if len(trips) == 1:
                yield {trips[0]: str(reason)}
            else:
                yield from self._halving(trips[: len(trips) // 2], mode)
                yield from self._halving(trips[len(trips) // 2 :], mode)

    def _table(self, trips: list[Trip], mode: str) -> dict[Trip, Answer]:
        starts, ends = _numbered([start for start, _ in trips]), _numbered([end for _, end in trips])
        places = _numbered([*starts, *ends])
        coordinates = ";".join("{:.6f},{:.6f}".format(*place.point) for place in places)
        body = self.client.get(
            f"table/v1/{_PROFILES[mode]}/{coordinates}",
            {
                "annotations": "duration,distance",
                "sources": ";".join(str(places[one]) for one in starts),
                "destinations": ";".join(str(places[one]) for one in ends),
            },
        )
        # OSRM moves a point to its nearest road, even from another country.
        astray = {
            place
            for side, name in ((starts, "sources"), (ends, "destinations"))
            for place, waypoint in zip(side, body.get(name) or [], strict=False)
            if waypoint.get("distance", 0) > FURTHEST_ROAD_M
        }

        def answer(start: Place, end: Place) -> Answer:
            if astray & {start, end}:
                return f"OSRM's map has no road within {FURTHEST_ROAD_M} m"
            seconds, metres = (body[name][starts[start]][ends[end]] for name in ("durations", "distances"))
            return {} if seconds is None else way(metres, seconds)

        return {trip: answer(*trip) for trip in trips}


def _check(body: Body) -> None:
    said = f"OSRM answered {body.get('code')} ({str(body.get('message'))[:200]})"
    if body.get("code") in ("TooBig", "NoSegment", "NoTable"):
        raise Unanswerable(said)
    if body.get("code") != "Ok":
        raise TourKGError(f"{said}. Check that the address is an OSRM server's, without /table.")


def _numbered(places: list[Place]) -> dict[Place, int]:
    return {place: at for at, place in enumerate(dict.fromkeys(places))}


def _tiles(trips: Sequence[Trip]) -> Iterator[list[Trip]]:
    tile: list[Trip] = []
    places: set[Place] = set()
    for trip in sorted(trips, key=lambda trip: trip[0].point):  # neighbours share their ends
        if len(places | {*trip}) > _MOST_POINTS:
            yield tile
            tile, places = [], set()
        tile.append(trip)
        places.update(trip)
    if tile:
        yield tile
