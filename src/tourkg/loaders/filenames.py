"""What a file's name says: its attraction and its platform."""

import re
from collections.abc import Callable

from tourkg.core.names import looks_like_place
from tourkg.core.text import HAN, squeeze

_PLATFORMS = {
    "ctrip": "ctrip|xiecheng|携程",
    "mafengwo": "mafengwo|[马蚂]蜂窝",
    "qunar": "qunar|去哪儿?",
    "tripadvisor": "tripadvisor|猫途鹰",
    "dianping": "dianping|大众点评",
}
_REVIEW_WORDS = "(用户|游客|全部)?(好评|中评|差评|评论|点评|评价)(数据|信息|列表)?"
_NOISE = re.compile(
    r"(?<![a-z])(results?|reviews?|comments?|users?|data(set)?|exports?|output|input|query|sample|final|clean(ed)?"
    rf"|raw|all|copy|sheet\d*|page\d*|part\d*|v\d+)(?![a-z])|({'|'.join(_PLATFORMS.values())})网?|{_REVIEW_WORDS}"
    r"|数据|副本|结果|导出|\d{4}-\d\d-\d\d|[(（]\d+[)）]",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?=.{7}).*(..(省|市|县|自治区)..|[路街道]\d|\d[号米]|[镇乡]..+村).*")
# Cities whose names end as sights' names do.
_CITY = "[上青珠威北]海|[桂吉玉榆]林|[佛中唐鞍舟乐眉保]山|[丽镇九湛内阳]江|青岛|秦皇岛|厦门|澳门|江门|太原|芜湖|台湾"
_COLLECTION = re.compile(rf"({_CITY}|.[^山湖岛峡谷河江]|.*[省市各有部门])?(旅游)?(景区|公园|博物馆)|.*地区|{_CITY}")


def platform_in(text: str) -> str | None:
    return next((name for name, words in _PLATFORMS.items() if re.search(words, text, re.IGNORECASE)), None)


def without_review_words(name: str) -> str:
    """蜈支洲岛差评, from a scraper's job name, is 蜈支洲岛."""
    return re.sub(f"(?<=..)[-_ ]?{_REVIEW_WORDS}$", "", name)


def _is_sight(name: str) -> bool:
    return looks_like_place(name) and not _COLLECTION.fullmatch(name)


def attraction_in(stem: str, texts: list[str], is_known: Callable[[str], bool]) -> tuple[str | None, str | None]:
    """The id and name that a file's name gives. Anything can name a file, so a name needs proof."""
    if is_known(stem):
        return None, stem
    words = _NOISE.sub(" ", stem).replace("_", " ").strip(" -").split()
    # A name with its address after it needs no other proof.
    addressed = len(words) > 1 and _ADDRESS.fullmatch(words[-1]) and not _ADDRESS.fullmatch(words[-2])
    words = words[:-1] if addressed else words
    numbers = [word for word in words if word.isdecimal()]
    ids = [number for number in numbers if len(number) >= 3 and not re.fullmatch(r"(19|20)\d\d(\d\d){0,2}", number)]
    name = " ".join(word for word in words if word not in numbers).strip(" -")
    if not name:
        return (ids[0] if len(ids) == len(numbers) == 1 else None), None
    written = squeeze(name)
    mentioned = len(written) >= 3 and sum(written in squeeze(text) for text in texts[:200]) > 0.2 * len(texts[:200])
    # 桂林_象鼻山 is a city and its sight, but 朗梓村_高田镇 is no name at all.
    runs_on = len(words) - len(numbers) > 1 and HAN.search(name) and _is_sight(name.split()[0])
    if is_known(name) or mentioned or (addressed and len(name) > 2) or (_is_sight(name) and not runs_on):
        return (ids[0] if ids and words[0] == ids[0] else None), name
    return None, None
