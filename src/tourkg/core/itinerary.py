"""The shape that routes and day plans share."""

import json
from collections.abc import Mapping
from typing import Any

from tourkg.core.coordinates import Point
from tourkg.core.errors import UsageError

Itinerary = Mapping[str, Any]  # as `route` or `plan` returns it


def kind_of(result: Itinerary) -> str:
    if not isinstance(result, Mapping) or not {"days", "stops"} & result.keys():
        raise UsageError("That is neither a route nor a plan. Give the result of `route` or `plan`.")
    return "plan" if "days" in result else "route"


def days_of(result: Itinerary) -> list[Mapping[str, Any]]:
    """A route is one day."""
    return list(result["days"]) if kind_of(result) == "plan" else [result]


def point_of(stop: object) -> Point | None:
    if not isinstance(stop, Mapping) or stop.get("lon") is None or stop.get("lat") is None:
        return None
    return stop["lon"], stop["lat"]


def plain(result: Itinerary) -> dict[str, Any]:
    """A copy that holds only what JSON can: no dates, NumPy values or NaN."""
    kind_of(result)
    text = json.dumps(dict(result), default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value))
    return dict(json.loads(text, parse_constant=lambda _: None))
