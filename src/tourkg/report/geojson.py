"""A route or a plan as GeoJSON, which is always WGS-84."""

from itertools import pairwise
from typing import Any

from tourkg.core.itinerary import Itinerary, days_of, kind_of, plain, point_of

Feature = dict[str, Any]


def itinerary_geojson(result: Itinerary) -> dict[str, Any]:
    """A point for each stop, and a straight line for each leg. Where a position is unknown, the geometry is null."""
    result = plain(result)
    start = [result["start"]] if kind_of(result) == "plan" and point_of(result.get("start")) else []
    features = [_place(one, {"feature": "start"}) for one in start]
    for number, day in enumerate(days_of(result), 1):
        when = {"day": number, "date": day.get("date")}
        stops, legs = day["stops"], day.get("legs") or []
        features += [_place(stop, {"feature": "stop", **when, "order": order}) for order, stop in enumerate(stops, 1)]
        if start and stops and point_of(start[0]) != point_of(stops[0]):
            features.append(_leg(start[0], stops[0], {**when, "order": 0}))
        for order, (a, b) in enumerate(pairwise(stops), 1):
            described = legs[order - 1] if len(legs) == len(stops) - 1 else {}
            features.append(_leg(a, b, {**described, **when, "order": order}))
    return {"type": "FeatureCollection", "features": features}


def _place(stop: Itinerary, position: dict[str, Any]) -> Feature:
    point = point_of(stop)
    properties = {name: value for name, value in stop.items() if name not in ("lon", "lat")} | position
    return {
        "type": "Feature",
        "geometry": point and {"type": "Point", "coordinates": list(point)},
        "properties": properties,
    }


def _leg(a: Itinerary, b: Itinerary, properties: dict[str, Any]) -> Feature:
    start, end = point_of(a), point_of(b)
    return {
        "type": "Feature",
        "geometry": start and end and {"type": "LineString", "coordinates": [list(start), list(end)]},
        "properties": {"from": a.get("name"), "to": b.get("name"), **properties, "feature": "leg"},
    }
