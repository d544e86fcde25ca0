"""A small city to try tourkg on."""
