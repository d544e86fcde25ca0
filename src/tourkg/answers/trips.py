"""Score routes against tourists' own trips, each kept out in turn. Nothing is written."""

from math import sqrt
from statistics import fmean, stdev

from tourkg.core.errors import TourKGError, UsageError
from tourkg.core.progress import note, progress
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import read_state
from tourkg.cypher.statements import statement
from tourkg.steps.trips import read_trips


def evaluate_trips(db: Connection, sample: int, seed: int) -> list[Row]:
    if sample < 1 or seed < 0:
        raise UsageError("The sample must be 1 or more, and the seed 0 or more.")
    read_state(db)

    from tourkg.algorithms import trip_scores

    # Unvisited attractions are candidates too: leaving them out would give away the hidden trip's places.
    attractions = db.read(statement("trips.points"))
    number = {row["id"]: at for at, row in enumerate(attractions)}
    trips = [[number[one] for one in trip] for trip in read_trips(db)]
    chosen = trip_scores.scored_trips(trips, sample, seed)
    if not chosen:
        raise TourKGError(
            f"No trip holds {trip_scores.SHORTEST} or more attractions. "
            "Load reviews or visits that have a `trip` column, in visiting order."
        )
    if (long_enough := sum(len(trip) >= trip_scores.SHORTEST for trip in trips)) > len(chosen):
        note(f"Scoring {len(chosen):,} of {long_enough:,} trips. --sample sets how many.")

    scores = []
    with progress("Scoring trips", len(chosen)) as advance:
        for one in trip_scores.leave_one_out(trips, [(row["lon"], row["lat"]) for row in attractions], chosen):
            scores.append(one)
            advance(1)
    return [_summary(method, [one[method] for one in scores]) for method in scores[0]]


def _summary(method: str, scores: list[tuple[float, float]]) -> Row:
    places, pairs = zip(*scores, strict=True)
    return {
        "method": method,
        "trips": len(scores),
        "f1": round(fmean(places), 4),
        "pairs_f1": round(fmean(pairs), 4),
        "pairs_f1_error": round(stdev(pairs) / sqrt(len(pairs)), 4) if len(pairs) > 1 else None,
    }
