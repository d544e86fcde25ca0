"""Travel times from any service that finds routes, by way of the cache."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, TypedDict

from tourkg.core.coordinates import Point
from tourkg.core.errors import TourKGError
from tourkg.services.cache import Cache
from tourkg.services.http import Client


class Place(NamedTuple):
    point: Point  # WGS-84
    city: str | None = None


class Way(TypedDict, total=False):
    """Empty where the service found that there is no way."""

    km: float | None
    minutes: float


Trip = tuple[Place, Place]
Answer = Way | str  # text is a failure's reason


class Router(Protocol):
    client: Client

    def ways(self, trips: Sequence[Trip], mode: str) -> Iterator[dict[Trip, Answer]]:
        """The answers of one request at a time."""


def way(metres: float | None, seconds: float) -> Way:
    return {"km": None if metres is None else round(metres / 1000, 3), "minutes": round(seconds / 60, 1)}


def cached_ways(router: Router, cache: Cache, trips: Sequence[Trip], mode: str) -> dict[Trip, Way]:
    return {trip: known for trip in trips if (known := cache.get(_question(router, trip, mode))) is not None}


def fetch_ways(router: Router, cache: Cache, trips: Sequence[Trip], mode: str) -> Iterator[dict[Trip, Answer]]:
    """Each success is cached before the next request, so that a stop loses nothing."""
    try:
        for answers in router.ways(trips, mode):
            cache.put((_question(router, trip, mode), one) for trip, one in answers.items() if not isinstance(one, str))
            yield answers
    except (AttributeError, LookupError, TypeError, ValueError):
        raise unexpected(router.client) from None


def unexpected(client: Client) -> TourKGError:
    return TourKGError(
        f"{client.name} at {client.url} answered in a form that tourkg does not know. Check the address."
    )


def _question(router: Router, trip: Trip, mode: str) -> list[object]:
    return [router.client.url, mode, *(place.point for place in trip)]
