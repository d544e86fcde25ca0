"""Which column holds which field: what the user said, then the headers, then the values."""

import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tourkg.core.errors import UsageError
from tourkg.core.text import squeeze
from tourkg.loaders import evidence
from tourkg.loaders.headers import Kind, fields_named, fields_of, header_is
from tourkg.loaders.table import Table
from tourkg.loaders.values.plain import is_anonymous
from tourkg.loaders.values.positions import split_pair
from tourkg.schema.graph import EXTRA_PREFIX

# A wrong choice between two columns for these spoils the graph, so the user is asked.
_DECISIVE = {"text", "rating", "date", "attraction", "attraction_id", "name", "lon", "lat", "km", "minutes"}
_POSITION = {"lon", "lat", "lonlat", "latlon", "coordinates"}


@dataclass(frozen=True)
class ColumnMap:
    fields: dict[str, int]
    extras: dict[str, int]  # property name -> column
    private: list[int]


def map_columns(table: Table, kind: Kind, said: Mapping[str, str | int]) -> ColumnMap:
    mapper = _Mapper(table, kind)
    mapper.by_user(said)
    mapper.by_header()
    mapper.correct_lies()
    mapper.by_values()
    mapper.refuse_unreadable()
    mapper.settle_position()
    return mapper.result()


class _Mapper:
    def __init__(self, table: Table, kind: Kind) -> None:
        self.header, self.sample, self.kind = table.header, table.sample, kind
        self.fields: dict[str, int] = {}
        self.said: set[str] = set()  # settled by the user or by a correction, and guessed no further

    def by_user(self, said: Mapping[str, str | int]) -> None:
        for field, header in said.items():
            if field not in fields_of(self.kind):
                raise UsageError(f"There is no field {field!r}. Choose from {', '.join(fields_of(self.kind))}.")
            self.said |= _POSITION if field in _POSITION - {"lon", "lat"} else {field}
            if header != "":
                self.fields[field] = self._column_called(str(header))
        if "lon" in self.fields and self.fields["lon"] == self.fields.get("lat"):
            self.fields["coordinates"] = self.fields.pop("lon")
            del self.fields["lat"]
            self.said |= _POSITION

    def by_header(self) -> None:
        claims = sorted(
            (evidence.is_last_resort(field, self.sample[column]), rank, order, column, field)
            for column, header in enumerate(self.header)
            for order, (field, rank) in enumerate(fields_named(header, self.kind).items())
            if evidence.fits(field, self.sample[column], self.kind, rank)
        )
        for weak, rank, _, column, field in claims:
            if self._wants(field) and column not in self.fields.values():
                rivals = [one[3] for one in claims if (*one[:2], one[4]) == (weak, rank, field)]
                if field in _DECISIVE:
                    self._choose(field, [one for one in rivals if one not in self.fields.values()])
                else:
                    self.fields[field] = column

    def correct_lies(self) -> None:
        if self.kind != "reviews":
            return
        # "name" and "location" are as often the reviewer's name and home as the attraction's.
        for field in ("tourist", "attraction"):
            if self._guessed(field) and squeeze(self.header[self.fields[field]]) in ("name", "location"):
                self._settle_vague(self.fields.pop(field))
        if self._guessed("attraction_id") and "attraction" in self.fields and self._ids_number_rows():
            del self.fields["attraction_id"]
            self.said.add("attraction_id")
        if self._guessed("title") and self._wants("attraction") and self._titles_name_attractions():
            self.fields["attraction"] = self.fields.pop("title")
        if self._guessed("rating"):
            self._correct_rating()
        if self._guessed("city") and evidence.varies_within(self.sample[self.fields["city"]], self._attractions()):
            self.fields.setdefault("home_region", self.fields.pop("city"))

    def _attractions(self) -> list[str]:
        """Each sampled row's attraction."""
        naming = self.fields.get("attraction_id", self.fields.get("attraction"))
        return self.sample[naming] if naming is not None else [""] * len(self.sample[0])

    def _ids_number_rows(self) -> bool:
        ids, names = (evidence.filled(self.sample[self.fields[field]]) for field in ("attraction_id", "attraction"))
        return len(set(ids)) == len(ids) >= 10 and len(set(names)) * 3 <= len(ids) == len(names)

    def _titles_name_attractions(self) -> bool:
        titles = self.sample[self.fields["title"]]
        if "attraction_id" in self.fields:
            return all(titles) and evidence.constant_within(titles, self._attractions())
        return evidence.are_places(titles) and evidence.constant_within(titles, titles)

    def _correct_rating(self) -> None:
        """The attraction's own rating, on each of its reviews, may have the likelier header."""
        cells, attractions = self.sample[self.fields["rating"]], self._attractions()
        rivals = [
            column
            for column in self._free()
            if (rank := fields_named(self.header[column], self.kind).get("rating")) is not None
            and evidence.fits("rating", self.sample[column], self.kind, rank)
            and not evidence.constant_within(self.sample[column], attractions)
        ]
        if evidence.describes_attraction(cells, attractions) or (
            rivals and evidence.constant_within(cells, attractions)
        ):
            self.fields.setdefault("attraction_rating", self.fields.pop("rating"))
            self.said.add("rating")
            self._choose("rating", rivals)

    def by_values(self) -> None:
        if self.kind == "travel-times":  # values cannot tell a start from an end, or kilometres from minutes
            return
        unnamed = [column for column in self._free() if self._is_unnamed(column)]
        if self.kind == "attractions":
            self._infer("name", evidence.are_places, self._free())
            self._infer("city", evidence.are_region_paths, self._free())
        else:
            self._infer_text()
            self._infer("date", evidence.are_dates, self._free())
            self._infer("tourist", evidence.are_reviewers, unnamed)
        if self.kind == "reviews":
            self._infer("rating", evidence.are_marked_ratings, self._free())
            self._infer_stars(unnamed)
            if "attraction_id" not in self.fields:
                self._infer("attraction", evidence.are_places, self._free())
        degrees = [column for column in unnamed if evidence.are_coordinates(self.sample[column])]
        if len(degrees) == 2 and not _POSITION & {*self.fields, *self.said}:
            degrees.sort(key=lambda column: not evidence.beyond_latitude(self.sample[column]))
            if not evidence.beyond_latitude(self.sample[degrees[0]]):
                raise self._ambiguous("lon", degrees, " and likewise lat")
            self.fields["lon"], self.fields["lat"] = degrees

    def refuse_unreadable(self) -> None:
        """A column under a field's own name, in a form that we cannot read, must not pass as an extra."""
        for column in self._free():
            for field, rank in fields_named(self.header[column], self.kind).items():
                is_count = field == "rating" and evidence.counts_things(self.sample[column])
                if rank == 0 and field in _DECISIVE and self._wants(field) and not is_count:
                    raise self._ambiguous(field, [column])

    def settle_position(self) -> None:
        fields = self.fields
        if ("lon" in fields) != ("lat" in fields):
            missing = "lat" if "lon" in fields else "lon"
            raise UsageError(f"It has one coordinate but no {missing}. Name it with --column {missing}=HEADER.")
        if "lon" in fields:
            for combined in _POSITION - {"lon", "lat"}:
                fields.pop(combined, None)
            if self._guessed("lat") and evidence.beyond_latitude(self.sample[fields["lat"]]):
                fields["lon"], fields["lat"] = fields["lat"], fields["lon"]
        elif "coordinates" in fields:
            column = fields.pop("coordinates")
            cells = self.sample[column]
            pairs = [pair for cell in cells if (pair := split_pair(cell))]
            if evidence.beyond_latitude([second for _, second in pairs]):
                fields["latlon"] = column
            elif not pairs or evidence.beyond_latitude([first for first, _ in pairs]) or "POINT" in "".join(cells):
                fields["lonlat"] = column
            else:
                raise UsageError(
                    f"{self.header[column]!r} could start with the longitude or the latitude. "
                    f"Say {self._option('lonlat', column)} or {self._option('latlon', column)}."
                )

    def result(self) -> ColumnMap:
        if self.kind == "travel-times":
            return ColumnMap(self.fields, {}, [])
        extras: dict[str, int] = {}
        private = []
        for column, header in enumerate(self.header):
            cells = self.sample[column]
            is_counter = header_is("counter", header) and (header or evidence.counts_rows(cells))
            if column in self.fields.values() or is_counter:
                continue
            if self.kind != "attractions" and self._is_private(column):
                private.append(column)
                continue
            name = EXTRA_PREFIX + (re.sub(r"\W+", "_", header.lower()).strip("_")[:60] or str(column))
            extras[f"{name}_{column}" if name in extras else name] = column
        return ColumnMap(self.fields, extras, private)

    def _is_private(self, column: int) -> bool:
        header, cells = self.header[column], self.sample[column]
        names_field = {"rating", "text"} & fields_named(header, self.kind).keys()
        return (header_is("private", header) and not names_field) or evidence.are_personal(cells)

    def _settle_vague(self, column: int) -> None:
        cells = evidence.filled(self.sample[column])
        is_name = squeeze(self.header[column]) == "name"
        named = not self._wants("attraction") or "attraction_id" in self.fields
        repeats = len(set(cells)) * 3 <= len(cells) and not any(map(is_anonymous, cells))
        if self._wants("attraction") and (evidence.are_places(cells) or (is_name and repeats)):
            self.fields["attraction"] = column
        elif is_name and self._wants("tourist") and not repeats:
            self.fields["tourist"] = column
        elif repeats and not named and not evidence.share(cells, lambda cell: ", " in cell) > 0.3:
            raise self._ambiguous("attraction", [column], f" or {self._option('home_region', column)}")
        elif not is_name:
            self.fields.setdefault("home_region", column)

    def _infer_text(self) -> None:
        lengths = {column: evidence.prose_length(self.sample[column]) for column in self._free()}
        if self._wants("text") and any(lengths.values()):
            self._choose("text", [one for one, length in lengths.items() if length * 2 > max(lengths.values())])

    def _infer_stars(self, unnamed: list[int]) -> None:
        possible = [one for one in unnamed if one in self._free() and evidence.could_be_stars(self.sample[one])]
        if self._wants("rating") and possible:
            if len(possible) > 1 or not evidence.surely_stars(self.sample[possible[0]]):
                raise self._ambiguous("rating", possible)
            self.fields["rating"] = possible[0]

    def _infer(self, field: str, test: Callable[[list[str]], bool], columns: list[int]) -> None:
        if self._wants(field):
            self._choose(field, [one for one in columns if one in self._free() and test(self.sample[one])])

    def _choose(self, field: str, columns: list[int]) -> None:
        if any(self.sample[column] != self.sample[columns[0]] for column in columns):
            raise self._ambiguous(field, columns)
        if columns:
            self.fields[field] = columns[0]

    def _ambiguous(self, field: str, columns: list[int], more: str = "") -> UsageError:
        choices = "".join(
            f"\n  {self._option(field, column)}{more}   (e.g. {next(filter(None, self.sample[column]), '')[:30]!r})"
            for column in columns
        )
        return UsageError(
            f"It is not clear which column holds the {field}. Say one of:{choices}\n  --column {field}=   (none)"
        )

    def _option(self, field: str, column: int) -> str:
        header = self.header[column]
        setting = f"{field}={header if header and self.header.count(header) == 1 else column}"
        return f"--column {setting if re.fullmatch(r'[=.0-9A-Za-z_一-鿿]+', setting) else shlex.quote(setting)}"

    def _column_called(self, name: str) -> int:
        for spelling in (str, squeeze):
            if spelling(name) in (headers := [spelling(header) for header in self.header]):
                return headers.index(spelling(name))
        if name.isdecimal() and int(name) < len(self.header):
            return int(name)
        raise UsageError(f"It has no column {name!r}. Give a position from 0, or one of: {', '.join(self.header)}.")

    def _wants(self, field: str) -> bool:
        return field not in self.fields and field not in self.said

    def _guessed(self, field: str) -> bool:
        return field in self.fields and field not in self.said

    def _is_unnamed(self, column: int) -> bool:
        return re.fullmatch(r"(col(umn)?|field|[vx]|列|字段)?\d*", squeeze(self.header[column])) is not None

    def _free(self) -> list[int]:
        """Columns that hold something, are not taken, and are not known to mislead."""
        return [
            column
            for column, header in enumerate(self.header)
            if column not in self.fields.values()
            and evidence.filled(self.sample[column])
            and not header_is("misleading", header)
            and not (header_is("private", header) and not fields_named(header, self.kind))
            and not evidence.counts_rows(self.sample[column])
        ]
