"""An attraction as a plan sees it: what its file says, and estimates of the rest."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from statistics import median
from typing import NamedTuple

from tourkg.algorithms.plans.clock import parse_span
from tourkg.algorithms.plans.durations import visit_minutes
from tourkg.algorithms.plans.evidence import Remarks
from tourkg.algorithms.plans.hours import stated_hours
from tourkg.algorithms.plans.notices import Opening
from tourkg.algorithms.plans.sorts import Sort, sort_of
from tourkg.core.china import in_mainland
from tourkg.core.coordinates import Point

_SEASONS = {"winter": (12, 1, 2), "summer": (6, 7, 8), "warm": (5, 6, 7, 8, 9, 10)}
_UNGATED = ("street", "square", "campus")
_BY_DAYLIGHT = ("park", "nature", "wall")
_WINTER_DUSK = 17 * 60
_GROUNDS = ("park", "heritage", "nature", "palace", "residence", "temple")


class Availability(NamedTuple):
    openings: tuple[Opening, ...]
    is_assumed: bool
    why_closed: str = ""


@dataclass
class Sight:
    id: str
    name: str
    point: Point | None = None
    category: str | None = None
    kind: str | None = None
    level: str | None = None
    opening_hours: str | None = None
    given_minutes: float | None = None
    listed_price: float | None = None
    wholes: tuple[str, ...] = ()  # ids of all that it is part of
    exposure: float = 0  # reviews on its platform, or else its reviews and mentions in the graph
    rating: float | None = None
    opinion: float | None = None  # its reviews' mean, out of 5
    voices: float = 0  # the weight behind that mean
    themes: dict[str, tuple[float, float]] = field(default_factory=dict)  # share and sentiment
    texts: int = 0  # how many reviews the remarks are drawn from
    remarks: Remarks = field(default_factory=Remarks)
    demand: list[float] | None = None  # by month; 1 is even

    @cached_property
    def sort(self) -> Sort:
        return sort_of(self.name, self.category, self.kind)

    def duration(self) -> tuple[int, bool]:
        """Minutes, and whether they are assumed: its sort's, drawn towards what reviewers say that they spent."""
        usual, is_assumed = visit_minutes(self.name, self.category, self.kind, self.given_minutes)
        if not is_assumed:
            return usual, False
        minutes = usual * (1.3 if self.level == "5A" and self.sort.key in _GROUNDS else 1)
        if told := self.remarks.minutes:
            minutes *= (median(told) / minutes) ** (len(told) / (len(told) + 20))
        return 15 * round(min(max(minutes, 0.75 * usual), 2 * usual) / 15), True

    def price(self, currency: str | None, trust_listed: bool) -> tuple[float | None, bool]:
        """The ticket, and whether it is assumed. A listed price is often a tour's, so reviews may overrule it."""
        quoted = [amount for amount, unit in self.remarks.tickets if unit == currency]
        told = median(quoted) if len(quoted) >= 3 else None
        is_free = self.remarks.free >= max(5, 0.04 * self.texts, 10 * len(quoted))
        is_ungated = self.sort.key in _UNGATED and self.texts >= 30 and told is None
        if is_free or is_ungated:
            told = 0
        listed = self.listed_price
        if listed is not None and (trust_listed or told is None or listed <= 2 * told):
            return listed, False
        if told is not None:
            return round(told), True
        return (self.sort.price if currency == "yuan" or self.sort.key in _UNGATED else None), True

    @property
    def is_in_mainland(self) -> bool:
        return bool(self.point and in_mainland(*self.point))

    def availability(self, day: date, insisted: bool = False) -> Availability:
        """`insisted` lets stated hours stand on a Monday, though they are silent on closing days."""
        stated = stated_hours(self.opening_hours, day, self.point)
        if stated.openings == ():
            return Availability((), False, "suspended" if stated.is_suspended else "closed by its opening hours")
        is_promised = stated.is_explicit or (insisted and stated.openings is not None)
        if day.weekday() == 0 and self.sort.rests_on_monday and not is_promised:
            return Availability((), True, "assumed closed on Mondays")
        # Bare hours are those of its season; only hours that name the dates vouch for them.
        if not stated.is_dated and not (insisted and stated.openings) and self._is_out_of_season(day.month):
            return Availability((), True, "assumed out of season")
        if stated.openings:
            return Availability(stated.openings, False)
        opens, closes = parse_span(self.sort.hours, "hours")
        if self.sort.key in _BY_DAYLIGHT and self._northern(day.month) in (11, *_SEASONS["winter"]):
            closes = min(closes, _WINTER_DUSK)
        return Availability((Opening(opens, closes, closes),), True)

    def _northern(self, month: int) -> int:
        """The month of the same season north of the equator."""
        return (month + 5) % 12 + 1 if self.point and self.point[1] < 0 else month

    def _is_out_of_season(self, month: int) -> bool:
        demand = self.demand[month - 1] if self.demand else None
        if self.sort.season and "室内" not in self.name and "indoor" not in self.name.lower():
            return self._northern(month) not in _SEASONS[self.sort.season] and (demand is None or demand < 0.9)
        if self.demand is None or demand is None:
            return False
        peak = max(sum((2 * self.demand)[first : first + 5]) for first in range(12))
        return demand < 0.25 and peak >= 0.8 * 12
