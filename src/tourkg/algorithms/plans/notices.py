"""Opening hours in Chinese or English prose, as rules. What is not understood is left out, never guessed."""

import re
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from tourkg.algorithms.plans.clock import MIDNIGHT
from tourkg.core.text import HAN, fold

MonthDay = tuple[int, int]
ANY_HOLIDAY = "节假日"


class Opening(NamedTuple):
    opens: int
    closes: int
    last_entry: int


@dataclass(frozen=True)
class Rule:
    effect: Literal["open", "closed"] = "open"
    openings: tuple[Opening, ...] = ()
    weekdays: frozenset[int] = frozenset()
    dates: tuple[tuple[MonthDay, MonthDay], ...] = ()
    holidays: frozenset[str] = frozenset()
    year: int | None = None  # in which its dates begin

    @property
    def is_general(self) -> bool:
        return not (self.weekdays or self.dates or self.holidays)

    @property
    def particularity(self) -> tuple[bool, bool, bool]:
        return bool(self.holidays), bool(self.dates), 0 < len(self.weekdays) < 7

    def covers(self, day: date, holiday: str) -> bool:
        if self.dates and not any(self._holds(first, last, day) for first, last in self.dates):
            return False
        on_holiday = bool(holiday) and any(name == ANY_HOLIDAY or name in holiday for name in self.holidays)
        return on_holiday or day.weekday() in self.weekdays or not (self.weekdays or self.holidays)

    def _holds(self, first: MonthDay, last: MonthDay, day: date) -> bool:
        today = day.month, day.day
        is_within = first <= today <= last if first <= last else today >= first or today <= last
        return is_within and self.year in (None, day.year - (today < first))


_TO = r"\s*(?:[-–—~〜至到]+|to|through|until)\s*"
_HALF = r"上午|下午|晚上?|早上?|中午|凌晨|次日"
_TIME = rf"({_HALF})?\s*(\d\d?)(?:[:.点时](\d\d|半)?分?)?\s*([ap]\.?m\b\.?)?"
_TIMES = re.compile(rf"(?<![\d/]){_TIME}{_TO}{_TIME}(?![\d月日号/])")
_STOP = r"(?:停止|截止|最晚|最后)(?:入[园场馆内]|进入|[售检]票)|last (?:entry|admission)"
_LAST_ENTRY = re.compile(rf"{_TIME}\s*(?:{_STOP})|(?:{_STOP})(?:时间)?[:为是 ]*(?:at )?{_TIME}")
_DAY = r"(?:周|星期|礼拜)([一二三四五六日天1-7])|\b(mo|tu|we|th|fr|sa|su)(?:n|es?|d|dnes|u|urs?|i|t|tur)?(?:days?)?\b"
_DAYS = re.compile(rf"(?:{_DAY})(?:{_TO}(?:{_DAY}|([一二三四五六日]))|((?:[、和及]?[一二三四五六日])+)(?![般律直]))?")
_DAY_GROUPS = {
    r"每[天日]|全年|全天|24 ?小时|\b(daily|every ?day|24 ?hours)\b": range(7),
    r"工作日|平日|\bweekdays?\b": range(5),
    r"周末|双休日?|\bweekends?\b": (5, 6),
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMERALS = ("十二", "十一", "十", "九", "八", "七", "六", "五", "四", "三", "二", "一")
_DATE = r"(\d\d?)(?:月(?:(\d\d?)[日号])?|/(\d\d?))"
_DATES = re.compile(rf"(?:(\d{{4}})年)?(?:{_DATE}|(\d\d?)(?={_TO}\d\d?月))(?:{_TO}(?:\d{{4}}年|[次翌]年)?{_DATE})?")
_SEASONS = {
    r"旺季|夏[季令]时?|\bsummer\b": ((4, 1), (10, 31)),
    r"淡季|冬[季令]时?|\bwinter\b": ((11, 1), (3, 31)),
    r"暑[期假]": ((7, 1), (8, 31)),
}
_HOLIDAY = re.compile(r"元旦|除夕|春节|初[一二三]|清明|劳动节|五一|端午|中秋|国庆|节假日|假日|节日|holidays?|christmas")
_HOLIDAY_NAMES = {"五一": "劳动节", "初一": "春节", "初二": "春节", "初三": "春节"} | dict.fromkeys(
    ("假日", "节日", "holiday", "holidays"), ANY_HOLIDAY
)
_EXCEPT_HOLIDAYS = re.compile(
    r"[^,;()]{0,6}假日[^,;()]{0,3}(?:除外|不闭[馆园]|照常开放|正常开放)|除[^,;()]{0,6}假日外"
    r"|except (?:on )?(?:public |national )?holidays"
)
_CLOSED = re.compile(
    r"(?<!不)(闭[馆园]|关闭)(?!时间|前)|休[馆息园]|不(对外)?开放|不营业|暂停|停业|停止(开放|营业)|歇业|\b(closed|suspended)\b"
)
_WHOLE = re.compile(r"[景园馆]区|(开放|营业|运营)时间")
_MAYBE = re.compile(r"[遇如若]|可能|视情况|部分|\b(may be|if|some)\b")
# All that may stand before a rule that is about the whole attraction. Anything else names a ride, a hall or a ticket.
_PLAIN = re.compile(
    r"开放|营业|运营|参观|游览|开[园馆]|入[园馆场]|售票|门票|时间|[景园馆]区|本[馆园]|场馆|公园|博物馆|艺术区|街区|大门"
    r"|中国|国家|法定|目前|现已?|暂时|临时|永久|长期|已经?|即日起|正常|例行|全[馆园]|其[他余]|期间|[上下]午|晚上|[日夜晚早]场"
    r"|调整|延长|装修|施工|改造|维修|维护|修缮|升级|内部|[因每逢为是和及与节起的场对从于在至]"
    r"|\b(open(ing|s)?|hours?|from|on|and|in|every|public|temporarily|permanently|currently|is|now)\b|[\W\d_]"
)


@lru_cache(maxsize=4096)
def read_rules(text: str) -> tuple[Rule, ...]:
    text = _with_numbered_months("\n".join(map(fold, text.splitlines())))
    text = re.sub(
        r"(?<=[\d点半])\s*开(?:[馆园门]|放)[, ]*([^,;]{2,8}?)(?:闭[馆园]|关[门闭])", r"-\1", text
    )  # 9点开馆,17点闭馆
    rules = []
    if _EXCEPT_HOLIDAYS.search(text):
        rules.append(Rule(holidays=frozenset({ANY_HOLIDAY})))
        if re.search(r"假日(周一|星期一)", text):
            rules.append(Rule("closed", weekdays=frozenset({0})))
    is_about_a_part = False  # a ride's or a hall's times may run on for several sentences
    for sentence in re.split(r"[;。\n]|\.\s+(?=[a-z])", _EXCEPT_HOLIDAYS.sub("", text)):
        found = _sentence_rules(sentence)
        if _TIMES.search(sentence) and (found is None or _WHOLE.search(sentence)):
            is_about_a_part = found is None
        rules += [rule for rule in found or () if not (is_about_a_part and rule.openings)]
    # A lone "last entry 16:00" in a sentence of its own belongs to the only hours given.
    timed = [at for at, rule in enumerate(rules) if rule.openings]
    if len(timed) == 1 and len(entries := list(_LAST_ENTRY.finditer(text))) == 1:
        rules[timed[0]] = _with_last_entry(rules[timed[0]], entries[0])
    return tuple(rules)


def _with_numbered_months(text: str) -> str:
    for number, numeral in zip(range(12, 0, -1), _NUMERALS, strict=True):
        text = text.replace(f"{numeral}月", f"{number}月")
    endings = r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
    return re.sub(
        rf"\b(?!may be)({'|'.join(_MONTHS)}){endings}\b(?: (\d\d?)\b(?![:.]\d| ?[ap]m))?",
        lambda found: f"{_MONTHS.index(found[1]) + 1}月" + (f"{found[2]}日" if found[2] else ""),
        text,
    )


def _sentence_rules(sentence: str) -> list[Rule] | None:
    """Each range of times or word of closure is governed by the days written before it, or failing that, after it.

    None if the sentence is about something within the attraction.
    """
    sentence = re.sub(r"(?:全天|24 ?小时)(?:开放|营业)?(?![不闭关])|\b24 ?hours\b", " 每天 00:00-24:00 ", sentence)
    times = [found for found in _TIMES.finditer(sentence) if _opening(found)]
    marks = sorted([*times, *_CLOSED.finditer(sentence), *_LAST_ENTRY.finditer(sentence)], key=re.Match.start)
    rules: list[Rule] = []
    read_to = 0
    for at, mark in enumerate(marks):
        before = sentence[read_to : mark.start()]
        following = sentence[mark.end() : marks[at + 1].start() if at + 1 < len(marks) else None]
        read_to = mark.end()
        if mark.re is _LAST_ENTRY:
            rules[-1:] = [_with_last_entry(rule, mark) for rule in rules[-1:]]
            continue
        scope, subject = _scope(before)
        if subject and not rules and HAN.search(subject):
            return None
        if subject and (mark.re is _TIMES or HAN.search(subject) or _MAYBE.search(before)):
            continue
        trailing = re.match(r"\s*\([^()]*\)|[^,(]*(?=,|\(|$)", following)
        is_last_of_clause = trailing and (at + 1 == len(marks) or trailing.end() < len(following) or ")" in trailing[0])
        if trailing and is_last_of_clause and (scope.is_general or "(" in trailing[0]):
            after, remark = _scope(trailing[0])
            if not after.is_general and not (remark and mark.re is _TIMES):
                scope = replace(after, weekdays=after.weekdays or scope.weekdays, dates=after.dates or scope.dates)
                read_to += trailing.end()
        if opening := mark.re is _TIMES and _opening(mark):
            if _CLOSED.match(following.strip()) or _is_closure(marks, at):
                continue
            if scope.is_general and rules and rules[-1].openings and "其" not in before:
                rules[-1] = replace(rules[-1], openings=(*rules[-1].openings, opening))  # a second session
            else:
                rules.append(replace(scope, openings=(opening,)))
        elif not scope.is_general or _is_suspension(sentence, mark):
            rules.append(replace(scope, effect="closed"))
    return rules


def _is_closure(marks: list[re.Match[str]], at: int) -> bool:
    """As in 12:00-13:00闭馆."""
    return at + 1 < len(marks) and marks[at + 1].re is _CLOSED and marks[at + 1].start() == marks[at].end()


def _is_suspension(sentence: str, mark: re.Match[str]) -> bool:
    if re.search(r"(\d:\d\d|[点时]|其[他余](时间)?|[ap]m)\s*$", sentence[: mark.start()]) or _MAYBE.search(sentence):
        return False
    rest = sentence[mark.end() :]
    if mark[0] == "暂停":  # 暂停演出 or 暂停售票 does not shut the gates
        return not rest.strip(" )") or bool(re.match(r"[^,]{0,6}(开放|参观|营业|接待|运营|入[园馆])", rest))
    return not re.match(r"\s*(at|for lunch|from|between)?\s*:?\d|\s*for lunch", rest)


def _scope(text: str) -> tuple[Rule, str]:
    """The days that `text` names, and whatever else it says."""
    weekdays = {day for found in _DAYS.finditer(text) for day in _weekdays(found)}
    text = _DAYS.sub(" ", text)
    dated = list(_DATES.finditer(text))
    dates = [_date_range(found) for found in dated]
    year = next((int(found[1]) for found in dated if found[1]), None)
    if "起" in text and len(dates) == 1 and not dated[0][6]:
        dates, year = [], None  # from that day on, with no end
    text = _DATES.sub(" ", text)
    for pattern, days in _DAY_GROUPS.items():
        text, count = re.subn(pattern, " ", text)
        weekdays |= set(days) if count and not (len(days) == 7 and weekdays) else set()
    for pattern, season in _SEASONS.items():
        text, count = re.subn(pattern, " ", text)
        dates += [season] if count and not dated else []
    names = frozenset(_HOLIDAY_NAMES.get(name, name) for name in _HOLIDAY.findall(text))
    if names and len(weekdays) == 7:
        weekdays = set()  # 国庆节全天开放
    rest = _PLAIN.sub("", _HOLIDAY.sub(" ", text))
    return Rule(weekdays=frozenset(weekdays), dates=tuple(dates), holidays=names, year=year), rest


def _weekdays(found: re.Match[str]) -> list[int]:
    def number(name: str) -> int:
        if name.isascii():
            return int(name) - 1 if name.isdigit() else ("mo", "tu", "we", "th", "fr", "sa", "su").index(name)
        return min("一二三四五六日天".index(name), 6)

    first = number(found[1] or found[2])
    if last := found[3] or found[4] or found[5]:
        return [(first + step) % 7 for step in range((number(last) - first) % 7 + 1)]
    return [first, *map(number, re.sub("[、和及]", "", found[6] or ""))]


def _date_range(found: re.Match[str]) -> tuple[MonthDay, MonthDay]:
    month, day = int(found[2] or found[5]), found[3] or found[4]
    last = (int(found[6]), int(found[7] or found[8] or 31)) if found[6] else (month, int(day or 31))
    return (month, int(day or 1)), last


def _minutes(half: str | None, hour: str, minute: str | None, suffix: str | None) -> int:
    is_afternoon = (half or "").startswith(("下午", "晚")) or (suffix or "").startswith("p")
    hours = int(hour) % 12 + 12 * is_afternoon if is_afternoon or suffix else int(hour)
    return 60 * hours + (30 if minute == "半" else int(minute or 0))


def _opening(found: re.Match[str]) -> Opening | None:
    if not re.search(r"[:.点时]|[ap]m", found[0]):
        return None  # two bare numbers
    opens, closes = _minutes(*found.groups()[:4]), _minutes(*found.groups()[4:])
    if opens >= MIDNIGHT or closes > MIDNIGHT + 6 * 60:
        return None
    if closes <= opens:  # 9:00-5:00 ends in the afternoon, and 18:00-02:00 after midnight
        is_afternoon = opens < closes + 12 * 60 < MIDNIGHT and opens < 12 * 60 and not re.search("次日|凌晨", found[0])
        closes = closes + 12 * 60 if is_afternoon and closes else MIDNIGHT
    return Opening(opens, min(closes, MIDNIGHT), min(closes, MIDNIGHT))


def _with_last_entry(rule: Rule, found: re.Match[str]) -> Rule:
    last = _minutes(*(found.groups()[:4] if found[2] else found.groups()[4:]))
    return replace(
        rule,
        openings=tuple(
            one._replace(last_entry=last) if one.opens < last < one.closes else one for one in rule.openings
        ),
    )
