"""Praise that is not the site's own: a platform's ready-made tags, and thanks to a hired guide."""

import re

from tourkg.core.text import fold
from tourkg.extractors.viewpoints.analysis import Viewpoint

# Ctrip offers these at a tap, and puts each in as a clause.
STOCK_TAGS = frozenset(("景色不错", "有趣好玩", "总体超赞", "性价比高", "值得推荐", "体验很好", "体验很棒"))

_HIRED_GUIDE = re.compile(
    r"(?<!免费)(?<!免费的)(?<!电子)(?<!语音)(?<!景区)(?<!景区的)导游(?![图词机器])"
    r"|(?<![指引向主领教辅疏报误倡传先半开督编制劝诱])导"
    r"(?=讲|很|非常|服务|人|的|带|特别|真|太|超|好|不错|热情|专业|[,.。!、 ]|$)"
    r"|领队|地陪|旅行社|[跟报]的?团|[一半]日游|直通车|集散中心|团队.{0,6}讲|秀才|老师.{0,8}讲|讲解?老师|[小阿].{1,2}的?讲[解得的]"
    r"|\b(our|my|the|private|tour) (tour )?(guide|driver)\b(?! ?(book|map))|\btour (company|operator)\b"
)
_ABOUT_GUIDE = re.compile(r"导|领队|老师|秀才|司机|师傅|讲解|讲[得的]|团|行程|\b(guide|driver)\b")
_ABOUT_SITE = re.compile(
    r"工作人员|设施|厕所|卫生间|洗手间|管理|安检|标[识志]|指示|取票|验票|入园|刷.{0,3}证|预约|语音|电子|讲解器"
    r"|\b(staff|toilets?|restrooms?|signs?|signage|audio|facilities|booking|entry)\b"
)


def set_aside(text: str, viewpoints: list[Viewpoint]) -> list[str | None]:
    """For each viewpoint: `stock_tag`, `guide`, or None where it speaks of the site."""
    folded = fold(text)
    is_guided = _HIRED_GUIDE.search(folded) is not None
    reasons: list[str | None] = []
    for one in viewpoints:
        phrase = folded[one.start : one.end]
        around = folded[max(0, one.start - 1) : one.start] + folded[one.end : one.end + 1]
        if phrase in STOCK_TAGS and not any(map(str.isalnum, around)):
            reasons.append("stock_tag")
        elif is_guided and one.polarity == "positive" and not _ABOUT_SITE.search(phrase):
            # In such a review, 很耐心 with no subject is the guide too.
            reasons.append("guide" if one.theme == "service" or _ABOUT_GUIDE.search(phrase) else None)
        else:
            reasons.append(None)
    return reasons
