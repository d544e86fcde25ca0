// :like
MATCH (itinerary:Itinerary) WHERE itinerary.name STARTS WITH $name
RETURN itinerary.name AS name, itinerary.result AS result

// :rename
MATCH (itinerary:Itinerary {name: $name})
SET itinerary.name = $new_name

// :create
CREATE (itinerary:Itinerary)
SET itinerary = $values, itinerary.saved = datetime.truncate('second', datetime())
WITH itinerary
UNWIND $stops AS stop
MATCH (attraction:Attraction {id: stop.id})
CREATE (itinerary)-[edge:STOPS_AT]->(attraction)
SET edge = stop.values

// :delete
MATCH (itinerary:Itinerary {name: $name})
DETACH DELETE itinerary

// :follow
// Each row: a node, the new home of each name that files had for it, and its heir if it is about to go.
UNWIND $rows AS row
MATCH (old:Attraction) WHERE elementId(old) = row.element
MATCH (old)<-[edge:STOPS_AT]-(itinerary:Itinerary)
MATCH (new:Attraction {id: coalesce(row.homes[edge.listed_as], row.heir)}) WHERE new <> old
CREATE (itinerary)-[moved:STOPS_AT]->(new)
SET moved = properties(edge)
DELETE edge
