// The saved routes and plans.
MATCH (itinerary:Itinerary)
RETURN itinerary.name AS name, itinerary.kind AS kind, itinerary.date AS date, itinerary.days AS days,
       COUNT { (itinerary)-[:STOPS_AT]->() } AS stops, itinerary.saved AS saved
ORDER BY name
