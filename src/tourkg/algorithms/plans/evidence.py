"""What reviews let slip about a visit: how long it took, what it cost, and in which months people go."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tourkg.core.text import fold

# Only texts with one of these are worth fetching.
CUES = (
    "小时",
    "半天",
    "一天",
    "门票",
    "票价",
    "免费",
    "hour",
    "half a day",
    "all day",
    "free",
    "yen",
    "entr",
    "admission",
)

_NUMBERS = dict(zip("一二三四五六七八", range(1, 9), strict=True)) | {"两": 2, "半": 0.5}
_NUMBERS |= {"an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "half an": 0.5, "a couple of": 2}
_SPENT = r"(?:玩|逛|游览|参观|看|转|待|呆|爬)(?:了|完|下来|上)?(?:大概|大约|差不多|将近|近|需要|要|得|用了|花了)*"
_HOURS = re.compile(rf"{_SPENT}(?:[\d一两二三四五六七][-到]?)?([1-9一两二三四五六七八半])个?([半多])?个?小时")
_DAYS = re.compile(rf"{_SPENT}大?(半|一整?)天|\b(?:spen[dt]|allow)\b[a-z ]{{0,12}}?(half a|all|whole) day")
_HOURS_EN = re.compile(
    r"\b(?:spen[dt]|allow|stayed)\b[a-z ]{0,12}? (?:\d ?(?:-|to) ?)?"
    r"([1-9]|half an|an|one|two|three|four|five|a couple of) hours?(?! (?:in line|waiting|queu))"
)
_TICKET = re.compile(
    r"(?:门票|票价)[^\d,。;学生儿童老半]{0,4}(\d{1,4})(元|块)"
    r"|\b(?:admission|entr(?:ance|y)|tickets?)\b[a-z ]{0,20}?(\d{1,2},\d{3}|\d{1,5}) ?(yen|euro|pound|dollar)"
)
_FREE = re.compile(
    r"(?<![童人生孩下上证])免费(?!的?(?:讲解|停车|摆渡|接驳|班车|送|赠|领|提供|寄存|[拍试]))|免门票|[不无][要收用需]门票"
    r"|\bfree (?:admission|entr|to (?:enter|visit))|\b(?:admission|entrance|entry) is free"
)


@dataclass
class Remarks:
    minutes: list[float] = field(default_factory=list)
    tickets: list[tuple[float, str]] = field(default_factory=list)  # with their currency
    free: int = 0


def read_remarks(texts: Iterable[str]) -> Remarks:
    """Each review counts once for each kind of remark."""
    remarks = Remarks()
    for text in map(fold, texts):
        if found := _HOURS.search(text):
            remarks.minutes.append(60 * (_number(found[1]) + 0.5 * bool(found[2])))
        elif found := _HOURS_EN.search(text):
            remarks.minutes.append(60 * _number(found[1]))
        elif found := _DAYS.search(text):  # a "day" at a sight is far less than a day's hours
            remarks.minutes.append(180 if (found[1] or found[2]) in ("半", "half a") else 300)
        if found := _TICKET.search(text):
            remarks.tickets.append((float((found[1] or found[3]).replace(",", "")), found[4] or "yuan"))
        remarks.free += bool(_FREE.search(text))
    return remarks


def _number(word: str) -> float:
    return _NUMBERS.get(word) or int(word)


def monthly_demand(counts: Sequence[tuple[int, int, float]]) -> list[float] | None:
    """From (year, month, reviews): each month's share, with 1 for an even one.

    None unless the reviews cover two full years. A scraper that kept only the latest would make a season of them.
    """
    total = sum(count for _, _, count in counts)
    if total < 60:
        return None
    seen, middle = 0.0, []
    for year, month, count in sorted(counts):
        seen += count
        if seen > 0.1 * total and seen - count < 0.95 * total:
            middle.append(12 * year + month)
    if middle[-1] - middle[0] < 24:
        return None
    # The root keeps one busy month of one year from passing for a season.
    by_month: dict[int, float] = defaultdict(float)
    for _, month, count in counts:
        by_month[month] += count**0.5
    strengths = [by_month[month] ** 2 for month in range(1, 13)]
    return [12 * strength / sum(strengths) for strength in strengths]
