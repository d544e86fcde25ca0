"""Read a subgraph, compute, write the result back."""
