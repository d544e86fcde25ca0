"""Viewpoints, themes, sentiment and emotion."""
