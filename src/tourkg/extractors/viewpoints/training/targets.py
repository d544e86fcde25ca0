"""Labelled examples as a class for each token and each text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tourkg.extractors.viewpoints.analysis import EMOTION_CLASSES, POLARITIES, THEME_CLASSES, WORD_TYPES
from tourkg.extractors.viewpoints.examples import Example
from tourkg.extractors.viewpoints.network import BEGIN, INSIDE, OUTSIDE
from tourkg.extractors.viewpoints.tokens import Piece, pieces

UNKNOWN = -100  # torch's mark for a label that takes no part in the loss


@dataclass
class Target:
    tokens: Sequence[str]
    of_tokens: NDArray[np.int64]  # a column for each of TOKEN_HEADS
    of_text: tuple[int, int]


def targets(examples: Iterable[Example], language: str) -> Iterator[Target]:
    for example in examples:
        parts = list(pieces(example.text, language))
        of_text = (
            POLARITIES.index(example.polarity) if example.polarity else UNKNOWN,
            EMOTION_CLASSES.index(example.emotion) if example.emotion else UNKNOWN,
        )
        for number, piece in enumerate(parts):
            # A long text's rating is laid on its opening, which mostly gives the verdict.
            if number == 0 or example.viewpoints is not None:
                yield Target(
                    piece.tokens, _token_classes(example, piece), of_text if number == 0 else (UNKNOWN, UNKNOWN)
                )


def _token_classes(example: Example, piece: Piece) -> NDArray[np.int64]:
    classes = np.full((len(piece.tokens), 4), UNKNOWN)

    def covered(start: int, end: int) -> NDArray[np.int64]:
        return classes[bisect_right(piece.ends, start) : bisect_left(piece.starts, end)]

    if example.viewpoints is not None:
        classes[:, 0] = OUTSIDE
        for viewpoint in example.viewpoints:
            rows = covered(viewpoint.start, viewpoint.end)
            rows[:, :3] = INSIDE, THEME_CLASSES.index(viewpoint.theme), POLARITIES.index(viewpoint.polarity)
            rows[:1, 0] = BEGIN
            if example.spans is not None:  # words are labelled only within phrases
                rows[:, 3] = 0
    for word in example.spans or ():
        if word.label in WORD_TYPES:
            rows = covered(word.start, word.end)
            rows[:, 3] = 2 + 2 * WORD_TYPES.index(word.label)
            rows[:1, 3] -= 1
    return classes
