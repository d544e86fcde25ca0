"""Whole columns of reviews, read as fast as the driver allows."""

from typing import Any

from tourkg.cypher.connection import Connection, batches
from tourkg.cypher.statements import statement


def read_reviews(db: Connection, query: str, columns: list[str], **parameters: Any) -> Any:
    """A DataFrame from a statement that returns `attraction` and `rows` for each of `$ids`.

    One record to an attraction is fifteen times faster to read than one to a review.
    """
    import pandas as pd

    ids = [row["id"] for row in db.read(statement("attractions.ids"))]
    frames = [pd.DataFrame(columns=["attraction", *columns], dtype=object)]
    for some in batches(ids, 500):
        found = db.read(statement(query), ids=some, **parameters)
        frame = pd.DataFrame([row for one in found for row in one["rows"]], columns=columns, dtype=object)
        frames.append(frame.assign(attraction=[one["attraction"] for one in found for _ in one["rows"]]))
    return pd.concat(frames, ignore_index=True)
