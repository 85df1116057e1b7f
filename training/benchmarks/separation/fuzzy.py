"""Fuzzy c-means, with the paper's fuzzifier of 2."""

import numpy as np

from multiresident_engine.separation.cecm import squared_distances
from multiresident_engine.space.whereabouts import Array

ITERATIONS = 300  # at most
SETTLED = 1e-7  # a move of the centres too small to go on for


def fuzzy_c_means(points: Array, centres: Array) -> tuple[Array, float]:
    """Descend from (clusters, features) centres; return (points, clusters) memberships and cost."""
    for _ in range(ITERATIONS):
        distances = squared_distances(points, centres)
        memberships = 1 / (distances * (1 / distances).sum(axis=1, keepdims=True))
        weights = memberships**2
        before, centres = centres, weights.T @ points / weights.sum(axis=0)[:, None]
        if np.abs(centres - before).max() < SETTLED:
            break
    return memberships, float((weights * distances).sum())
