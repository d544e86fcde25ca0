"""What an attraction's written opening hours say about one day."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import holidays
from opening_hours import OpeningHours, State, validate

from tourkg.algorithms.plans.clock import MIDNIGHT
from tourkg.algorithms.plans.notices import Opening, Rule, read_rules
from tourkg.core.china import in_mainland
from tourkg.core.coordinates import Point

_CHINA = holidays.country_holidays("CN", language="zh_CN")
_OSM_MONTH = re.compile(r"Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec")


class Stated(NamedTuple):
    openings: tuple[Opening, ...] | None  # empty if closed; None if no times are given for this day
    is_explicit: bool = False  # the text names this weekday as open, or says every day
    is_suspended: bool = False
    is_dated: bool = False  # the times are given for this part of the year


def stated_hours(text: str | None, day: date, point: Point | None = None) -> Stated:
    if not text or not text.strip():
        return Stated(None)
    if _is_osm(text):
        return _from_osm(text, day, point)
    holiday = _CHINA.get(day, "") if point is None or in_mainland(*point) else ""
    rules = [rule for rule in read_rules(text) if rule.covers(day, holiday)]
    if closures := [rule for rule in rules if rule.effect == "closed"]:
        if any(rule.is_general for rule in closures):
            return Stated((), is_suspended=True)
        # Days off in lieu are not counted as lifting a closure: their dates are fixed only a year ahead.
        is_lifted = holiday and "补假" not in holiday and "休息日" not in holiday
        reopened = is_lifted and any(rule.effect == "open" and rule.holidays for rule in rules)
        if not reopened or any(rule.holidays or rule.dates for rule in closures):
            return Stated(())
        return Stated(_closest(rules), is_explicit=True)
    if (openings := _closest(rules)) is None:
        # Hours for Tuesday to Sunday say that Monday has none; hours for the weekend alone may be an extension.
        listed = {one for rule in read_rules(text) if rule.openings and not rule.holidays for one in rule.weekdays}
        if len(listed) >= 4 and day.weekday() not in listed:
            return Stated(())
    other_rest_day = any(rule.effect == "closed" and rule.weekdays for rule in read_rules(text))
    is_explicit = other_rest_day or any(rule.weekdays for rule in rules)
    return Stated(openings, is_explicit, is_dated=any(rule.dates and rule.openings for rule in rules))


def _closest(rules: list[Rule]) -> tuple[Opening, ...] | None:
    """The times of the most particular rules."""
    timed = [rule for rule in rules if rule.openings]
    if not timed:
        return None
    top = max(rule.particularity for rule in timed)
    return tuple(sorted({one for rule in timed if rule.particularity == top for one in rule.openings}))


def _is_osm(text: str) -> bool:
    # Bare times are valid OSM too, but unlike OSM's they are no promise about every day of the week.
    return text.isascii() and any(char.isalpha() or char == "/" for char in text) and validate(text)


def _from_osm(text: str, day: date, point: Point | None) -> Stated:
    if all(rule.strip().endswith(("off", "closed")) for rule in text.split(";")) and " " in text.strip():
        # Closing days alone, as in `Mo off`, leave the other days' hours unknown.
        return Stated(()) if _from_osm(f"24/7; {text}", day, point).openings == () else Stated(None, is_explicit=True)
    hours = OpeningHours(text, coords=point and (point[1], point[0]), max_interval_days=2)
    midnight = datetime.combine(day, time())

    def minute(moment: datetime | None) -> int:
        return min(MIDNIGHT, (moment.replace(tzinfo=None) - midnight) // timedelta(minutes=1)) if moment else MIDNIGHT

    spans = [
        (max(0, minute(start)), minute(end))
        for start, end, state, _ in hours.intervals(midnight, midnight + timedelta(days=1))
        if state != State.CLOSED
    ]
    # `PH 09:00-17:00` alone gives no ordinary hours.
    if not spans and text.startswith(("PH ", "SH ")) and ";" not in text:
        return Stated(None)
    if spans and not re.search(r"\d|sun(rise|set)|dawn|dusk", text):  # days without times, as in `Tu-Su`
        return Stated(None, is_explicit=True)
    return Stated(tuple(Opening(start, end, end) for start, end in spans), True, is_dated=bool(_OSM_MONTH.search(text)))
