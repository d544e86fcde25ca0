"""Vectors for a heterogeneous graph. No database."""

import warnings

# torch-geometric calls it when imported; users can do nothing about that.
warnings.filterwarnings("ignore", message=r".*torch\.jit\.script")
