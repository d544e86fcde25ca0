// :of_source
MATCH (node:<label>) WHERE node.sources = [$source]
RETURN collect(node.key) AS keys

// :of_attraction
MATCH (:Attraction {id: $id})<-[:REVIEWS]-(review:Review)
RETURN collect(review.key) AS keys

// :of_tourist
MATCH (tourist:Tourist {id: $id})
RETURN COLLECT { MATCH (tourist)-[:WROTE]->(node:<label>) RETURN node.key } AS keys

// :texts
UNWIND $rows AS key
MATCH (node:<label> {key: key})
CALL (node) { MATCH (node)-[:EXPRESSES]->(viewpoint:Viewpoint) DETACH DELETE viewpoint }
DETACH DELETE node

// :forget_source
MATCH (node:<label>) WHERE $source IN node.sources
CALL (node) { SET node.sources = [other IN node.sources WHERE other <> $source] } IN TRANSACTIONS OF 10000 ROWS

// :silent_tourists
MATCH (tourist:Tourist) WHERE NOT (tourist)-[:WROTE]->()
CALL (tourist) { DETACH DELETE tourist } IN TRANSACTIONS OF 10000 ROWS

// :unfinish_source
MATCH (source:Source {id: $id})
SET source.finished = false

// :source
MATCH (source:Source {id: $id})
DETACH DELETE source

// :attraction
MATCH (attraction:Attraction {id: $id})
DETACH DELETE attraction
