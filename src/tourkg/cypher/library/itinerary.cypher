// The timetable of one saved route or plan.
MATCH (:Itinerary {name: toString($name)})-[stop:STOPS_AT]->(attraction:Attraction)
RETURN stop.day AS day, stop.date AS date, stop.order AS order, stop.arrive AS arrive, stop.leave AS leave,
       attraction.id AS id, attraction.name AS name
ORDER BY day, order
