"""Keywords (C2), their Word2Vec expansion (C3), and LDA on that."""

import logging
import math
import sys
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray
from scipy import sparse

from tourkg.core.progress import progress
from tourkg.core.text import HAN
from tourkg.extractors.topics.lda import BatchedLda
from tourkg.extractors.topics.textrank import keywords
from tourkg.extractors.words import Segmenter

# The paper's parameters.
MOST_KEYWORDS = 50
WORD_DIMENSIONS = 250
WORD_WINDOW = 5
LEAST_WORD_COUNT = 5
SIMILAR_WORDS = 25
REPEATS = 12
PAPER_TOPICS, PAPER_REVIEWS = 200, 1_087_438

# Past these, more text hardly changes the models. Every review is still assigned.
MOST_WORDS = 30_000
WORD2VEC_REVIEWS = 150_000
LDA_REVIEWS_PER_TOPIC = 400
LEAST_TEXTS_OF_A_LANGUAGE = 100
_CHUNK = 2_000

logging.getLogger("gensim").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Topics:
    keywords: list[list[str]]
    of_text: NDArray[np.int64]  # -1: the text has no known word


def fitting_topic_count(texts: int) -> int:
    """The paper's 200 for its million reviews, scaled by the square root of the corpus's size."""
    return max(min(8, texts // 20), 2, round(PAPER_TOPICS * math.sqrt(texts / PAPER_REVIEWS)))


def find_topics(
    texts: Sequence[str],
    names: Iterable[str],
    count: int | None = None,
    similar_words: int = SIMILAR_WORDS,
    seed: int = 0,
) -> Topics:
    """Chinese and other texts share no words, so each get their own topics, unless they are very few."""
    segment = Segmenter(names)
    documents = []
    with progress("Finding keywords", len(texts)) as advance:
        for text in texts:
            documents.append([sys.intern(word) for word in keywords(segment(text), MOST_KEYWORDS)])
            advance(1)
    is_chinese = np.array([HAN.search(text) is not None for text in texts])
    languages = [np.flatnonzero(is_chinese), np.flatnonzero(~is_chinese)]
    if min(map(len, languages)) < LEAST_TEXTS_OF_A_LANGUAGE or count == 1:
        languages = [np.arange(len(texts))]
    counts = [fitting_topic_count(len(rows)) for rows in languages]
    if count:
        first = min(max(1, round(count * counts[0] / sum(counts))), count - len(languages) + 1)
        counts = [first, count - first]
    found = Topics([], np.full(len(texts), -1))
    for rows, share in zip(languages, counts, strict=False):
        part = _model_topics([documents[at] for at in rows], share, similar_words, seed)
        found.of_text[rows] = np.where(part.of_text < 0, -1, part.of_text + len(found.keywords))
        found.keywords.extend(part.keywords)
    return found


def _model_topics(documents: list[list[str]], count: int, similar_words: int, seed: int) -> Topics:
    random = np.random.default_rng(seed)
    vectors = _word_vectors(documents, random, train=similar_words > 0)
    words = vectors.index_to_key
    assigned = np.full(len(documents), -1)
    if len(words) < 2:
        return Topics([], assigned)

    plain = _bags(documents, vectors.key_to_index)
    expansion = _expansion(vectors.get_normed_vectors(), similar_words)
    usable = np.flatnonzero(np.diff(plain.indptr))
    model = _train_lda(plain, expansion, random.permutation(usable), count, seed)
    with progress("Assigning topics", len(usable)) as advance:
        for start in range(0, len(usable), _CHUNK):
            rows = usable[start : start + _CHUNK]
            assigned[rows] = model.inference(_documents(plain[rows] @ expansion))[0].argmax(axis=1)
            advance(len(rows))
    return Topics(_keywords(plain[usable], assigned[usable], count, words), assigned)


def _word_vectors(documents: list[list[str]], random: np.random.Generator, train: bool) -> Any:
    sample = [documents[at] for at in random.permutation(len(documents))[:WORD2VEC_REVIEWS]]
    tokens = sum(map(len, sample))
    model = Word2Vec(
        vector_size=WORD_DIMENSIONS,
        window=WORD_WINDOW,
        min_count=LEAST_WORD_COUNT if tokens > 5_000 else 2,
        max_final_vocab=MOST_WORDS,
        sg=1,
        seed=int(random.integers(2**31)),
        workers=1,  # a second thread would make the result depend on timing
        hashfxn=lambda word: zlib.crc32(word.encode()),
    )
    model.build_vocab(sample)
    if train and len(model.wv) > 1:
        # A small corpus needs more passes before its neighbours mean anything.
        epochs = int(np.clip(round(2_500_000 / tokens), 2, 30))
        rates = np.linspace(0.05, 0.0005, epochs + 1)
        with progress("Training word vectors", epochs) as advance:
            for first, last in pairwise(rates):
                model.train(sample, total_examples=len(sample), epochs=1, start_alpha=first, end_alpha=last)
                advance(1)
    return model.wv


def _bags(documents: list[list[str]], index: dict[str, int]) -> Any:
    ids = [[index[word] for word in document if word in index] for document in documents]
    starts = np.cumsum([0, *map(len, ids)])
    columns = np.fromiter((one for row in ids for one in row), np.int32, starts[-1])
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(ids), len(index)))


def _expansion(vectors: NDArray[Any], similar_words: int) -> Any:
    """Row w: w itself `REPEATS` times, and its nearest words once each."""
    size = len(vectors)
    nearest = min(similar_words, size // 40)  # in a tiny vocabulary, 25 neighbours would span every subject
    if nearest == 0:
        return sparse.eye_array(size, dtype=np.float32, format="csr")
    neighbours = []
    for start in range(0, size, 1_000):
        cosine = vectors[start : start + 1_000] @ vectors.T
        np.fill_diagonal(cosine[:, start:], -np.inf)
        neighbours.append(np.argpartition(-cosine, nearest, axis=1)[:, :nearest].ravel())
    similar = (np.ones(size * nearest, np.float32), np.concatenate(neighbours), np.arange(size + 1) * nearest)
    return sparse.csr_array(similar, shape=(size, size)) + REPEATS * sparse.eye_array(size, dtype=np.float32)


def _documents(bags: Any) -> list[tuple[Any, Any]]:
    return list(zip(np.split(bags.indices, bags.indptr[1:-1]), np.split(bags.data, bags.indptr[1:-1]), strict=True))


def _train_lda(plain: Any, expansion: Any, rows: NDArray[Any], count: int, seed: int) -> BatchedLda:
    model = BatchedLda(
        num_topics=count,
        id2word={word: str(word) for word in range(plain.shape[1])},
        iterations=15,
        random_state=seed,
    )
    # Online updates, over a corpus repeated if it is small.
    size = min(len(rows), 1_000)
    updates = max(30, LDA_REVIEWS_PER_TOPIC * count // size) if size == 1_000 else 30
    stream = np.resize(rows, size * updates).reshape(updates, size)
    model.state.numdocs = len(rows)
    with progress("Training topics", updates) as advance:
        for done, chunk in enumerate(stream):
            statistics = type(model.state)(model.eta, model.state.sstats.shape, model.dtype)
            model.do_estep(_documents(plain[chunk] @ expansion), statistics)
            model.do_mstep((model.offset + done) ** -model.decay, statistics)
            advance(1)
    return model


def _keywords(plain: Any, assigned: NDArray[Any], count: int, words: list[str]) -> list[list[str]]:
    """Words that a topic's reviews really use, often and more than other reviews do."""
    members = sparse.csr_array(
        (np.ones(len(assigned)), (assigned, np.arange(len(assigned)))), shape=(count, len(assigned))
    )
    uses = (members @ plain).toarray()
    score = uses**2 / np.maximum(uses.sum(axis=0), 1)
    return [[words[at] for at in np.argsort(-row, kind="stable")[:10] if row[at] > 0] for row in score]
