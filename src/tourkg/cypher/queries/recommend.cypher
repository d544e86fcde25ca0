// :history
MATCH (:Tourist {id: $id})-[:WROTE]->(review:Review)-[:REVIEWS]->(attraction)
RETURN attraction.id AS id, attraction.name AS name, avg(review.rating) AS rating

// :parts
UNWIND $ids AS id
MATCH (:Attraction {id: id})<-[:PART_OF*]-(part)
RETURN part.id AS id

// :neighbours
UNWIND $ids AS id
MATCH (:Attraction {id: id})-[edge:<type>]->(other)
RETURN id, collect([other.id, other.name, edge.score]) AS others
ORDER BY id

// :within
MATCH (centre:Attraction {id: $id}), (other:Attraction)
WHERE point.distance(coalesce(centre.location, centre.geocoded_location),
                     coalesce(other.location, other.geocoded_location)) <= $metres
RETURN other.id AS id

// :closest
MATCH (liked:Attraction) WHERE liked.id IN $liked AND liked.embedding IS NOT NULL
MATCH (other:Attraction) WHERE other.id IN $ids AND other.embedding IS NOT NULL
WITH other, liked, vector.similarity.cosine(liked.embedding, other.embedding) AS likeness
ORDER BY likeness DESC
RETURN other.id AS id, other.name AS name, max(likeness) AS likeness, collect(liked.id)[0] AS liked
ORDER BY likeness DESC, id LIMIT $top

// :tourists
MATCH (tourist:Tourist {id: $id})-[:WROTE]->()-[:REVIEWS]->(attraction) WHERE tourist.embedding IS NOT NULL
WITH DISTINCT tourist, attraction
MATCH (attraction)<-[:REVIEWS]-()<-[:WROTE]-(other) WHERE other <> tourist
WITH tourist, other, collect(DISTINCT attraction.name) AS shared WHERE other.embedding IS NOT NULL
RETURN other.id AS id, 2 * vector.similarity.cosine(tourist.embedding, other.embedding) - 1 AS cosine, shared
ORDER BY cosine DESC, id LIMIT $top
