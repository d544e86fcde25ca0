"""TextRank keywords."""

import numpy as np
from scipy import sparse

WINDOW = 5
DAMPING = 0.85
ITERATIONS = 30


def textrank(words: list[str]) -> dict[str, float]:
    """PageRank over the words that occur within a window of each other."""
    index = {word: at for at, word in enumerate(dict.fromkeys(words))}
    ids = np.array([index[word] for word in words])
    left = np.concatenate([ids[:-gap] for gap in range(1, WINDOW)])
    right = np.concatenate([ids[gap:] for gap in range(1, WINDOW)])
    links = sparse.csr_array((left != right, (left, right)), shape=(len(index),) * 2)
    links = (links + links.T).astype(float)
    degree = np.maximum(links.sum(axis=0), 1)
    score = np.ones(len(index))
    for _ in range(ITERATIONS):
        score = 1 - DAMPING + DAMPING * (links @ (score / degree))
    return dict(zip(index, score.tolist(), strict=True))


def keywords(words: list[str], most: int) -> list[str]:
    """The best distinct words, in the order of the text. Most reviews have too few to need ranking."""
    distinct = list(dict.fromkeys(words))
    if len(distinct) <= most:
        return distinct
    score = textrank(words)
    best = set(sorted(distinct, key=lambda word: -score[word])[:most])
    return [word for word in distinct if word in best]
