"""From the model's scores for tokens to viewpoints, words, sentiment and emotion."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tourkg.core.text import HAN
from tourkg.extractors.viewpoints import network
from tourkg.extractors.viewpoints.analysis import (
    EMOTION_CLASSES,
    EMOTIONS,
    POLARITIES,
    THEME_CLASSES,
    WORD_TYPES,
    Span,
    Viewpoint,
)
from tourkg.extractors.viewpoints.tokens import Piece

IN_PHRASE = 0.35  # a token is in a phrase from this probability on
SURE_PHRASE = 0.55  # and a phrase is kept if its tokens average this
NEUTRAL_BAND = 0.25
_DANGLING = frozenset(("the", "a", "an", "of", "and", "very", "most", "your", "its", "their"))  # these end no phrase


def probabilities(logits: Any) -> Any:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def _runs(inside: Any, begins: Any) -> tuple[Any, Any]:
    """Starts and ends of the runs of `inside`, cut wherever one `begins`."""
    first = inside & (begins | ~np.roll(inside, 1))
    first &= ~np.roll(first, 1)  # "the" and "staff were rude" are one phrase
    last = inside & ~np.roll(inside & ~first, -1)
    return np.flatnonzero(first), np.flatnonzero(last) + 1


def _totals(values: Any, starts: Any, ends: Any) -> Any:
    return np.add.reduceat(values, np.column_stack([starts, ends]).ravel())[::2]


def decode_viewpoints(texts: Sequence[Piece], logits: Any) -> list[list[Viewpoint]]:
    """`logits` are laid out as `Network.logits` returns them."""
    lengths = np.array([len(piece.tokens) for piece in texts])
    owner = np.repeat(np.arange(len(texts)), lengths + network.GAP)
    position = np.arange(len(owner)) - (np.cumsum(lengths + network.GAP) - lengths - network.GAP)[owner]
    boundary = probabilities(logits[:, network.BOUNDARY])
    belief = (1 - boundary[:, network.OUTSIDE]) * (position < lengths[owner])
    begins = boundary[:, network.BEGIN] > boundary[:, network.INSIDE]
    if not isinstance(texts[0].tokens, str):  # English words
        begins[1:] &= [token not in _DANGLING for piece in texts for token in (*piece.tokens, *[""] * network.GAP)][:-1]
    starts, ends = _runs(belief > IN_PHRASE, begins)
    found: list[list[Viewpoint]] = [[] for _ in texts]
    if not len(starts):
        return found
    totals = _totals(np.column_stack([logits * belief[:, None], belief]), starts, ends)
    sure = totals[:, -1] > SURE_PHRASE * (ends - starts)
    tags = logits[:, network.WORD].argmax(axis=1).tolist()
    for start, end, text, first, theme, polarity in zip(
        *(one[sure].tolist() for one in (starts, ends, owner[starts], position[starts])),
        totals[sure, network.THEME].argmax(axis=1).tolist(),
        totals[sure, network.POLARITY].argmax(axis=1).tolist(),
        strict=True,
    ):
        piece, last = texts[text], first + end - start - 1
        while first <= last and (not piece.tokens[last][-1].isalnum() or piece.tokens[last] in _DANGLING):
            last -= 1
        while first <= last and not piece.tokens[first][0].isalnum():
            first, start = first + 1, start + 1
        tokens = piece.tokens[first : last + 1]
        if not isinstance(tokens, str) and all(HAN.match(token) or not token.isalnum() for token in tokens):
            continue  # Chinese in an English text, whose labels would be guesses
        if first < last or (first == last and _stands_alone(piece, first)):
            words = _words(piece, first, tags[start : start + last - first + 1])
            if first and piece.tokens[first - 1] == "【" and "】" in tokens:  # a template's heading stays whole
                first -= 1
            found[text].append(
                Viewpoint(piece.starts[first], piece.ends[last], THEME_CLASSES[theme], POLARITIES[polarity], words)
            )
    return found


def _stands_alone(piece: Piece, at: int) -> bool:
    """美 or 贵 can be a whole clause; one character from within a clause is a fragment."""
    around = (*piece.tokens[max(0, at - 1) : at], *piece.tokens[at + 1 : at + 2])
    return len(piece.tokens[at]) > 1 or not any(token.isalnum() for token in around)


def _words(piece: Piece, first: int, tags: list[int]) -> list[Span]:
    words: list[Span] = []
    before = 0
    for at, tag in enumerate(tags, first):
        if tag and not tag % 2 and before in (tag, tag - 1):
            words[-1].end = piece.ends[at]
        elif tag and piece.tokens[at][-1].isalnum():
            words.append(Span(piece.starts[at], piece.ends[at], WORD_TYPES[(tag - 1) // 2]))
        else:
            tag = 0
        before = tag
    return words


def text_probabilities(logits: Any) -> Any:
    return np.hstack([probabilities(logits[:, head]) for head in network.TEXT_HEADS])


def decode_feeling(chances: list[float]) -> tuple[float, str]:
    """Sentiment, and the likeliest emotion that does not contradict it."""
    negative, _, positive = chances[network.SENTIMENT]
    sentiment = round(positive - negative, 3)
    opposite = EMOTIONS["negative" if sentiment > 0 else "positive"]
    allowed = [
        (chance, emotion)
        for chance, emotion in zip(chances[network.EMOTION], EMOTION_CLASSES, strict=True)
        if emotion not in opposite and (emotion != "neutral" or abs(sentiment) < 1 - NEUTRAL_BAND)
    ]
    return sentiment, max(allowed)[1]
