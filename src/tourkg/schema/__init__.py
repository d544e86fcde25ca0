"""The graph, declared once."""
