// :read
MATCH (attraction:Attraction)
RETURN attraction.id AS id, attraction.name AS name, coalesce(attraction.aliases, []) AS aliases,
       coalesce(attraction.other_ids, []) AS other_ids, attraction.city AS city,
       CASE WHEN attraction.location IS NOT NULL THEN [attraction.location.x, attraction.location.y] END AS point,
       attraction.boundary AS boundary, attraction.address AS address, attraction.description AS description,
       attraction.kind AS kind, attraction.parent AS parent,
       coalesce(attraction.review_count, COUNT { (attraction)<-[:REVIEWS]-() }) AS reviews
ORDER BY id

// :kinds
UNWIND $rows AS row
MATCH (attraction:Attraction {id: row[0]})
SET attraction.inferred_kind = row[1]

// :link
UNWIND $rows AS row
MATCH (part:Attraction {id: row[0]}), (whole:Attraction {id: row[1]})
CREATE (part)-[:PART_OF {basis: row[2]}]->(whole)
