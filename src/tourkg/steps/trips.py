"""Tourists' own trips, as the graph holds them."""

from collections import defaultdict

from tourkg.cypher.connection import Connection
from tourkg.cypher.statements import statement


def read_trips(db: Connection, attraction_ids: list[str] | None = None) -> list[list[str]]:
    """The attraction ids of each trip, in the order of first visit. A trip may hold only one.

    A trip is one tourist's reviews with the same `trip`, or with no tourist, one source's.
    With `attraction_ids`, visits to other attractions are left out.
    """
    trips: defaultdict[tuple[str, str], list[tuple[int, str]]] = defaultdict(list)
    # One record to an attraction is far faster to read than one to a visit.
    for row in db.read(statement("trips.visits"), ids=attraction_ids):
        for owner, trip, position in row["visits"]:
            trips[owner, trip].append((position, row["attraction"]))
    return [list(dict.fromkeys(attraction for _, attraction in sorted(trips[key]))) for key in sorted(trips)]
