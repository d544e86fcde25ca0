"""Ratings, out of 5. A cell may state its scale; otherwise the column as a whole decides."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tourkg.core.errors import UsageError
from tourkg.loaders.values import NO_VALUE, BadValue

_NUMBER = r"(-?\d+(?:[.,]\d+)?(?:e[-+]\d\d)?)"
# Google Maps and TripAdvisor write the unit in the language of the browser that scraped them.
_UNIT = "分|[颗顆个つ]?星级?|★|stars?|bubbles?|bintang|estrell?as?|étoiles?|sterne?|stell[ae]"
_OUT_OF = re.compile(rf"{_NUMBER}\s*(?:{_UNIT})?\s*(?:/|of|out of|sur|von|de|,\s*共|\(?满分)\s*(5|10|100)\b")
_PERCENT = re.compile(rf"(?:width:?\s*)?{_NUMBER}\s*%;?")
_STYLE_CLASS = re.compile(r"[a-z_ -]*(?:star|bubble|str|rank|score|rating)[a-z]*[_ -]?(\d{1,2})(?:[a-z_ -]*)")
_WITH_UNIT = re.compile(rf"(?:rated |评分:?\s*)?{_NUMBER}\s*({_UNIT})?(?:\s*[\u3400-\u9fff]{{2,4}})?")
_WORDS = {
    word: stars
    for stars, words in enumerate(
        (
            "一星 很差 非常差 很糟 terrible",
            "二星 两星 较差 差 不佳 poor",
            "三星 一般 还行 average",
            "四星 满意 推荐 不错 verygood",
            "五星 超棒 力荐 非常好 极佳 excellent",
        ),
        1,
    )
    for word in words.split()
}


class Reading(NamedTuple):
    number: float
    scale: int | None = None
    marked: bool = True  # something besides the number says that it is a rating


@lru_cache(maxsize=4096)
def read_rating(cell: str) -> Reading | None:
    if len(cell) > 60:
        return None
    text = unicodedata.normalize("NFKC", cell).lower().replace("\ufe0f", "")

    def number(found: re.Match[str]) -> float:
        return float(found[1].replace(",", "."))

    if found := _OUT_OF.search(text.replace("分", " ") if "共" in text else text):
        return Reading(number(found), int(found[2]))
    if found := _PERCENT.fullmatch(text):
        return Reading(number(found), 100, marked="width" in text)
    if found := _STYLE_CLASS.fullmatch(text):
        return Reading(number(found), 50 if len(found[1]) == 2 else 5)
    if found := _WITH_UNIT.fullmatch(text):
        return Reading(number(found), marked=True) if found[2] else _bare(text, number(found))
    if re.fullmatch(r"[★⭐]{1,5}☆{0,4}", text):
        return Reading(len(text.rstrip("☆")), 5)
    stars = _WORDS.get(text.replace(" ", ""))
    return Reading(stars, 5, marked=False) if stars else None


def _bare(text: str, number: float) -> Reading | None:
    """A number alone, or with a word of praise; "12条点评" is a count."""
    word = re.sub(r"e[-+]|[-\d.,\s]|rated|评分:?", "", text)
    return Reading(number, marked=bool(word)) if not word or word in _WORDS else None


def column_scale(cells: Counter[str], header: str) -> int:
    """The scale of the cells that state none. A few values above it are faults, not a larger scale."""
    if stated := re.search(r"(?:/|of_?|[01][-~]|满分)\s*(5|10|100)(?!\d)|(5|10|100)分制", header.lower()):
        return int(stated[1] or stated[2])
    numbers: Counter[float] = Counter()
    for cell, count in cells.items():
        if (reading := read_rating(cell)) and reading.scale is None and reading.number > 0:
            numbers[reading.number] += count
    total = numbers.total()

    def above(limit: int) -> int:
        return sum(count for number, count in numbers.items() if number > limit)

    def few(count: int) -> bool:
        return count <= max(2, 0.02 * total) and count * 2 <= total

    if total >= 20 and above(1) == 0 and len(numbers) > 2:
        raise UsageError(f"The ratings in {header!r} all lie between 0 and 1. Say --rating-scale 1 or 5.")
    if few(above(5)):
        return 5
    if above(5) * 2 > total:
        if few(above(10)):
            return 10
        if few(above(50)) and few(sum(count for number, count in numbers.items() if number % 5)):
            return 50
        if few(above(100)) and above(50) * 2 > total:
            return 100
    raise UsageError(
        f"The ratings in {header!r} run from {min(numbers):g} to {max(numbers):g} and fit no usual scale. "
        "Give the top mark, such as --rating-scale 10, or leave them out with --column rating="
    )


def parse_rating(cell: str, scale: int) -> float | None:
    if cell in NO_VALUE:
        return None
    reading = read_rating(cell)
    if reading is None:
        raise BadValue("rating", cell, "is not a rating")
    top = reading.scale or scale
    if not 0 <= reading.number <= top:
        raise BadValue("rating", cell, f"is outside 0 to {top}")
    return round(reading.number * 5 / top, 2) or None  # platforms write 0 for none
