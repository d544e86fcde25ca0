"""Score the rankings on tourists that the model has not seen. Nothing is written."""

from tourkg.core.errors import TourKGError, UsageError
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import read_state
from tourkg.cypher.statements import statement
from tourkg.steps import embeddings
from tourkg.steps.runner import options_of, require


def evaluate_related(db: Connection, fold: int, seed: int | None) -> list[Row]:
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
    category = {row["id"]: row["category"] for row in db.read(statement("embeddings.categories"))}
    categories = [category[one] for one in visits.attraction_ids]
    vectors = relatedness.train(train, options.dimensions, options.pairs_per_review, options.seed)
    return [
        {"ranking": name} | evaluation.score(rank(train, vectors, evaluation.TOP), train, test, categories)
        for name, rank in (("similar", relatedness.rank_similar), ("visited", relatedness.rank_visited))
    ]
