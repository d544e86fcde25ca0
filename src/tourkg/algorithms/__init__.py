"""Computations on arrays and records. No database."""
