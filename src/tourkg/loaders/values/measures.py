"""Distances, durations and modes of travel."""

import re
import unicodedata

from tourkg.core.text import squeeze
from tourkg.loaders.values import NO_VALUE, BadValue

# Each unit's size in kilometres or minutes, and its spellings.
UNITS = {
    "km": {
        "km": (1, "kms?|kilomet(?:er|re)s?|公里|千米"),
        "mi": (1.609344, "mi|miles?|英里"),
        "m": (0.001, "m|met(?:er|re)s?|米"),
    },
    "minutes": {
        "min": (1, "m|mins?|minutes?|分钟?"),
        "h": (60, "h|hrs?|hours?|个?小时|时"),
        "s": (1 / 60, "s|secs?|seconds?|秒钟?"),
    },
}
MODE_WORDS = {
    "walk": r"walk(ing)?|(on)?foot|pedestrian|步行|徒步|走路",
    "bus": r"bus|(public)?trans(it|port)|metro|subway|tram|公交车?|公共交通|公共汽车|巴士|地铁|公交地铁",
    "drive": r"driv(e|ing)|car|taxi|驾车|自驾|开车|汽车|打车|出租车",
}
_PART = re.compile(r"(\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?(?:e[-+]?\d{1,2})?) *([^\d ]*) *")


def mode_named(word: str) -> str | None:
    word = squeeze(word).removeprefix("by")
    return next((mode for mode, words in MODE_WORDS.items() if re.fullmatch(words, word)), None)


def unit_in_header(header: str, measure: str) -> str | None:
    """As in `距离(米)`, `duration_s` or `travelSeconds`."""
    header = unicodedata.normalize("NFKC", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)).lower()
    header = re.sub("[用耗]时|时[间长]", " ", header)  # whose 时 is not the hour
    return next(
        (unit for unit, (_, words) in UNITS[measure].items() if re.search(rf"(?<![a-z])({words})(?![a-z])", header)),
        None,
    )


def parse_measure(cell: str, measure: str, bare_unit: str) -> float | None:
    """Kilometres or minutes, from `800米`, `1 h 20 min`, `1:20:00` or a number of `bare_unit`."""
    if cell in NO_VALUE:
        return None
    text = re.sub(r"^(大?约|about|~) *", "", unicodedata.normalize("NFKC", cell[:60]).lower())
    text = text.replace("半小时", "30分").replace("个30分", "小时30分")
    if measure == "minutes" and (clock := re.fullmatch(r"(\d+):([0-5]\d)(?::([0-5]\d))?", text)):
        return round(int(clock[1]) * 60 + int(clock[2]) + int(clock[3] or 0) / 60, 2)
    parts, units = _PART.findall(text), UNITS[measure]
    if not parts or _PART.sub("", text):
        raise BadValue(measure, cell, "is not a number of 0 or more")
    total = 0.0
    for number, word in parts:
        sizes = [size for size, words in units.values() if re.fullmatch(words, word)]
        if not sizes and (word or len(parts) > 1):
            raise BadValue(measure, cell, f"is not in {', '.join(units)}")
        # Before three digits a comma groups thousands, unless it follows a lone 0.
        grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", number)
        digits = number.replace(",", "") if grouped or number.count(",") > 1 or "." in number else number
        total += float(digits.replace(",", ".")) * (sizes[0] if sizes else units[bare_unit][0])
    return round(total, 3 if measure == "km" else 2)
