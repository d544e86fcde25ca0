"""Score the rankings on tourists that the model has not seen. Nothing is written."""

from collections import defaultdict
from itertools import islice
from typing import TYPE_CHECKING

from tourkg.algorithms.recommending import pool_rankings
from tourkg.core.errors import TourKGError, UsageError
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import read_state
from tourkg.cypher.statements import statement
from tourkg.steps import embeddings
from tourkg.steps.runner import options_of, require

if TYPE_CHECKING:
    from tourkg.embedding.relatedness import Vectors
    from tourkg.embedding.visits import Visits


def evaluate_related(db: Connection, fold: int, seed: int | None) -> list[Row]:
    train, test, vectors, _ = _trained_without(db, fold, seed)

    from tourkg.embedding import evaluation, relatedness

    category = {row["id"]: row["category"] for row in db.read(statement("embeddings.categories"))}
    categories = [category[one] for one in train.attraction_ids]
    return [
        {"ranking": name} | evaluation.score(rank(train, vectors, evaluation.TOP), train, test, categories)
        for name, rank in (("similar", relatedness.rank_similar), ("visited", relatedness.rank_visited))
    ]


def evaluate_recommend(db: Connection, fold: int, seed: int | None) -> list[Row]:
    """One attraction of each held-out tourist is hidden, and looked for in the top ten for their others."""
    train, test, vectors, options = _trained_without(db, fold, seed)

    import numpy as np

    from tourkg.embedding import evaluation, relatedness

    stored: dict[int, dict[int, float]] = defaultdict(dict)
    for source, target, score, _ in zip(*relatedness.rank_visited(train, vectors, options.neighbours), strict=True):
        stored[source][target] = score
    popular = np.argsort(-train.by_tourist().sum(axis=1), kind="stable").tolist()
    gains: dict[str, list[float]] = defaultdict(list)
    chance, by_tourist = np.random.default_rng(options.seed), test.by_tourist().T.tocsr()
    for places in np.split(by_tourist.indices, by_tourist.indptr[1:-1]):
        if len(places) > 1:
            hidden, *liked = chance.permutation(places).tolist()
            pooled = pool_rankings({one: stored[one] for one in liked}, set(liked))
            for method, ranked in (("recommend", pooled), ("popularity", (one for one in popular if one not in liked))):
                best = list(islice(ranked, evaluation.TOP))
                gains[method].append(1 / np.log2(best.index(hidden) + 2) if hidden in best else 0)
    return [
        {
            "method": method,
            "hit_rate": round(float(np.mean(np.array(gain) > 0)), 4),
            "ndcg": round(float(np.mean(gain)), 4),
            "tourists": len(gain),
        }
        for method, gain in gains.items()
    ]


def _trained_without(
    db: Connection, fold: int, seed: int | None
) -> "tuple[Visits, Visits, Vectors, embeddings.Options]":
    """The training and held-out reviews, vectors from the former, and the options that made them."""
    state = read_state(db)
    require(state, "topics")

    from tourkg.embedding import evaluation, relatedness

    if not 0 <= fold < evaluation.FOLDS:
        raise UsageError(f"The fold is a number from 0 to {evaluation.FOLDS - 1}.")
    options = options_of(embeddings.STEP, state, {} if seed is None else {"seed": seed})
    visits = embeddings.read_visits(db)
    hidden = evaluation.held_out(visits, fold)
    train, test = visits.where(~hidden), visits.where(hidden)
    if not ((test.by_tourist() > 0).sum(axis=0) > 1).any():
        raise TourKGError("No held-out tourist reviewed two attractions. Load more reviews that have tourist ids.")
    return train, test, relatedness.train(train, options.dimensions, options.pairs_per_review, options.seed), options
