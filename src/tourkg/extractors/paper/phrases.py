"""Phrases from groups of characteristic words, and grouping them by clause when there is no parser."""

import re
from collections.abc import Iterable, Sequence

from tourkg.extractors.viewpoints.analysis import Span

Phrase = list[Span]  # its words in order; it runs from the first to the last
# Chinese reviews often have a space for a comma. A point or comma between digits is part of a number.
_CLAUSE_END = re.compile(
    r"[，。！？；!?;\n\r…~～【|]|(?<!\d)[.,]|[.,](?!\d)|(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])"
)


def clause_ends(text: str, one: Span, other: Span) -> int:
    """How many lie between two words."""
    start, end = min(one.end, other.end), max(one.start, other.start)
    return sum(start <= match.start() < end for match in _CLAUSE_END.finditer(text, max(start - 1, 0), end + 1))


def phrases_of(groups: Iterable[Sequence[Span]]) -> list[Phrase]:
    """The groups that evaluate something, in order. Those that interleave become one, since phrases cannot overlap."""
    ordered = [sorted(group, key=lambda word: word.start) for group in groups if _evaluates(group)]
    phrases: list[Phrase] = []
    for group in sorted(ordered, key=lambda group: group[0].start):
        if phrases and group[0].start < phrases[-1][-1].end:
            phrases[-1] = sorted(phrases[-1] + group, key=lambda word: word.start)
        else:
            phrases.append(group)
    return phrases


def compose_by_clause(text: str, words: Sequence[Span]) -> list[Phrase]:
    """A clause's words make one phrase, until a new object follows a whole evaluation: 人少|景美."""
    groups: list[list[Span]] = []
    for word in words:
        if not groups or clause_ends(text, groups[-1][-1], word):
            groups.append([word])
        elif word.label == "object" and {"object", "property"} <= {one.label for one in groups[-1]}:
            # In "great views and very friendly staff", the words after the first object belong to the second.
            group = groups[-1]
            cut = 1 + max(at for at, one in enumerate(group) if one.label == "object")
            cut = cut if any(one.label == "property" for one in group[:cut]) else len(group)
            groups[-1:] = [group[:cut], [*group[cut:], word]]
        else:
            groups[-1].append(word)
    return phrases_of(groups)


def _evaluates(group: Sequence[Span]) -> bool:
    """A property does alone (好玩); other words only with one of another type (不用 排队, 没有 厕所)."""
    types = {word.label for word in group}
    return "property" in types or len(types) > 1
