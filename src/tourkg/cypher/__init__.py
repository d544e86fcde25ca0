"""The one connection, and every query."""
