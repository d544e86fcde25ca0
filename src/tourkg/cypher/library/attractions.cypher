// Every attraction, the most reviewed first.
MATCH (attraction:Attraction)
RETURN attraction.id AS id, attraction.name AS name, attraction.city AS city,
       COUNT { (attraction)<-[:REVIEWS]-() } AS reviews
ORDER BY reviews DESC, id
