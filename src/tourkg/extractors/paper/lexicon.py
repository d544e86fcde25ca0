"""The SVM's opinion lexicon: words with their part of speech, scored on the training texts alone."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rjieba import tag
from scipy import sparse

from tourkg.core.text import fold
from tourkg.extractors.paper.vectors import RUN

Matrix = NDArray[Any]
SIMILAR_WORDS = 5
BORROWED = 2.0  # a word's similar words together count as this many of its own texts
NEGATED_WORDS = 3
_CLAUSE = re.compile(r"[^,.;!?。\n]+")
_NEGATOR = re.compile(r"不|没|没有|不是|不太|不会|不用|不够|别|无|未|not|no|never|hardly|without|cannot|.+n't")


def entries(text: str) -> list[str]:
    """Each as word/tag, marked with ¬ shortly after a negator. English words have no tag."""
    found = []
    for clause in _CLAUSE.findall(fold(text)):
        negated = 0
        for chinese, other in RUN.findall(clause):
            for word, part in tag(chinese) if chinese else ((other, ""),):
                found.append(f"{'¬' * (negated > 0)}{word}/{part[:1]}")
                negated = NEGATED_WORDS if _NEGATOR.fullmatch(word) else negated - 1
    return found


def presence(documents: Sequence[Sequence[str]], index: dict[str, int]) -> Any:
    """Documents x entries, 1 where the entry occurs."""
    rows = [sorted({index[entry] for entry in document if entry in index}) for document in documents]
    columns = np.array([column for row in rows for column in row], dtype=np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_matrix((np.ones(len(columns)), columns, starts), shape=(len(rows), len(index)))


def similar_entries(vectors: Matrix) -> Any:
    """Entries x entries: each one's nearest others, weighted by cosine. Rows add up to 1, or 0 if none is near."""
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    count = min(SIMILAR_WORDS, len(unit))
    blocks = []
    for start in range(0, len(unit), 1024):
        cosines = unit[start : start + 1024] @ unit.T
        np.fill_diagonal(cosines[:, start:], 0)
        nearest = np.argpartition(cosines, -count, axis=1)[:, -count:]
        weights = np.take_along_axis(cosines, nearest, axis=1).clip(min=0)
        weights /= weights.sum(axis=1, keepdims=True).clip(min=1e-9)
        starts = np.arange(0, weights.size + 1, count)
        blocks.append(sparse.csr_matrix((weights.ravel(), nearest.ravel(), starts), shape=cosines.shape))
    return sparse.vstack(blocks).tocsr()


def entry_scores(present: Any, answers: Matrix, classes: int, similar: Any) -> Matrix:
    """Entries x classes: how far an entry's share of texts in the class is above an even share.

    Classes are weighted as if equally common. A rare entry leans on the weighted average of its similar words.
    """
    members = np.eye(classes)[answers]
    counts = present.T @ (members * len(answers) / classes / members.sum(axis=0).clip(min=1))
    totals = counts.sum(axis=1, keepdims=True)
    excess = counts - totals / classes
    scores: Matrix = (excess + BORROWED * (similar @ (excess / (totals + BORROWED)))) / (totals + BORROWED)
    return scores


def text_scores(present: Any, scores: Matrix) -> Matrix:
    """Documents x (2 x classes): the evidence for each class and against it, damped by the document's length."""
    lengths = np.sqrt(np.diff(present.indptr).clip(min=1))[:, None]
    evidence: Matrix = present @ np.hstack([scores.clip(min=0), scores.clip(max=0)]) / lengths
    return evidence
