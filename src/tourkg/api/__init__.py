"""The Python face of the product."""
