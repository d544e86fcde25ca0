"""The default model: n-gram vectors under dilated convolutions, with a label for each token and each text.

`forward` uses only what numpy and torch share, so the code that is trained is the code that runs, and
running needs no torch.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourkg.extractors.viewpoints.analysis import EMOTION_CLASSES, POLARITIES, THEME_CLASSES, WORD_TYPES
from tourkg.extractors.viewpoints.tokens import feature_keys

FORMAT = 1
DILATIONS = (1, 2, 4, 1, 2, 4, 1)
GAP = max(DILATIONS)  # empty tokens between texts, so that no convolution reaches from one to the next
MARGIN = sum(DILATIONS)  # each convolution shortens the sequence at both ends
CONTEXT_AFTER = 3  # layers; then each token is told what its whole text is about

OUTSIDE, BEGIN, INSIDE = range(3)


def _slices(*sizes: int) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]


# A word's tag is 0 for none, then begin and inside for each type.
TOKEN_HEADS = BOUNDARY, THEME, POLARITY, WORD = _slices(3, len(THEME_CLASSES), len(POLARITIES), 1 + 2 * len(WORD_TYPES))
TEXT_HEADS = SENTIMENT, EMOTION = _slices(len(POLARITIES), len(EMOTION_CLASSES))


def forward(
    weights: Mapping[str, Any], features: Any, members: Any, noise: Callable[[Any], Any] = lambda x: x
) -> tuple[Any, Any]:
    """Logits for the tokens within the margins, and for the texts.

    `features`: tokens x rows of the table. `members`: texts x tokens, 1 where the token is the text's.
    """
    mask = members.sum(0)[:, None]
    vectors = sum(weights["table"][features[:, column]] for column in range(features.shape[1]))
    x = (noise(vectors) @ weights["project"]) * mask
    for layer, step in enumerate(DILATIONS):
        if layer == CONTEXT_AFTER:
            x = x + members.T @ ((members @ x / members.sum(1)[:, None]) @ weights["context"])
        kernel = weights["kernels"][layer]
        mask, members = mask[step:-step], members[:, step:-step]
        change = x[step:-step] @ kernel[1]
        change += x[: -2 * step] @ kernel[0]
        change += x[2 * step :] @ kernel[2]
        change += weights["biases"][layer]
        x = x[step:-step] + noise(change.clip(min=0)) * mask
    attention = members * math.e ** (x @ weights["attention"]).clip(-15, 15)
    summary = (attention @ x / attention.sum(1)[:, None]) @ weights["summary"] + weights["summary_bias"]
    return (
        x @ weights["token_head"] + weights["token_bias"],
        noise(summary.clip(min=0)) @ weights["text_head"] + weights["text_bias"],
    )


def table_rows(vocabulary: NDArray[np.uint32], keys: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Row 0 stands for every n-gram that the sorted `vocabulary` lacks."""
    at = np.searchsorted(vocabulary, keys).clip(max=len(vocabulary) - 1)
    return np.where(vocabulary[at] == keys, at + 1, 0)


@dataclass(frozen=True)
class Network:
    language: str
    vocabulary: NDArray[np.uint32]
    weights: Mapping[str, NDArray[np.float32]]

    def logits(self, texts: Sequence[Sequence[str]]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Token rows are those of the texts laid end to end, with `GAP` rows after each."""
        rows = table_rows(self.vocabulary, feature_keys(texts, self.language, GAP))
        members = np.zeros((len(texts), len(rows) + 2 * MARGIN), np.float32)
        start = MARGIN
        for at, tokens in enumerate(texts):
            members[at, start : start + len(tokens)] = 1
            start += len(tokens) + GAP
        return forward(self.weights, np.pad(rows, ((MARGIN, MARGIN), (0, 0))), members)

    def save(self, folder: Path) -> Path:
        """The table, which is nearly all of it, in one byte a number."""
        table = self.weights["table"]
        scale = np.abs(table).max(axis=1, keepdims=True).clip(min=1e-4) / 63
        arrays: dict[str, Any] = {name: array.astype(np.float16) for name, array in self.weights.items()}
        arrays |= {"table": np.rint(table / scale).astype(np.int8), "scale": scale}
        path = folder / f"{self.language}.npz"
        np.savez_compressed(path, format=FORMAT, vocabulary=self.vocabulary, **arrays)
        return path

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as stored:
            if stored["format"] > FORMAT:
                raise ValueError("it was made by a newer tourkg")
            weights = {name: stored[name].astype(np.float32) for name in stored if name not in ("format", "vocabulary")}
            weights["table"] *= weights.pop("scale")
            return cls(path.stem, stored["vocabulary"], weights)
