"""Texts as the default model sees them: Chinese by character, English by word, and their n-grams."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourkg.core.text import fold

LONGEST_PIECE = 200  # tokens; the model has seen no longer text
_ENGLISH_TOKEN = re.compile(r"[a-z]+(?=n't)|n't|'[a-z]{1,2}\b|[^\W_]+|\n|\S")
_BREAKS = (frozenset("。!?.\n"), frozenset(",;、 "))
_SHORT_TEXT = 40  # tokens
_MIX = np.uint32(0x9E3779B1)


@dataclass(slots=True)
class Piece:
    """A text, or a part of a long one."""

    tokens: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]


def pieces(text: str, language: str) -> Iterator[Piece]:
    folded = fold(text)
    if language == "zh":
        whole = Piece(folded, range(len(text)), range(1, len(text) + 1))
    else:
        found = list(_ENGLISH_TOKEN.finditer(folded))
        whole = Piece([one[0] for one in found], [one.start() for one in found], [one.end() for one in found])
    start = 0
    while start < len(whole.tokens):
        end = start + LONGEST_PIECE
        if end < len(whole.tokens):
            cuts = (at + 1 for marks in _BREAKS for at in range(end - 1, start + 20, -1) if whole.tokens[at] in marks)
            end = next(cuts, end)
        end = _before_repetition(whole.tokens, start, end)
        yield Piece(whole.tokens[start:end], whole.starts[start:end], whole.ends[start:end])
        start = end


def _before_repetition(tokens: Sequence[str], start: int, end: int) -> int:
    """Where a sentence comes for the third time. The model takes a piece full of repeats for filler."""
    seen: Counter[tuple[str, ...]] = Counter()
    opening = start
    for at in range(start, min(end, len(tokens)) if len(tokens) - start > _SHORT_TEXT else start):
        if tokens[at] in _BREAKS[0]:
            sentence = tuple(tokens[opening:at])
            seen[sentence] += 1
            if seen[sentence] == 3 and len(sentence) > 3:
                return opening
            opening = at + 1
    return end


@lru_cache(maxsize=100_000)
def _word_codes(word: str) -> tuple[int, ...]:
    """The word, and its two ends, which say something of a word that was never seen."""
    return tuple(zlib.crc32(part.encode(errors="replace")) for part in (word, f"<{word[:5]}", f"{word[-3:]}>"))


def feature_keys(texts: Sequence[Sequence[str]], language: str, gap: int) -> NDArray[np.uint32]:
    """A row of hashes for each token of the texts laid end to end, with `gap` empty tokens after each."""
    columns: Any
    if language == "zh":
        joined = "".join("".join(tokens) + "\0" * gap for tokens in texts)
        columns = np.frombuffer(joined.encode("utf-32-le", errors="replace"), np.uint32)[:, None]
    else:
        rows = [row for tokens in texts for row in (*map(_word_codes, tokens), *[(0, 0, 0)] * gap)]
        columns = np.array(rows, np.uint32)
    codes = columns[:, 0]
    pairs = (codes + np.uint32(1)) * _MIX + np.roll(codes, -1)
    grams = [pairs, (pairs ^ (pairs >> 15)) * _MIX + np.roll(codes, 1)] if language == "zh" else [pairs]
    return np.column_stack([columns, *grams])
