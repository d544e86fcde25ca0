"""Amap's Web service. It speaks GCJ-02; all that enters and leaves this module is WGS-84."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tourkg.core import settings
from tourkg.core.coordinates import Point, to_gcj02, to_wgs84
from tourkg.core.errors import TourKGError, UsageError
from tourkg.services.http import Body, Busy, Client, Unanswerable
from tourkg.services.routing import Answer, Place, Trip, way

REQUESTS_PER_SECOND = 3
_MOST_ORIGINS = 100
_BAD_KEY = {"10001", "10009"}
_QUOTA = {"10003", "10044"}
_BUSY = {"10004", "10014", "10015", "10016", "10019", "10020", "10021"}
# Abroad, refused words, no road or too far; and every 3xxxx, which is how an unknown address fails.
_UNANSWERABLE = ("20011", "20012", "2080", "3")


class Amap:
    def __init__(self, per_second: float | None = None, need_key: bool = True) -> None:
        key = settings.amap_key()
        if need_key and not key:
            raise UsageError("Amap needs a key of the Web service (Web服务) type. Put it in TOURKG_AMAP_KEY.")
        rate = REQUESTS_PER_SECOND if per_second is None else per_second
        self.client = Client("Amap", settings.amap_url(), _check, ("key", key) if key else None, rate)

    def ways(self, trips: Sequence[Trip], mode: str) -> Iterator[dict[Trip, Answer]]:
        for group in _by_destination(trips) if mode == "drive" else ([trip] for trip in trips):
            answers: dict[Trip, Answer]
            try:
                answers = self._drives(group) if mode == "drive" else {group[0]: self._direction(*group[0], mode)}
            except Unanswerable as reason:
                answers = dict.fromkeys(group, str(reason))
            yield answers

    def geocode(self, address: str, city: str | None) -> list[dict[str, Any]]:
        """Each match's `point`, `level`, `address` and `area`."""
        body = self.client.get("v3/geocode/geo", {"address": address} | ({"city": city} if city else {}))
        return [
            {
                "point": _point(one["location"]),
                "level": one.get("level") or "",  # an absent string comes as []
                "address": one.get("formatted_address") or "",
                "area": "".join(one.get(part) or "" for part in ("province", "city", "district")),
            }
            for one in body["geocodes"]
            if one.get("location")
        ]

    def _drives(self, trips: list[Trip]) -> dict[Trip, Answer]:
        origins = "|".join(_text(start) for start, _ in trips)
        body = self.client.get("v3/distance", {"origins": origins, "destination": _text(trips[0][1]), "type": 1})
        answers: dict[Trip, Answer] = dict.fromkeys(trips, "Amap found no road")
        for one in body["results"]:
            if not one.get("code") and (seconds := _number(one.get("duration"))) is not None:
                answers[trips[int(one["origin_id"]) - 1]] = way(_number(one.get("distance")), seconds)
        return answers

    def _direction(self, start: Place, end: Place, mode: str) -> Answer:
        ends = {"origin": _text(start), "destination": _text(end)}
        if mode == "walk":
            choices = self.client.get("v3/direction/walking", ends)["route"]["paths"]
        else:
            # The route's own distance is the walk, and so not the length of any transit.
            cities = {"city": start.city, "cityd": end.city}
            choices = self.client.get("v3/direction/transit/integrated", ends | cities)["route"]["transits"]
        timed = [(seconds, one) for one in choices if (seconds := _number(one.get("duration"))) is not None]
        if not timed:
            return {}
        seconds, fastest = min(timed, key=lambda choice: choice[0])
        return way(_number(fastest.get("distance")), seconds)


def _check(body: Body) -> None:
    if str(body.get("status")) == "1":
        return
    code = str(body.get("infocode"))
    said = f"Amap answered {code} {str(body.get('info'))[:200]}"
    if code in _BUSY:
        raise Busy(said)
    if code.startswith(_UNANSWERABLE):
        raise Unanswerable(said)
    if code in _QUOTA:
        raise TourKGError(f"{said}: the key's quota for the day is spent. Run the same command tomorrow.")
    if code in _BAD_KEY:
        raise TourKGError(f"{said}. Put a key of the Web service (Web服务) type in TOURKG_AMAP_KEY.")
    raise TourKGError(f"{said}. Look the code up in Amap's list of errors, and check the key's settings.")


def _by_destination(trips: Sequence[Trip]) -> Iterator[list[Trip]]:
    groups = defaultdict(list)
    for trip in trips:
        groups[trip[1]].append(trip)
    for group in groups.values():
        yield from (group[at : at + _MOST_ORIGINS] for at in range(0, len(group), _MOST_ORIGINS))


def _text(place: Place) -> str:
    return "{:.6f},{:.6f}".format(*to_gcj02(place.point))


def _point(text: str) -> Point:
    lon, lat = map(float, text.split(","))
    return to_wgs84((lon, lat), "gcj02")


def _number(value: Any) -> float | None:
    return None if value in (None, "", []) else float(value)
