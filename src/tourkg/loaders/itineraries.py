"""Routes and plans that the user keeps in the graph."""

import json
from itertools import count

from tourkg.core.errors import TourKGError, UsageError
from tourkg.core.itinerary import Itinerary, days_of, kind_of, plain
from tourkg.cypher.connection import Connection, Row
from tourkg.cypher.state import prepare
from tourkg.cypher.statements import statement
from tourkg.loaders.references import References
from tourkg.loaders.values.plain import LONGEST_NAME


def save_itinerary(db: Connection, result: Itinerary, name: str) -> Row:
    """An earlier one of that name is kept, under the name and a number."""
    name, result = name.strip(), plain(result)
    if not 0 < len(name) <= LONGEST_NAME:
        raise UsageError(f"Give the itinerary a name of 1 to {LONGEST_NAME} characters.")
    days, references = days_of(result), References(db)
    stops = []
    for number, day in enumerate(days, 1):
        for order, stop in enumerate(day["stops"], 1):
            if not (end := references.by_id(str(stop.get("id")))):
                raise TourKGError(
                    f"The stop {stop.get('name')} is not in this graph. Make the {kind_of(result)} again."
                )
            times = {"date": day.get("date"), "arrive": stop.get("arrive"), "leave": stop.get("leave")}
            stops.append({"id": end.id, "values": {"day": number, "order": order, **times, "listed_as": end.ref}})
    values = {"name": name, "kind": kind_of(result), "days": len(days), "date": days[0].get("date") if days else None}
    values |= {"score": result.get("score"), "result": json.dumps(result, ensure_ascii=False)}

    prepare(db)
    taken = {row["name"]: row["result"] for row in db.read(statement("itineraries.like"), name=name)}
    statements: list[tuple[str, Row]] = []
    earlier = None
    if taken.get(name) == values["result"]:
        statements.append((statement("itineraries.delete"), {"name": name}))
    elif name in taken:
        earlier = next(free for number in count(1) if (free := f"{name}.{number}") not in taken)
        statements.append((statement("itineraries.rename"), {"name": name, "new_name": earlier}))
    db.write_together([*statements, (statement("itineraries.create"), {"values": values, "stops": stops})])
    return {"name": name, "kind": values["kind"], "stops": len(stops), "earlier": earlier}


def saved_itinerary(db: Connection, name: str) -> Row:
    """The route or plan as it was saved."""
    for row in db.read(statement("itineraries.like"), name=name.strip()):
        if row["name"] == name.strip():
            return dict(json.loads(row["result"]))
    raise TourKGError(f"No itinerary is called {name}. `tourkg query itineraries` lists them.")


def remove_itinerary(db: Connection, name: str) -> dict[str, int]:
    saved_itinerary(db, name)
    db.write(statement("itineraries.delete"), name=name.strip())
    return {"itineraries": 1}
