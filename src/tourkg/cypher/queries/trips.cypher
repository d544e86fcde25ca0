// :visits
// Starts from the index, so that reviews outside trips cost nothing.
MATCH (review:Review)
WHERE review.trip IS NOT NULL
MATCH (review)-[:REVIEWS]->(attraction)
WHERE $ids IS NULL OR attraction.id IN $ids
OPTIONAL MATCH (review)<-[:WROTE]-(tourist)
RETURN attraction.id AS attraction, collect([
  coalesce('tourist ' + tourist.id, 'source ' + head(review.sources), ''),
  toString(review.trip),
  coalesce(review.position, 0)
]) AS visits

// :points
MATCH (attraction:Attraction)
RETURN attraction.id AS id, attraction.location.longitude AS lon, attraction.location.latitude AS lat
ORDER BY id
