"""COP k-means: k-means in which no point joins a cluster that holds one it is cannot-linked to.

As published it gives up when a point has no such cluster, which one miscut track can cause. Here
that point joins the cluster where it breaks the fewest links, so that there is a result to score.
"""

import networkx as nx
import numpy as np

from multiresident_engine.separation.cecm import squared_distances
from multiresident_engine.space.whereabouts import Array, Indices

ITERATIONS = 30  # at most, as greedy assignment can cycle


def cop_k_means(points: Array, links: Indices, centres: Array) -> tuple[Array, float]:
    """Descend from (clusters, features) centres; return memberships of 0 and 1, and the cost."""
    graph: nx.Graph[int] = nx.Graph(links.tolist())
    # Each point comes after one it is linked to, so two clusters meet any links that can be met.
    order = [
        point
        for group in nx.connected_components(graph)
        for layer in nx.bfs_layers(graph, min(group))
        for point in layer
    ]
    partners = [(point, np.array(list(graph[point]))) for point in order]
    members = np.zeros((len(points), len(centres)))
    for _ in range(ITERATIONS):
        distances = squared_distances(points, centres)
        before, members = members, _assign(distances, partners)
        if np.array_equal(members, before):
            break
        sizes = members.sum(axis=0)[:, None]
        centres = np.where(sizes > 0, members.T @ points / np.maximum(sizes, 1), centres)
    return members, float((members * distances).sum())


def _assign(distances: Array, partners: list[tuple[int, Indices]]) -> Array:
    members: Array = np.eye(distances.shape[1])[distances.argmin(axis=1)]
    members[[point for point, _ in partners]] = 0
    for point, linked in partners:
        broken = members[linked].sum(axis=0)
        members[point, np.lexsort((distances[point], broken))[0]] = 1
    return members
