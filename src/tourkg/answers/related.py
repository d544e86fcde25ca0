"""Which attractions are related to one, and why."""

from tourkg.answers.legs import edge_reason
from tourkg.answers.lookup import find_attraction
from tourkg.core.errors import UsageError
from tourkg.core.progress import note
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import read_state
from tourkg.cypher.statements import statement
from tourkg.steps.network import EDGE_TYPES
from tourkg.steps.runner import require

_EDGES = {"similar": "SIMILAR_TO", "visited": "ALSO_VISITED"}
_WHY_NONE = {
    "similar": "its reviews share no topic or tourist with another attraction's",
    "visited": "that needs reviews with tourist ids, some at more than one attraction",
    "near": "no attraction with a known position or travel time is within about 5 km and 20 minutes",
    "resonance": "no attraction is named together with it more often than by chance",
    "themes": "it has too few viewpoints, or no other attraction's are like them",
}


def related(db: Connection, reference: str, by: str, top: int) -> list[Row]:
    if by not in _WHY_NONE or top < 1:
        raise UsageError(f"Rank by one of {', '.join(_WHY_NONE)}, and ask for at least one attraction.")
    step = "embeddings" if by in _EDGES else "network"
    state = read_state(db)
    require(state, step)
    attraction = find_attraction(db, reference)
    if step == "network":
        edges = db.read(statement("network.related", type=EDGE_TYPES[by]), id=attraction["id"], top=top)
        rows = [_row(one, one["edge"]["weight"], edge_reason(by, one["edge"], one["themes"])) for one in edges]
    else:
        found = db.read(statement("embeddings.related", type=_EDGES[by]), id=attraction["id"], top=top)[0]
        if not found["has_reviews"]:
            note(f"{attraction['name']} has no reviews, so nothing is known to be related to it.")
            return []
        rows = [_row(one, one["score"], _why(one)) for one in found["neighbours"]]
    if not rows:
        note(f"{attraction['name']} has no ranking by {by}: {_WHY_NONE[by]}.")
    elif top > len(rows) == state.steps[step].settings["neighbours"]:
        note(f"{len(rows)} are stored for each attraction. For more: tourkg build {step} --neighbours {top}")
    return rows


def _row(other: Row, score: float, why: str) -> Row:
    return {"id": other["id"], "name": other["name"], "score": round(score, 4), "why": why}


def _why(edge: Row) -> str:
    reasons = []
    if tourists := edge["shared_tourists"]:
        reasons.append(f"{tourists:,} shared tourist{'s' * (tourists > 1)}")
    if edge["shared_topics"]:
        reasons.append(f"shared topics: {', '.join(edge['shared_topics'])}")
    return "; ".join(reasons) or "indirect: no shared tourist or distinctive topic"
