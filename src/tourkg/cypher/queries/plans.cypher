// :attractions
// A scraper's cap makes counts of reviews equal; being named by those who write of other places still shows fame.
MATCH (attraction:Attraction)
WITH attraction, coalesce(attraction.location, attraction.geocoded_location) AS location
RETURN attraction.id AS id, attraction.name AS name, attraction.city AS city,
       CASE WHEN location IS NOT NULL THEN [location.x, location.y] END AS point,
       attraction.category AS category, coalesce(attraction.kind, attraction.inferred_kind) AS kind,
       attraction.level AS level, attraction.opening_hours AS opening_hours,
       attraction.visit_minutes AS given_minutes, attraction.price AS listed_price, attraction.rating AS rating,
       CASE WHEN attraction.review_count IS NOT NULL THEN attraction.review_count
            ELSE COUNT { (attraction)<-[:REVIEWS]-() } +
                 5 * COUNT { (attraction)<-[:MENTIONS]-(text) WHERE NOT (text)-[:REVIEWS]->(attraction) }
       END AS exposure,
       COLLECT { MATCH (attraction)-[:PART_OF*]->(whole) RETURN DISTINCT whole.id } AS wholes,
       EXISTS { (attraction)-[:TRAVEL]-() } AS has_travel,
       COLLECT {
         MATCH (attraction)-[has:HAS_THEME]->(theme) WHERE theme.key IN $likes
         RETURN [theme.key, coalesce(has.share, 0), coalesce(has.sentiment, 0)]
       } AS themes
ORDER BY id

// :months
// A review's stars, or failing those its sentiment on the same scale.
UNWIND $ids AS id
MATCH (:Attraction {id: id})<-[:REVIEWS]-(review)
WITH id, review.date AS date, coalesce(review.weight, 1.0) AS weight,
     coalesce(review.rating, CASE WHEN $analysed AND review.language <> 'other' THEN 3 + 2 * review.sentiment END) AS stars
RETURN id, date.year AS year, date.month AS month, sum(weight) AS reviews, sum(weight * stars) AS stars,
       sum(CASE WHEN stars IS NOT NULL THEN weight END) AS voices
ORDER BY id, year, month

// :remarks
UNWIND $ids AS id
CALL (id) {
  MATCH (:Attraction {id: id})<-[:REVIEWS]-(review)
  WHERE review.text IS NOT NULL AND review.flag IS NULL
  WITH review LIMIT $most
  RETURN count(*) AS texts,
         collect(CASE WHEN any(cue IN $cues WHERE review.text CONTAINS cue) THEN review.text END) AS cued
}
RETURN id, texts, cued

// :travel
UNWIND $ids AS id
MATCH (:Attraction {id: id})-[travel:TRAVEL]->(other)
WHERE other.id IN $ids AND travel.minutes IS NOT NULL
RETURN id, other.id AS other, travel.mode AS mode, travel.km AS km, travel.minutes AS minutes
ORDER BY minutes DESC

// :chain
UNWIND $ids AS id
MATCH (:Attraction {id: id})-[leads:LEADS_TO]->(other)
WHERE other.id IN $ids
RETURN id, other.id AS other, leads.cai AS cai
