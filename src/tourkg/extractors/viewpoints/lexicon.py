"""Terms whose theme or polarity is settled, whatever the model thinks: slang, local words, users' own."""

import hashlib
import re
from bisect import bisect_right
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind

from tourkg.core.errors import TourKGError
from tourkg.core.text import encoding_of, fold
from tourkg.extractors.viewpoints.analysis import POLARITIES, THEME_CLASSES, Analysis, Span, Viewpoint
from tourkg.extractors.words import inside_word

SHIPPED = Path(__file__).with_name("lexicon.csv")
_NEGATED = re.compile(
    r"([不没未无别难]|避免|以免)[^,.。!?;、\s]{0,4}$|(\bnot|n't|\bno|\bnever|\bwithout|\bavoid\w*) (\w+ ){0,3}$"
)
_DEGREE_IDIOM = re.compile("特别|分别|不错|不过|不少|不愧|不得不|无比|无敌|难得|难怪")  # these negate nothing
_CLAUSE_OPENING = re.compile(r"[^,.。!?;:、\n]*$")
_REACH = 24  # characters before a term that can belong to its phrase


class _Entry(NamedTuple):
    theme: str | None
    polarity: str | None


class Lexicon:
    def __init__(self, users: Path | None = None) -> None:
        self._entries = _read(SHIPPED) | (_read(users) if users else {})
        self.fingerprint = hashlib.sha256(repr(self._entries).encode()).hexdigest()

    def __getstate__(self) -> dict[str, object]:
        return {"_entries": self._entries, "fingerprint": self.fingerprint}  # the automaton cannot be sent

    @cached_property
    def _terms(self) -> AhoCorasick:
        return AhoCorasick(list(self._entries), matchkind=MatchKind.LeftmostLongest)

    def apply(self, text: str, analysis: Analysis) -> None:
        """A term corrects the phrase that holds it. One with a polarity is a viewpoint even outside any."""
        folded = fold(text).encode(errors="replace").decode()
        for _, start, end in self._terms.find_matches_as_indexes(folded):
            theme, polarity = self._entries[folded[start:end]]
            if inside_word(folded, start, end):
                continue
            opening = _CLAUSE_OPENING.search(folded[max(0, start - _REACH) : start])[0]  # type: ignore[index]
            negation = _NEGATED.search(_DEGREE_IDIOM.sub(lambda idiom: "·" * len(idiom[0]), opening))
            if polarity and negation:
                polarity = POLARITIES[2 - POLARITIES.index(polarity)]
            viewpoints = analysis.viewpoints
            at = bisect_right(viewpoints, start, key=lambda one: one.end)
            if at < len(viewpoints) and viewpoints[at].start < end:
                viewpoints[at].theme = theme or viewpoints[at].theme
                viewpoints[at].polarity = polarity or viewpoints[at].polarity
            elif polarity:
                first = max(start - len(negation[0]) if negation else start, viewpoints[at - 1].end if at else 0)
                viewpoints.insert(at, Viewpoint(first, end, theme, polarity, [Span(start, end, "property")]))


def _read(path: Path) -> dict[str, _Entry]:
    entries = {}
    raw = path.read_bytes()
    text = raw.decode("utf-8" if path == SHIPPED else encoding_of(raw), errors="replace")
    for number, line in enumerate(text.splitlines(), 1):
        term, theme, polarity = [*(fold(cell).strip(' "') for cell in re.split("[,;\t，]", line)), "", ""][:3]
        if not term or term == "term" or term.startswith("#"):
            continue
        if (theme or None) not in THEME_CLASSES or polarity not in ("", *POLARITIES):
            raise TourKGError(
                f"{path.name}, line {number}: write term,theme,polarity. The theme is empty or one of "
                f"{', '.join(filter(None, THEME_CLASSES))}; the polarity is empty or one of {', '.join(POLARITIES)}."
            )
        entries[term] = _Entry(theme or None, polarity or None)
    return entries
