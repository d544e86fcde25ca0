// Attractions that were placed by a service, and the address that it matched.
MATCH (attraction:Attraction) WHERE attraction.location IS NULL AND attraction.geocoded_location IS NOT NULL
RETURN attraction.id AS id, attraction.name AS name, attraction.geocoded_address AS matched,
       attraction.geocoded_location.longitude AS lon, attraction.geocoded_location.latitude AS lat
ORDER BY name, id
