// :read
MATCH (attraction:Attraction)<-[listed:LISTS]-(source:Source)
RETURN elementId(attraction) AS element, attraction.id AS id, attraction.distinct_from AS distinct_from,
       collect(listed {.ref, .values, .order, source: source.id, from_reviews: source.kind = 'reviews'}) AS listings
ORDER BY id

// :elements
UNWIND $ids AS id
MATCH (attraction:Attraction {id: id})
RETURN id, elementId(attraction) AS element

// :release
// Ids are given up first, since a merge may hand one to another node.
UNWIND $elements AS element
MATCH (attraction:Attraction) WHERE elementId(attraction) = element
REMOVE attraction.id
WITH attraction
MATCH (attraction)<-[listed:LISTS]-(:Source)
DELETE listed

// :update
UNWIND $rows AS row
MATCH (attraction:Attraction) WHERE elementId(attraction) = row.element
SET attraction += row.values, attraction.location = point({longitude: row.lon, latitude: row.lat})

// :create
UNWIND $rows AS row
MERGE (attraction:Attraction {id: row.values.id})
SET attraction += row.values, attraction.location = point({longitude: row.lon, latitude: row.lat})

// :list
UNWIND $rows AS row
MATCH (attraction:Attraction {id: row.id}), (source:Source {id: row.source})
CREATE (source)-[:LISTS {ref: row.ref, values: row.values, order: row.order}]->(attraction)

// :move_reviews
// Each row: the node that holds the reviews, how their file named it, and the id of their new home.
UNWIND $rows AS row
MATCH (old:Attraction) WHERE elementId(old) = row[0]
MATCH (new:Attraction {id: row[2]}) WHERE new <> old
CALL (old, new, row) {
  MATCH (old)<-[edge:REVIEWS]-(review:Review) WHERE review.listed_as = row[1]
  DELETE edge
  CREATE (review)-[:REVIEWS]->(new)
}

// :delete
UNWIND $elements AS element
MATCH (attraction:Attraction) WHERE elementId(attraction) = element
DETACH DELETE attraction

// :exact
CALL () {
  MATCH (attraction:Attraction {id: $reference}) RETURN attraction, 0 AS distance
  UNION
  MATCH (attraction:Attraction {name: $reference}) RETURN attraction, 1 AS distance
}
RETURN attraction.id AS id, attraction.name AS name, attraction.city AS city, distance
ORDER BY distance, id

// :namesakes
MATCH (attraction:Attraction) WHERE attraction.id IN $ids
RETURN attraction.id AS id, attraction.name AS name, attraction.city AS city,
       COUNT { (attraction)<-[:REVIEWS]-() } AS reviews
ORDER BY reviews DESC, id

// :names
MATCH (attraction:Attraction)
RETURN attraction.id AS id, attraction.name AS name, attraction.city AS city,
       coalesce(attraction.aliases, []) AS aliases, coalesce(attraction.other_ids, []) AS other_ids
ORDER BY id

// :ids
MATCH (attraction:Attraction)
RETURN attraction.id AS id
ORDER BY id

// :any
MATCH (:Attraction) RETURN true LIMIT 1

// :references
MATCH (attraction:Attraction)
RETURN attraction.id AS id, coalesce(attraction.name, attraction.id) AS name, attraction.city AS city,
       coalesce(attraction.aliases, []) AS aliases, coalesce(attraction.other_ids, []) AS other_ids,
       COLLECT { MATCH (attraction)<-[listed:LISTS]-() RETURN listed {.ref, .values} ORDER BY listed.order } AS listings
ORDER BY id
