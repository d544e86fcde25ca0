"""Tokens and their Word2Vec vectors."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rjieba import cut

from tourkg.core.errors import TourKGError
from tourkg.core.text import fold

DIMENSIONS = 100
TOKENS_TO_READ = 2_000_000  # with far fewer, every vector points the same way
# Chinese, or else a word or a number.
RUN = re.compile(r"([\u3400-\u9fff]+)|([a-z]+(?:'[a-z]+)?|\d+)")


def tokens(text: str) -> list[str]:
    """With no stop list: in a phrase, 人, 多 and "no" carry the meaning."""
    return [token for chinese, other in RUN.findall(fold(text)) for token in (cut(chinese) if chinese else (other,))]


def word_vectors(documents: Sequence[Sequence[str]], seed: int) -> tuple[list[str], NDArray[np.float32]]:
    """The tokens that occur twice or more, and their skip-gram vectors."""
    from gensim.models import Word2Vec

    model = Word2Vec(vector_size=DIMENSIONS, sg=1, min_count=2, seed=seed, workers=1)  # threads would defeat the seed
    model.build_vocab(documents)
    if not len(model.wv):
        raise TourKGError("No Chinese or English word occurs twice in the training texts. Give more of them.")
    epochs = min(max(TOKENS_TO_READ // model.corpus_total_words, 5), 40)
    model.train(documents, total_examples=len(documents), epochs=epochs)
    return list(model.wv.index_to_key), model.wv.vectors
