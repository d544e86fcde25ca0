"""Embed the review network, and store each attraction's best neighbours."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from tourkg.core.progress import progress
from tourkg.cypher.connection import Connection, batches
from tourkg.cypher.statements import statement
from tourkg.schema.graph import ATTRACTION_VECTORS
from tourkg.steps.reading import read_reviews
from tourkg.steps.step import Context, Owned, Step, option

if TYPE_CHECKING:
    from tourkg.embedding.relatedness import Ranking, Vectors
    from tourkg.embedding.visits import Visits


@dataclass(frozen=True)
class Options:
    dimensions: int = option(150, "Length of the vectors.", least=2, most=4096)
    pairs_per_review: int = option(36, "Training pairs drawn for each review.", least=1)
    neighbours: int = option(20, "Related attractions stored for each.", least=10)
    seed: int = option(0, "Random seed.", least=0)


def read_visits(db: Connection) -> Visits:
    import numpy as np
    import pandas as pd

    from tourkg.embedding.visits import Visits

    reviews = read_reviews(db, "embeddings.read", ["tourist", "topic", "weight"])
    codes, ids = zip(
        *(pd.factorize(reviews[name], sort=True) for name in ("attraction", "tourist", "topic")), strict=True
    )
    weight = reviews.weight.to_numpy(np.float32)
    order = np.lexsort((weight, *codes))  # the store's own order depends on how the files were loaded
    return Visits(*(one.tolist() for one in ids), *(one[order] for one in codes), weight[order])  # type: ignore[call-arg]


def run(context: Context, options: Options) -> str:
    from tourkg.embedding import relatedness

    db = context.db
    visits = read_visits(db)
    vectors = relatedness.train(visits, options.dimensions, options.pairs_per_review, options.seed)
    placed = relatedness.placed_attractions(visits)

    db.write(ATTRACTION_VECTORS.drop())  # its dimensions may have changed
    for label, ids, table, chosen in (
        ("Attraction", visits.attraction_ids, vectors.attractions, placed),
        ("Tourist", visits.tourist_ids, vectors.tourists, range(len(visits.tourist_ids))),
    ):
        with progress("Writing vectors", len(chosen)) as advance:
            for some in batches(chosen, 2_000):  # as lists, which the driver packs far faster than arrays
                db.write(
                    statement("embeddings.vectors", label=label),
                    ids=[ids[at] for at in some],
                    vectors=table[some].tolist(),
                )
                advance(len(some))
    db.write(ATTRACTION_VECTORS.create(options.dimensions))

    _write_ranking(db, "SIMILAR_TO", visits, relatedness.rank_similar(visits, vectors, options.neighbours))
    _write_ranking(db, "ALSO_VISITED", visits, relatedness.rank_visited(visits, vectors, options.neighbours))
    db.autocommit(statement("embeddings.await_index"), name=ATTRACTION_VECTORS.name)
    _save(context, options, visits, vectors)
    return f"{len(placed):,} attractions and {len(visits.tourist_ids):,} tourists, on {vectors.device}"


def _write_ranking(db: Connection, edge_type: str, visits: Visits, ranking: Ranking) -> None:
    from tourkg.embedding.relatedness import shared_topics, shared_tourists

    labels = {row["id"]: "/".join(row["keywords"][:3]) for row in db.read(statement("topics.keywords"))}
    tourists, topics = shared_tourists(visits, ranking).tolist(), shared_topics(visits, ranking)
    ids = visits.attraction_ids
    rows = [
        [
            ids[source],
            ids[target],
            round(score, 4),
            rank,
            shared,
            [labels[visits.topic_ids[one]] for one in common],
        ]
        for source, target, score, rank, shared, common in zip(
            *(one.tolist() for one in ranking), tourists, topics, strict=True
        )
    ]
    db.write_rows("Writing related attractions", statement("embeddings.link", type=edge_type), rows)


def _save(context: Context, options: Options, visits: Visits, vectors: Vectors) -> None:
    """The attractions' vectors beside all that is needed to repeat them."""
    import numpy as np
    import torch

    folder = context.workspace.models(context.graph_id)
    np.savez(folder / "hin2vec.npz", ids=np.array(visits.attraction_ids), vectors=vectors.attractions)
    record = asdict(options) | {
        "metapaths": vectors.metapaths,
        "device": vectors.device,
        "torch": torch.__version__,
    }
    (folder / "hin2vec.json").write_text(
        json.dumps(record | {"reviews": len(visits.weight)}, indent=2), encoding="utf-8"
    )


STEP = Step(
    name="embeddings",
    summary="Embed attractions and tourists with HIN2Vec, and link related attractions.",
    version=1,
    reads=("attractions", "reviews", "screening", "topics"),
    needs=("embeddings.any", "reviews with a tourist or a topic"),
    owns=Owned(
        relationships=("SIMILAR_TO", "ALSO_VISITED"),
        properties=(("Attraction", "embedding"), ("Tourist", "embedding")),
    ),
    run=run,
    options=Options,
)
