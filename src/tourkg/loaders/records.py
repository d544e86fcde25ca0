"""Rows of cells to typed records."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tourkg.core.coordinates import Point
from tourkg.core.names import city_key
from tourkg.core.text import HAN
from tourkg.loaders.evidence import KINDS
from tourkg.loaders.filenames import without_review_words
from tourkg.loaders.identity import row_content, row_key
from tourkg.loaders.plan import Plan
from tourkg.loaders.values import NO_VALUE, BadValue, plain
from tourkg.loaders.values.dates import parse_clock, parse_date
from tourkg.loaders.values.positions import in_wgs84, parse_boundary, parse_point, split_pair
from tourkg.loaders.values.ratings import parse_rating

Values = dict[str, Any]
_SENTENCE = re.compile(r"[，。！？\n]")
_TOTAL = re.compile(r"(合计|总计|小计|total|sum|grand total)\b.{0,12}|共\s*\d+\s*[条个行].{0,4}", re.IGNORECASE)


def _opening_hours(cell: str) -> str | None:
    """Ctrip's scrapers save a whole status object, of which one member holds the hours."""
    if cell.startswith("{") and "openStatus" in cell:
        found = re.search(r"""["']openTimeDesc["']:\s*["']([^"']*)""", cell)
        cell = found[1].replace("\\n", "\n") if found else ""
    return None if cell in NO_VALUE else plain.parse_text(cell)


_ATTRACTION_PARSERS: dict[str, Callable[[str], Any]] = {
    "aliases": plain.parse_names,
    "address": lambda cell: plain.parse_label(re.sub(r"^地址[:：]", "", cell)),
    "description": lambda cell: None if cell in NO_VALUE else plain.parse_text(cell),
    "category": plain.parse_label,
    "kind": lambda cell: KINDS.get(cell.lower()),
    "level": plain.parse_level,
    "price": plain.parse_price,
    "opening_hours": _opening_hours,
    "review_count": plain.parse_count,
}


def _present(values: Values) -> Values:
    return {name: value for name, value in values.items() if value is not None}


@dataclass(slots=True)
class Written:
    """A review or a post."""

    subject: str  # the attraction as the file names it, or a post's position
    content: str
    equal_rows_before: int
    tourist: str | None
    values: Values

    def key(self, subject: str) -> str:
        return row_key(subject, self.content, self.equal_rows_before)


class RowParser:
    """Parses the rows of one file, in order."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._options, self._at = plan, plan.options, plan.columns.fields
        self._equal_rows: dict[str, int] = {}
        self._trip_lengths: Counter[tuple[str | None, str]] = Counter()
        self._labels = [(name, self._at[name]) for name in ("title", "topic", "visitor_type") if name in self._at]
        self._naming = lru_cache(maxsize=100_000)(self._name_attraction)
        self.unknown_dates = 0

    def attraction(self, cells: list[str]) -> tuple[str, Values]:
        """The reference by which an attraction file names a row, and all that it says of it."""
        cell = self._cell
        if len(cells) > 2 and not cell(cells, "name") and sum(map(bool, cells)) == 1:
            raise BadValue("the only cell", next(filter(None, cells)), "is not a name")
        ref, named = self._naming(cell(cells, "id"), cell(cells, "name"), cell(cells, "city"))
        values = named | {name: parse(cell(cells, name)) for name, parse in _ATTRACTION_PARSERS.items()}
        values["rating"] = parse_rating(cell(cells, "rating"), self._options.rating_scale or 5)
        values["boundary"], inside = parse_boundary(cell(cells, "boundary"), self._options.crs) or (None, None)
        values["lon"], values["lat"] = self._point(cells) or inside or (None, None)
        values["visit_minutes"] = self._minutes(cells)
        if english := plain.parse_label(cell(cells, "english_name")):
            values["aliases"] = [*(values["aliases"] or []), english]
        if not values["level"] and (tag := re.search(r"\b[1-5]A\b", values["category"] or "")):
            values["level"] = tag[0]
        if parent := plain.parse_id(cell(cells, "parent"), "parent"):
            is_id = "id" in self._at and not HAN.search(parent) and " " not in parent
            values["parent"] = self._options.id_prefix + parent if is_id else parent
        return ref, _present(values | self._extras(cells))

    def reviewed_attraction(self, cells: list[str]) -> tuple[str, Values]:
        """What a review's row says of its attraction. A fault there does not cost the review."""
        ref, named = self._reference(cells)
        values = named | {
            name: _ATTRACTION_PARSERS[name](self._cell(cells, name)) for name in ("address", "review_count")
        }
        values["lon"], values["lat"] = self.point_if_valid(cells) or (None, None)
        with suppress(BadValue):
            values["rating"] = parse_rating(self._cell(cells, "attraction_rating"), 5)
        return ref, _present(values)

    def point_if_valid(self, cells: list[str]) -> Point | None:
        with suppress(BadValue):
            return self._point(cells)
        return None

    def written(self, cells: list[str]) -> Written:
        at, cell = self._at, self._cell
        values = self._extras(cells)
        text = values["text"] = plain.parse_text(cell(cells, "text"))
        if text is None and self._plan.kind == "posts":  # a post of pictures may have only its title
            text = values["text"] = plain.parse_text(cell(cells, "title"))
        if text is None and len(cells) > 2 and sum(map(bool, cells)) == 1:
            raise BadValue("the only cell", next(filter(None, cells)), "is not a text")
        rating = trip = own_id = day = None
        if "rating" in at:
            rating = values["rating"] = parse_rating(cell(cells, "rating"), self._options.rating_scale or 5)
        if "id" in at:
            own_id = values["id"] = plain.parse_id(cell(cells, "id"))
        if "date" in at:
            day = self._date(cells, values)
        for name, column in self._labels:
            values[name] = plain.parse_label(cells[column])
        if "home_region" in at:
            values["home_region"] = plain.parse_label(re.sub(r"^(IP属地|来自)[:：]?", "", cell(cells, "home_region")))
        writer = plain.parse_id(cell(cells, "tourist"), "tourist")
        tourist = None if writer is None or plain.is_anonymous(writer) else self._options.id_prefix + writer

        if self._plan.kind == "reviews":
            subject = self._reference(cells)[0]
            if not (text or writer or rating or day or values.get("title")):
                raise BadValue("review of", subject, "has no text, rating, tourist or date")
        else:
            subject = self._place_post(cells, values)
        if "trip" in at and (trip := plain.parse_id(cell(cells, "trip"), "trip")):
            self._trip_lengths[writer, trip] += 1
            values["trip"], values["position"] = trip, self._trip_lengths[writer, trip]

        content = row_content(own_id, writer, trip, day, rating, text)
        first_key = row_key(subject, content, 0)
        before = self._equal_rows.get(first_key, 0)
        self._equal_rows[first_key] = before + 1
        values["key"] = row_key(subject, content, before) if before else first_key
        return Written(subject, content, before, tourist, values)

    def _cell(self, cells: list[str], name: str) -> str:
        column = self._at.get(name)
        return "" if column is None else cells[column]

    def _extras(self, cells: list[str]) -> Values:
        return {name: plain.parse_extra(cells[at]) for name, at in self._plan.columns.extras.items() if cells[at]}

    def _reference(self, cells: list[str]) -> tuple[str, Values]:
        cell = self._cell
        return self._naming(cell(cells, "attraction_id"), cell(cells, "attraction"), cell(cells, "city"))

    def _name_attraction(self, id_cell: str, name_cell: str, city_cell: str) -> tuple[str, Values]:
        own_id, name = plain.parse_id(id_cell, "attraction id"), plain.parse_label(name_cell)
        if self._plan.kind == "reviews":
            if not own_id and not name:
                own_id, name = self._plan.attraction_id, self._options.attraction
            name = name and without_review_words(name)
        label = own_id or name
        if not label:
            raise BadValue("attraction", "", "is empty")
        if len(name or "") > plain.LONGEST_NAME or _TOTAL.fullmatch(label) or _SENTENCE.search(own_id or ""):
            raise BadValue("attraction", label, "is not an id or a name")
        city = plain.parse_city(city_cell) or self._options.city
        if own_id:
            ref = own_id = self._options.id_prefix + own_id
        else:
            ref = f"{label}@{city_key(city)}" if city else label
        return ref, {"id": own_id, "name": name, "city": city}

    def _date(self, cells: list[str], values: Values) -> str | None:
        written, order = self._cell(cells, "date"), self._options.date_order or "ymd"
        crawled = parse_date(self._cell(cells, "crawled"), order) if "crawled" in self._at else None
        moment = parse_date(written, order, crawled.day if crawled else None)
        if moment is None:
            if written not in NO_VALUE:
                self.unknown_dates += 1
                values["extra_date"] = plain.parse_label(written)
            return None
        if clock := moment.clock or parse_clock(self._cell(cells, "time")):
            values["time"] = clock.isoformat()
        day = values["date"] = moment.day.isoformat()
        return day

    def _place_post(self, cells: list[str], values: Values) -> str:
        if not values["text"]:
            raise BadValue("text", "", "is empty")
        values["city"] = plain.parse_city(self._cell(cells, "city")) or self._options.city
        point = self._point(cells)
        if point is None:
            return ""
        values["lon"], values["lat"] = point
        return f"{point[0]:.5f},{point[1]:.5f}"

    def _point(self, cells: list[str]) -> Point | None:
        pair = self._cell(cells, "lon"), self._cell(cells, "lat")
        for name, step in (("lonlat", 1), ("latlon", -1)):
            if (cell := self._cell(cells, name)) not in NO_VALUE:
                first, second = (split_pair(cell) or (cell, ""))[::step]
                pair = first, second
        point = parse_point(*pair)
        return point and in_wgs84(point, self._options.crs)

    def _minutes(self, cells: list[str]) -> int | None:
        if "visit_minutes" not in self._at:
            return None
        in_hours = re.search(r"(?i)hours|\(h\)|小时", self._plan.table.header[self._at["visit_minutes"]])
        return plain.parse_minutes(self._cell(cells, "visit_minutes"), 60 if in_hours else 1)
