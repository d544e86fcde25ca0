"""What a traveller asks of a plan, checked before the graph is read."""

import datetime
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import cast, get_args

from tourkg.algorithms.plans.clock import DayClock, parse_span
from tourkg.core.coordinates import Crs, Point
from tourkg.core.errors import UsageError
from tourkg.core.text import fold
from tourkg.schema.vocabulary import THEMES

MOST_DAYS = 14
HOURS = "08:30-18:30"
MEALS = ("11:30-14:00", "17:30-20:00")
MEAL_MINUTES = 60


@dataclass(frozen=True)
class PlanRequest:
    """The options of `tourkg plan`."""

    days: int = 1
    start: str | Point | None = None
    date: str | datetime.date | None = None
    must: str | Sequence[str] = ()
    avoid: str | Sequence[str] = ()
    like: str | Sequence[str] = ()
    hours: str = HOURS
    meal: str | Sequence[str] = ()
    meal_minutes: int = MEAL_MINUTES
    budget: float | None = None
    trust_prices: bool = False
    mode: str | None = None
    city: str | None = None
    crs: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.days <= MOST_DAYS:
            raise UsageError(f"Ask for 1 to {MOST_DAYS} days, not {self.days}.")
        if self.budget is not None and not (math.isfinite(self.budget) and 0 <= self.budget < 1e12):
            raise UsageError("--budget is what one person may spend on tickets: give an amount of 0 or more.")
        if self.mode not in (None, "walk", "bus", "drive"):
            raise UsageError(f"--mode is walk, bus or drive, not {self.mode}.")
        if self.crs not in (None, *get_args(Crs)):
            raise UsageError(f"--crs is wgs84, gcj02 or bd09, not {self.crs}.")
        if not 0 <= self.seed < 2**24:
            raise UsageError(f"Give a --seed from 0 to {2**24 - 1}.")

    def dates(self) -> list[datetime.date]:
        try:
            first = self.date or datetime.date.today() + datetime.timedelta(days=1)
            first = datetime.date.fromisoformat(first) if isinstance(first, str) else first
            if not 1950 <= first.year <= 2100:  # the holiday calendar's range
                raise ValueError
        except ValueError:
            raise UsageError(f"Write --date as YYYY-MM-DD, from 1950 to 2100, not {self.date}.") from None
        return [datetime.date.fromordinal(first.toordinal() + day) for day in range(self.days)]

    def clock(self) -> DayClock:
        start, end = parse_span(self.hours, "--hours")
        minutes = self.meal_minutes
        if minutes < 0:
            raise UsageError("--meal-minutes cannot be negative. Give 0 for no meal break.")
        asked = sorted(parse_span(one, "--meal") for one in several(self.meal))
        if any(earlier[1] > later[0] for earlier, later in pairwise(asked)):
            raise UsageError("Two --meal spans overlap. Give each meal a time of its own.")
        spans = asked or [parse_span(one, "--meal") for one in MEALS]
        # A usual meal that can be had before the day begins or after it ends takes none of the day.
        spans = [span for span in spans if asked or (start < span[0] + minutes and span[1] - minutes < end)]
        meals = [(max(first, start), min(last, end)) for first, last in spans] if minutes else []
        if any(last - first < minutes for first, last in meals):
            raise UsageError(
                f"A meal of {minutes} minutes does not fit its span within {self.hours}. "
                "Change --meal or --hours, or lower --meal-minutes."
            )
        return DayClock(start, end, tuple(meals), minutes)

    def likes(self) -> list[str]:
        keys = {key: key for key in THEMES} | {name: key for key, name in THEMES.items()}
        wanted = [fold(one).strip() for theme in several(self.like) for one in theme.split(",")]
        if unknown := [one for one in wanted if one not in keys]:
            raise UsageError(f"{unknown[0]} is not a theme. Give --like one of: {', '.join(THEMES)}.")
        return list(dict.fromkeys(keys[one] for one in wanted))

    def start_point(self) -> Point | None:
        """The start in WGS-84, if it is given as coordinates."""
        from tourkg.loaders.values.positions import in_wgs84

        if isinstance(self.start, tuple | list):
            lon, lat = self.start
        elif found := re.fullmatch(r"\s*(-?\d+(?:\.\d+)?)\s*[,，]\s*(-?\d+(?:\.\d+)?)\s*", str(self.start)):
            lon, lat = float(found[1]), float(found[2])
        else:
            return None
        if not (abs(lon) <= 180 and abs(lat) <= 90):
            raise UsageError(f"{lon},{lat} is not on the globe. Write --start as LON,LAT, longitude first.")
        try:
            return in_wgs84((lon, lat), cast("Crs | None", self.crs))
        except UsageError as error:
            raise UsageError(f"The start is ambiguous. {error}") from None


def several(value: str | Sequence[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)
