"""Dates as platforms and spreadsheets write them. One that cannot be known is None, never a guess."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from tourkg.core.errors import UsageError

DateOrder = Literal["dmy", "mdy", "ymd"]
YEARS = range(1970, 2100)

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"\b({'|'.join(_MONTHS)})[a-z]{{0,6}}\b\.?"
_DAY = r"(?<![\d:])(\d{1,2})(?:st|nd|rd|th)?(?![\d:])"
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}|\d\d(?=年))\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})(?!\d)")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\.0|[t ]?(\d\d):?(\d\d):?(\d\d)z?)?")
_THREE_NUMBERS = re.compile(r"(?<![\d:])(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d\d)(?!\d)")
_DAY_MONTH = re.compile(rf"{_DAY}[-\s./]*(?:of )?{_MONTH}[-\s,/]*(\d{{4}}|\d\d(?![\d:]))?")
_MONTH_DAY = re.compile(rf"{_MONTH}\s+{_DAY}(?:[\s,]+(?:[\d:]{{8}} \S+ )?(\d{{4}}))?")
_NO_YEAR = re.compile(r"(\d{1,2})[-月](\d{1,2})日?(?:\s+[\d:]+)?")
_DOTNET = re.compile(r"\\?/date\((\d{9,13})(?:([+-]\d\d)(\d\d))?\)\\?/")
_CLOCK = re.compile(r"(下午|晚上)?\s*(?<![\d+])(\d{1,2}):(\d\d)(?::(\d\d))?\s*([ap]m)?")
_DAYS_AGO = {"today": 0, "今天": 0, "yesterday": 1, "昨天": 1, "前天": 2}
_VAGUE = re.compile(
    rf"\b(ago|today|yesterday)\b|[天周週月年时時钟鐘]前|[今昨前]天"
    rf"|{_MONTH},? ?\d{{4}}|^\D{{0,8}}\d{{4}}[-/年]\d{{1,2}}月?$"
)


class Moment(NamedTuple):
    day: date
    clock: time | None = None


def _plain(cell: str) -> str:
    # Scrapers that strip all spaces join the day to the hour.
    return re.sub(r"(-\d\d)(\d\d:)", r"\1 \2", unicodedata.normalize("NFKC", cell[:100]).lower())


def names_a_day(cell: str) -> bool:
    return bool(parse_date(cell, "dmy") or parse_date(cell, "mdy"))


def looks_like_date(cell: str) -> bool:
    """Also for dates that cannot be known, such as "2 days ago"."""
    orders: tuple[DateOrder, ...] = ("dmy", "mdy")
    known = any(parse_date(cell, order, date(2000, 12, 31)) for order in orders)
    return len(cell) <= 60 and (known or _VAGUE.search(_plain(cell)) is not None)


def order_dependent(cell: str) -> str | None:
    """The part of a cell, such as 03/04/2021, whose meaning depends on its column's order."""
    if _YEAR_FIRST.search(cell):
        return None
    found = _THREE_NUMBERS.search(_plain(cell))
    return found[0] if found else None


def column_order(cells: Iterable[str], header: str) -> DateOrder:
    """The order under which the most `order_dependent` cells are dates that are not in the future."""
    cells = sorted(cells)
    orders: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
    readings = {order: [parse_date(cell, order) for cell in cells] for order in orders}
    latest = date.today() + timedelta(days=1)
    misfits = {order: sum(one is None or one.day > latest for one in readings[order]) for order in orders}
    best, *rivals = sorted(orders, key=misfits.__getitem__)
    tied = [order for order in rivals if misfits[order] == misfits[best] and readings[order] != readings[best]]
    mixed = any(a is None and b for order in rivals[:1] for a, b in zip(readings[best], readings[order], strict=True))
    if tied or (mixed and misfits[best] > 0.02 * len(cells)):
        choices = " or ".join(f"--date-order {order}" for order in (best, *(tied or rivals[:1])))
        raise UsageError(f"Dates in {header!r}, such as {cells[0]}, can be read in more than one way. Say {choices}.")
    return best


@lru_cache(maxsize=16_384)
def parse_date(cell: str, order: DateOrder = "ymd", crawled: date | None = None) -> Moment | None:
    """`crawled` is the day on which the page was saved, which settles "Today" and "6 Mar"."""
    text = _plain(cell)
    try:
        moment = _from_count(text)
        if moment is None and (day := _day(text, order, crawled)):
            moment = Moment(day, parse_clock(text))
    except (ValueError, OverflowError):  # such as 30 February
        return None
    if moment is None or moment.day.year not in YEARS:
        return None
    return moment if moment.clock != time() else Moment(moment.day)  # spreadsheets add midnight to dates


def parse_clock(cell: str) -> time | None:
    found = _CLOCK.search(cell.lower()) if ":" in cell else None
    if not found:
        return None
    hour, minute, second = int(found[2]), int(found[3]), int(found[4] or 0)
    if found[1] or found[5]:
        hour = hour % 12 + (0 if found[5] == "am" else 12)
    return time(hour, minute, second) if hour < 24 and minute < 60 and second < 60 else None


def _from_count(text: str) -> Moment | None:
    """Compact dates, Unix times and Excel's serial days."""
    if found := _COMPACT.fullmatch(text):
        year, month, day, hour, minute, second = (int(part or 0) for part in found.groups())
        at = datetime(year, month, day, hour, minute, second)
    elif found := _DOTNET.fullmatch(text):
        minutes = int(found[2]) * 60 + int(found[2][0] + found[3]) if found[2] else 0
        at = datetime(1970, 1, 1) + timedelta(seconds=int(found[1]) // 1000, minutes=minutes)
    elif found := re.fullmatch(r"(1\d{9})(\d{3}|\.\d+)?", text):
        at = datetime(1970, 1, 1) + timedelta(seconds=int(found[1]))
    elif re.fullmatch(r"[345]\d{4}([.,]\d+)?", text):
        at = datetime(1899, 12, 30) + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    else:
        return None
    return Moment(at.date(), at.time())


def _day(text: str, order: DateOrder, crawled: date | None) -> date | None:
    year: str | None
    if found := _YEAR_FIRST.search(text):
        year, month, day = found[1], int(found[2]), found[3]
    elif found := _THREE_NUMBERS.search(text):
        parts = dict(zip(order, found.groups(), strict=True))
        year, month, day = parts["y"], int(parts["m"]), parts["d"]
    elif found := _DAY_MONTH.search(text):
        year, month, day = found[3], _MONTHS.index(found[2]) + 1, found[1]
    elif found := _MONTH_DAY.search(text):
        year, month, day = found[3], _MONTHS.index(found[1]) + 1, found[2]
    elif found := _NO_YEAR.fullmatch(text):
        year, month, day = None, int(found[1]), found[2]
    else:
        return _relative(text, crawled) if crawled else None
    if year:
        century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
        return date(century + int(year), month, int(day))
    if crawled is None:
        return None
    # Platforms leave the year out for the last twelve months.
    return date(crawled.year - ((month, int(day)) > (crawled.month, crawled.day)), month, int(day))


def _relative(text: str, crawled: date) -> date | None:
    if found := re.search(r"(\d{1,3})\s*(days? ago|天前)", text):
        return crawled - timedelta(days=int(found[1]))
    return next((crawled - timedelta(days=days) for word, days in _DAYS_AGO.items() if word in text), None)
