"""The structure of each layer of the association network."""

from tourkg.answers.subgraph import read_edges
from tourkg.core.errors import UsageError
from tourkg.core.progress import note, progress
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import read_state
from tourkg.cypher.statements import statement
from tourkg.steps.network import EDGE_TYPES
from tourkg.steps.runner import require


def network(db: Connection, top: int) -> Row:
    if top < 1:
        raise UsageError("Ask for at least one attraction and community.")
    require(read_state(db), "network")

    from tourkg.algorithms.network.measures import describe

    names = {row["id"]: row["name"] for row in db.read(statement("attractions.names"))}
    result: dict[str, list[Row]] = {"structure": [], "influence": [], "communities": []}
    with progress("Measuring layers", len(EDGE_TYPES)) as advance:
        for layer in EDGE_TYPES:
            edges = [
                (a, b, weight)
                for a, targets in read_edges(db, layer, list(names)).items()
                for b, weight in targets.items()
            ]
            if not edges:
                note(f"The layer {layer} has no edges, and is left out.")
                continue
            found = describe(list(names), edges)
            rounded = {
                name: round(one, 4) if isinstance(one, float) else one for name, one in found["structure"].items()
            }
            result["structure"].append({"layer": layer, **rounded, "communities": len(found["communities"])})
            for one, influence in list(found["influence"].items())[:top]:
                result["influence"].append(
                    {"layer": layer, "id": one, "name": names[one], "influence": round(influence, 4)}
                )
            for members in found["communities"][:top]:
                leading = [names[one] for one in members[:6]]
                result["communities"].append({"layer": layer, "size": len(members), "leading": leading, "ids": members})
            advance(1)
    return result
