"""What a column's values say about it, since headers lie or are missing."""

import re
from collections import defaultdict
from collections.abc import Callable
from statistics import mean, median

from tourkg.core.names import looks_like_place
from tourkg.loaders.headers import Kind, header_is
from tourkg.loaders.values import NO_VALUE
from tourkg.loaders.values.dates import looks_like_date, names_a_day
from tourkg.loaders.values.plain import is_anonymous, parse_level, parse_minutes, parse_price
from tourkg.loaders.values.positions import parse_degrees, split_pair
from tourkg.loaders.values.ratings import read_rating

_NUMERIC = re.compile(r"[-+]?[\d.,]+")
_LINK = re.compile(r"[\[\"' ]*(https?:)?//")
KINDS = {
    "place": "place", "景点": "place", "show": "show", "演出": "show", "cruise": "cruise", "游船": "cruise",
    "activity": "activity", "活动": "activity", "district": "district", "行政区": "district",
}  # fmt: skip


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell not in NO_VALUE]


def share(cells: list[str], test: Callable[[str], object]) -> float:
    cells = filled(cells)
    return sum(bool(test(cell)) for cell in cells) / len(cells) if cells else 0


def _is_words(cell: str) -> bool:
    return not (_NUMERIC.fullmatch(cell) or _LINK.match(cell))


def _is_text(cell: str) -> bool:
    rating = read_rating(cell)
    is_date = len(cell) < 30 and re.match(r"[\d/]", cell) and looks_like_date(cell)
    return _is_words(cell) and not (rating and rating.marked) and not is_date


def _is_rating(cell: str) -> bool:
    reading = read_rating(cell)
    return reading is not None and reading.number <= 100


def _is_degrees(cell: str) -> bool:
    return parse_degrees(cell) is not None


_TESTS: dict[str, Callable[[str], object]] = {
    "text": _is_text,
    "rating": _is_rating,
    "attraction_rating": _is_rating,
    "date": looks_like_date,
    "crawled": looks_like_date,
    "time": lambda cell: re.fullmatch(r"\d{1,2}:[\d:]+( ?[APap][Mm])?", cell),
    "lon": _is_degrees,
    "lat": _is_degrees,
    "lonlat": split_pair,
    "latlon": split_pair,
    "coordinates": split_pair,
    "boundary": lambda cell: re.match(r"(?i)(multi)?polygon|geometrycollection", cell),
    "level": lambda cell: parse_level(cell) or cell.startswith(("无", "非", "未")),
    "kind": lambda cell: cell.lower() in KINDS,
    "price": lambda cell: parse_price(cell) is not None,
    "visit_minutes": parse_minutes,
    "review_count": lambda cell: len(cell) < 20 and re.search(r"\d", cell),
    "address": lambda cell: _is_words(cell) and not split_pair(cell),
    "description": _is_words,
    "attraction": lambda cell: len(cell) <= 100 and not split_pair(cell),
    "name": lambda cell: len(cell) <= 100,
    "tourist": lambda cell: len(cell) <= 100,
}


def fits(field: str, cells: list[str], kind: Kind, rank: int) -> bool:
    """Whether the values could be this field. Its own name as the header (rank 0) needs less proof."""
    if not filled(cells):
        return True
    if field == "rating" and kind == "reviews" and counts_things(cells):
        return False
    if field == "price" and rank > 0 and len(cells) > 5 and share(cells, parse_price) == 0:
        return False  # a column that the scraper left at 0
    return share(cells, _TESTS.get(field, bool)) >= (0.3 if rank == 0 else 0.6)


def is_last_resort(field: str, cells: list[str]) -> bool:
    """An empty column, or dates such as "2 months ago", yield to any other column for the field."""
    return not filled(cells) or (field == "date" and share(cells, names_a_day) < 0.3)


def _numbers(cells: list[str]) -> list[float]:
    return [reading.number for cell in cells if (reading := read_rating(cell))]


def counts_things(cells: list[str]) -> bool:
    """Likes are mostly 0 and then 1 or 2; ratings with 0 for none are otherwise mostly high."""
    numbers = _numbers(cells)
    others = [number for number in numbers if number]
    return len(numbers) >= 10 and bool(others) and len(others) <= 0.7 * len(numbers) and median(others) <= 2


def describes_attraction(ratings: list[str], attractions: list[str]) -> bool:
    """Whether a rating is the attraction's own, repeated on each of its reviews."""
    groups: dict[str, list[float]] = defaultdict(list)
    for attraction, cell in zip(attractions, ratings, strict=True):
        groups[attraction] += _numbers([cell])
    large = [group for group in groups.values() if len(group) >= 3]
    if not large or any(len(set(group)) > 1 for group in groups.values()):
        return False
    return any(group[0] % 0.5 or (group[0] % 1 and len(group) >= 10) for group in large)


def constant_within(cells: list[str], attractions: list[str]) -> bool:
    """Whether each attraction has one value, over enough reviews to show it."""
    return len(set(zip(attractions, cells, strict=True))) == len(set(attractions)) <= len(cells) / 3


def varies_within(cells: list[str], attractions: list[str]) -> bool:
    """A city that changes among one attraction's reviews is the reviewer's."""
    pairs = {(attraction, cell) for attraction, cell in zip(attractions, cells, strict=True) if cell}
    return len(pairs) > 3 * len(set(attractions))


def prose_length(cells: list[str]) -> float:
    """Mean length, for a column of sentences; 0 for any other."""
    texts = filled(cells)
    if not texts or share(texts, _is_text) < 0.8 or share(texts, lambda cell: cell[0] in "{[") > 0.8:
        return 0
    sentences = share(texts, lambda cell: re.search(r"[，。！？!]|(\S+ ){5}|[\u4e00-\u9fff]{14}", cell))
    return mean(map(len, texts)) if sentences >= 0.3 else 0


def are_dates(cells: list[str]) -> bool:
    """With no header to go by, a number alone could as well be an id."""
    return share(cells, lambda cell: not cell.isdigit() and looks_like_date(cell)) >= 0.9


def are_marked_ratings(cells: list[str]) -> bool:
    return share(cells, lambda cell: (reading := read_rating(cell)) and reading.marked) >= 0.9


def could_be_stars(cells: list[str]) -> bool:
    return share(cells, re.compile(r"[0-5]([.,][05])?|[1-5]0").fullmatch) >= 0.98 and not counts_things(cells)


def surely_stars(cells: list[str]) -> bool:
    """Real ratings lean high, and are not a row or page counter."""
    numbers = _numbers(cells)
    return min(numbers) > 0 and median(numbers) >= 4 and (numbers != sorted(numbers) or len(set(numbers)) == 1)


def are_reviewers(cells: list[str]) -> bool:
    """Anonymous names among them, or ids of which some, but not most, come again."""
    if share(cells, lambda cell: len(cell) < 40 and is_anonymous(cell)) >= 0.03:
        return not prose_length(cells)
    repeats = 1 - len(set(cells)) / len(cells)
    return 0 < repeats < 0.7 and share(cells, re.compile(r"(?=.*\d)[\w-]{6,40}", re.ASCII).fullmatch) >= 0.9


def are_personal(cells: list[str]) -> bool:
    """Contact details, or objects saved whole with a profile among their members."""
    keys = {key for cell in cells if cell.startswith(("{", "[{")) for key in re.findall(r"""["'](\w+)["']:""", cell)}
    contact = re.compile(r"[^\s@]+@\S+\.\w+|1[3-9]\d{9}|[男女]|(fe)?male", re.IGNORECASE).fullmatch
    return share(cells, contact) > 0.8 or any(header_is("private", key) for key in keys - {"name", "level"})


def are_places(cells: list[str]) -> bool:
    return share(cells, looks_like_place) >= 0.6 and not prose_length(cells)


def are_region_paths(cells: list[str]) -> bool:
    """Such as 四川·成都·都江堰."""
    return share(cells, re.compile(r"[\[【]?\w{2,4}(·\w{2,12}){1,2}[\]】]?").fullmatch) >= 0.8


def are_coordinates(cells: list[str]) -> bool:
    return share(cells, re.compile(r"-?\d{1,3}[.,]\d{3,}").fullmatch) >= 0.8


def beyond_latitude(cells: list[str]) -> bool:
    return share(cells, lambda cell: abs(parse_degrees(cell) or 0) > 90) > 0.5


def counts_rows(cells: list[str]) -> bool:
    return len(cells) > 2 and any(cells == [str(n) for n in range(start, start + len(cells))] for start in (0, 1))
