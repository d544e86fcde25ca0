"""Travel times and positions into the graph, from files and from services."""
