// The ten attractions nearest to one in the vector index.
MATCH (attraction:Attraction {id: $attraction}) WHERE attraction.embedding IS NOT NULL
CALL db.index.vector.queryNodes('tourkg_attraction_embedding', 50, attraction.embedding) YIELD node, score
WHERE node <> attraction
RETURN node.id AS id, node.name AS name, round(2 * score - 1, 4) AS cosine
ORDER BY cosine DESC LIMIT 10
