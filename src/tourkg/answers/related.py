"""Which attractions are related to one, and why."""

from tourkg.answers.lookup import find_attraction
from tourkg.core.errors import UsageError
from tourkg.core.progress import note
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import read_state
from tourkg.cypher.statements import statement
from tourkg.steps.runner import require

_EDGES = {"similar": "SIMILAR_TO", "visited": "ALSO_VISITED"}
_WHY_NONE = {
    "similar": "its reviews share no topic or tourist with another attraction's",
    "visited": "that needs reviews with tourist ids, some at more than one attraction",
}


def related(db: Connection, reference: str, by: str, top: int) -> list[Row]:
    if by not in _EDGES or top < 1:
        raise UsageError(f"Rank by one of {', '.join(_EDGES)}, and ask for at least one attraction.")
    state = read_state(db)
    require(state, "embeddings")
    attraction = find_attraction(db, reference)
    found = db.read(statement("embeddings.related", type=_EDGES[by]), id=attraction["id"], top=top)[0]
    neighbours = found["neighbours"]
    if not found["has_reviews"]:
        note(f"{attraction['name']} has no reviews, so nothing is known to be related to it.")
        return []
    if not neighbours:
        note(f"{attraction['name']} has no ranking by {by}: {_WHY_NONE[by]}.")
    elif top > len(neighbours) == state.steps["embeddings"].settings["neighbours"]:
        note(f"{len(neighbours)} are stored for each attraction. For more: tourkg embed --neighbours {top}")
    return [{"id": one["id"], "name": one["name"], "score": one["score"], "why": _why(one)} for one in neighbours]


def _why(edge: Row) -> str:
    reasons = []
    if tourists := edge["shared_tourists"]:
        reasons.append(f"{tourists:,} shared tourist{'s' * (tourists > 1)}")
    if edge["shared_topics"]:
        reasons.append(f"shared topics: {', '.join(edge['shared_topics'])}")
    return "; ".join(reasons) or "indirect: no shared tourist or distinctive topic"
