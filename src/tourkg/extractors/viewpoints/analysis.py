"""What an extractor finds in a text. Offsets count code points in the text as given, end exclusive."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from tourkg.schema.vocabulary import THEMES

POLARITIES = ("negative", "neutral", "positive")
THEME_CLASSES = (*THEMES, None)  # None: an overall verdict
WORD_TYPES = ("object", "property", "degree", "action", "other")
EMOTIONS = {
    "positive": ("love", "excited", "surprised", "happy"),
    "neutral": ("neutral",),
    "negative": ("sad", "boring", "angry", "disappointed"),
}
EMOTION_CLASSES = tuple(emotion for group in EMOTIONS.values() for emotion in group)


@dataclass(slots=True)
class Span:
    start: int
    end: int
    label: str


@dataclass(slots=True)
class Viewpoint:
    start: int
    end: int
    theme: str | None
    polarity: str
    words: list[Span] = field(default_factory=list)  # its characteristic words, labelled with WORD_TYPES


@dataclass(slots=True)
class Analysis:
    language: str  # zh, en, or other: those are left unanalysed
    sentiment: float = 0.0  # from -1 to 1
    emotion: str | None = None
    viewpoints: list[Viewpoint] = field(default_factory=list)  # in order, without overlaps


class Extractor(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever its results could."""

    def analyze(self, texts: Sequence[str]) -> list[Analysis]:
        """One analysis for each text, whatever the other texts are."""
