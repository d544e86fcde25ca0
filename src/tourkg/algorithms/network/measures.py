"""The paper's Tables 4 to 8 for one layer: its structure, its communities and its influential attractions."""

import random
from typing import Any

import networkx as nx
import numpy as np

# Path measures search from every attraction while that visits no more edges than this, and else from a sample.
_EDGE_VISITS = 3_000_000
_LEAST_SOURCES = 10


def describe(nodes: list[str], edges: list[tuple[str, str, float]], seed: int = 0) -> dict[str, Any]:
    """Edges are counted as directed, as in the paper. Paths and communities ignore direction."""
    graph = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_weighted_edges_from(sorted(edges, key=lambda edge: edge[2]))  # the stronger direction stays
    count = min(len(nodes), max(_LEAST_SOURCES, _EDGE_VISITS // len(edges)))
    sources = random.Random(seed).sample(nodes, count)
    closeness, lengths = _distances(graph, sources)
    betweenness = nx.betweenness_centrality(graph, k=count if count < len(nodes) else None, seed=seed)
    communities = nx.community.louvain_communities(graph, seed=seed, threshold=1e-4)
    degrees, frequencies = np.unique([degree for _, degree in graph.degree if degree], return_counts=True)

    centralities = [dict(graph.degree(weight="weight")), closeness, betweenness, nx.pagerank(graph, max_iter=500)]
    table = np.array([[centrality[node] for node in nodes] for centrality in centralities])
    influence = dict(
        zip(nodes, (table / table.max(axis=1, keepdims=True).clip(min=1e-12)).mean(axis=0).tolist(), strict=True)
    )
    ranked = sorted(nodes, key=lambda node: -influence[node])
    return {
        "structure": {
            "nodes": len(nodes),
            "edges": len(edges),
            "modularity": nx.community.modularity(graph, communities),
            "components": nx.number_connected_components(graph),
            "degree_centrality": 2 * len(edges) / (len(nodes) * (len(nodes) - 1)),
            "closeness_centrality": float(table[1].mean()),
            "betweenness_centrality": float(table[2].mean()),
            "clustering": nx.transitivity(graph),
            "power_law_exponent": -float(np.polyfit(np.log(degrees), np.log(frequencies), 1)[0])
            if len(degrees) > 1
            else None,
            "shortest_path": float(np.mean(lengths)) if lengths else None,
            "diameter": max(lengths, default=None),
            "sampled": count < len(nodes),
        },
        "influence": {node: influence[node] for node in ranked},
        "communities": sorted(
            (sorted(members, key=lambda node: (-influence[node], node)) for members in communities if len(members) > 1),
            key=lambda members: (-len(members), members),
        ),
    }


def _distances(graph: Any, sources: list[str]) -> tuple[dict[str, float], list[int]]:
    """Each node's closeness to the sources, scaled by the share that it reaches, and the paths' lengths."""
    reached, total = dict.fromkeys(graph, 0), dict.fromkeys(graph, 0)
    lengths = []
    for source in sources:
        for node, length in nx.single_source_shortest_path_length(graph, source).items():
            if length:
                reached[node] += 1
                total[node] += length
                lengths.append(length)
    chosen = set(sources)
    closeness = {node: reached[node] ** 2 / max(1, total[node] * (len(sources) - (node in chosen))) for node in graph}
    return closeness, lengths
