"""Results as files for people and other programs: maps and GeoJSON."""
