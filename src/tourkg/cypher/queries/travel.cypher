// :of_source
MATCH (start:Attraction)-[timed:TIMED {source: $source}]->(end:Attraction)
RETURN start.id AS start, end.id AS end, timed.mode AS mode, timed.km AS km, timed.minutes AS minutes,
       timed.order AS order

// :loaded
MATCH (start:Attraction)-[travel:TRAVEL {fetched: false}]->(end:Attraction)
RETURN start.id AS start, end.id AS end, travel.mode AS mode, travel.km AS km, travel.minutes AS minutes

// :next_order
MATCH (:Attraction)-[timed:TIMED]->()
RETURN coalesce(max(timed.order), 0) + 1 AS order

// :forget
UNWIND $rows AS row
MATCH (:Attraction {id: row.start})-[timed:TIMED {source: $source, mode: row.mode}]->(:Attraction {id: row.end})
DELETE timed

// :add
UNWIND $rows AS row
MATCH (start:Attraction {id: row.start}), (end:Attraction {id: row.end})
CREATE (start)-[:TIMED {
  source: $source, order: $order, fetched: $fetched, mode: row.mode, km: row.km, minutes: row.minutes,
  from_ref: row.from_ref, to_ref: row.to_ref
}]->(end)

// :settle
// Rewrites the TRAVEL that leaves $starts or reaches $ends: a file beats a service, and a later load an earlier.
CALL () {
  UNWIND $starts AS id MATCH (start:Attraction {id: id}) RETURN start
  UNION
  UNWIND $ends AS id MATCH (start:Attraction)-[:TIMED|TRAVEL]->(:Attraction {id: id}) RETURN start
}
CALL (start) {
  MATCH (start)-[travel:TRAVEL]->() WHERE travel.source IS NOT NULL
  DELETE travel
}
CALL (start) {
  MATCH (start)-[timed:TIMED]->(end) WHERE end <> start
  WITH end, timed ORDER BY timed.fetched, timed.order DESC, timed.minutes
  WITH end, timed.mode AS mode, collect(timed)[0] AS best
  CREATE (start)-[travel:TRAVEL]->(end)
  SET travel = best {.mode, .km, .minutes, .source, .fetched}
}

// :follow_start
// Rows as in itineraries.follow.
UNWIND $rows AS row
MATCH (old:Attraction) WHERE elementId(old) = row.element
MATCH (old)-[timed:TIMED]->(end)
MATCH (new:Attraction {id: coalesce(row.homes[timed.from_ref], row.heir)}) WHERE new <> old
CREATE (new)-[moved:TIMED]->(end)
SET moved = properties(timed)
DELETE timed

// :follow_end
UNWIND $rows AS row
MATCH (old:Attraction) WHERE elementId(old) = row.element
MATCH (start)-[timed:TIMED]->(old)
MATCH (new:Attraction {id: coalesce(row.homes[timed.to_ref], row.heir)}) WHERE new <> old
CREATE (start)-[moved:TIMED]->(new)
SET moved = properties(timed)
DELETE timed

// :follow_geocode
UNWIND $rows AS row
MATCH (old:Attraction) WHERE elementId(old) = row.element AND old.geocoded_location IS NOT NULL
MATCH (new:Attraction {id: coalesce(row.homes[old.geocoded_as], row.heir)}) WHERE new <> old
WITH old, new, old {.geocoded_location, .geocoded_address, .geocoded_as} AS geocode
SET new += CASE WHEN new.geocoded_location IS NULL THEN geocode ELSE {} END
REMOVE old.geocoded_location, old.geocoded_address, old.geocoded_as

// :sites
MATCH (attraction:Attraction)
WITH attraction, coalesce(attraction.location, attraction.geocoded_location) AS point
RETURN attraction.id AS id, attraction.name AS name, attraction.city AS city, attraction.address AS address,
       point.longitude AS lon, point.latitude AS lat, attraction.location IS NOT NULL AS loaded
ORDER BY id

// :geocode
UNWIND $rows AS row
MATCH (attraction:Attraction {id: row.id})
SET attraction.geocoded_location = point({longitude: row.lon, latitude: row.lat}),
    attraction.geocoded_address = row.address, attraction.geocoded_as = row.ref

// :service
MERGE (source:Source {id: $id})
SET source.name = $name, source.platform = $name, source.kind = 'travel-times', source.finished = true
