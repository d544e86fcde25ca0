"""Read a subgraph, compute, return."""
