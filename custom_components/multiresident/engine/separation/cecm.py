"""Constrained evidential c-means (CECM), with anchors.

Each track has a mass on the empty set (it is an outlier) and on sets of residents (it is one of
theirs). With alpha = 1 and beta = 2 the cost is

    sum_ij |A_j| m_ij^2 d_ij^2  +  delta^2 sum_i m_i0^2
    + link * sum over cannot-links of the plausibility that both are the same resident
    + sum_i anchor_i * (mass of track i on sets that its anchor does not allow)

This is the published cost up to a factor, except that constraints are summed where it averages
them, so that one constraint weighs the same however many tracks there are. An anchor to one
resident is a must-link to a track known to be theirs.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ..space.whereabouts import Array, Indices

type Mask = NDArray[np.bool_]

NEAREST = 1e-9  # floor on a squared distance, for a track that lies on a centre
INERTIA = 1e-6  # pull of a centre to where it was, which keeps one without tracks in place


@cache
def focal_sets(residents: int) -> Array:
    """Return (sets, residents) of 0 and 1: the empty set, the singletons, the pairs, everyone."""
    sizes = sorted({0, 1, min(2, residents), residents})
    sets = [members for size in sizes for members in combinations(range(residents), size)]
    return np.array([[r in members for r in range(residents)] for members in sets], float)


def memberships(masses: Array, residents: int) -> Array:
    """Return (tracks, residents): each set's mass shared equally among its members."""
    sets = focal_sets(residents)[1:]
    shared: Array = masses[:, 1:] @ (sets / sets.sum(axis=1, keepdims=True))
    return shared


def squared_distances(points: Array, centres: Array) -> Array:
    """Return (points, centres), never quite zero."""
    lengths = np.einsum("ij,ij->i", points, points)[:, None] + (centres**2).sum(axis=1)
    distances: Array = np.maximum(lengths - 2 * points @ centres.T, NEAREST)
    return distances


def minimise_on_simplex(quadratic: Array, linear: Array) -> Array:
    """Minimise sum_j quadratic_j m_j^2 + linear_j m_j for each row, over m >= 0 that sum to 1.

    The answer is m_j = max(0, (level - linear_j) / (2 quadratic_j)). Filling the k cheapest sets
    alone would need a certain level, and the true one is the lowest of these.
    """
    width = 0.5 / quadratic
    linear = linear - linear.min(axis=1, keepdims=True)
    order = np.arange(len(linear))[:, None], linear.argsort(axis=1)
    levels = (1 + (width * linear)[order].cumsum(axis=1)) / width[order].cumsum(axis=1)
    masses: Array = np.maximum(levels.min(axis=1, keepdims=True) - linear, 0) * width
    return masses


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Tracks to cluster, and what is known about them."""

    features: Array
    """(tracks, features)"""
    links: Indices
    """(links, 2): pairs of tracks that cannot be the same resident."""
    allowed: Mask
    """(tracks, residents): whose each track may be. A row of True is no anchor."""
    link_cost: float
    anchor_cost: float
    outlier_distance: float

    def solve(self, centres: Array, sweeps: int) -> tuple[Array, Array]:
        """Descend from (residents, features) centres; return them and (tracks, sets) masses."""
        masses = minimise_on_simplex(self._spreads(centres), self._breaches)
        for _ in range(sweeps):
            masses = self.assign(centres, masses)
            centres = self.recentre(centres, masses)
        return centres, masses

    def assign(self, centres: Array, masses: Array) -> Array:
        """Give every track its best masses, given the centres and the tracks it is linked to."""
        spreads = self._spreads(centres)
        masses = masses.copy()
        for tracks, partners, starts in self._batches:
            linear = self._breaches[tracks]
            if len(partners):
                rivals = np.add.reduceat(masses[partners], starts)
                linear = linear + self.link_cost * rivals @ self._clashes
            masses[tracks] = minimise_on_simplex(spreads[tracks], linear)
        return masses

    def recentre(self, centres: Array, masses: Array) -> Array:
        """Return the best centres for the masses."""
        sets = self._sets[1:]
        weights = masses[:, 1:] ** 2
        system = sets.T @ (sets * (weights.sum(axis=0) / sets.sum(axis=1))[:, None])
        pull = (weights @ sets).T @ self.features
        solved = np.linalg.solve(system + INERTIA * np.eye(len(centres)), pull + INERTIA * centres)
        return np.asarray(solved, float)

    def cost(self, centres: Array, masses: Array) -> float:
        """Return the cost that `assign` and `recentre` both lower."""
        first, second = masses[self.links.T]
        return float(
            (self._spreads(centres) * masses**2 + self._breaches * masses).sum()
            + self.link_cost * (first @ self._clashes * second).sum()
        )

    def _spreads(self, centres: Array) -> Array:
        """Return (tracks, sets): the coefficient of each squared mass."""
        sets = self._sets[1:]
        sizes = sets.sum(axis=1)
        spreads = np.full((len(self.features), len(self._sets)), self.outlier_distance**2, float)
        spreads[:, 1:] = sizes * squared_distances(self.features, sets @ centres / sizes[:, None])
        return spreads

    @cached_property
    def _sets(self) -> Array:
        return focal_sets(self.allowed.shape[1])

    @cached_property
    def _clashes(self) -> Array:
        """(sets, sets): 1 where two sets have a resident in common."""
        return np.asarray(self._sets @ self._sets.T > 0, float)

    @cached_property
    def _breaches(self) -> Array:
        """(tracks, sets): the cost of a unit of mass on a set that the anchor does not allow."""
        breached = ~self.allowed @ self._sets.T > 0
        breached[:, 0] = ~self.allowed.all(axis=1)
        return np.where(breached, self.anchor_cost, 0.0)

    @cached_property
    def _batches(self) -> list[tuple[Indices, Indices, Indices]]:
        """Groups of tracks with no link among them, which can be updated at once.

        Each has its tracks, all their partners end to end, and where each track's partners start.
        """
        partners: dict[int, list[int]] = {}
        for first, second in self.links.tolist():
            partners.setdefault(first, []).append(second)
            partners.setdefault(second, []).append(first)
        colours: dict[int, int] = {}
        groups: dict[int, list[int]] = {}
        for track, linked in partners.items():
            taken = {colours.get(other) for other in linked}
            colours[track] = next(c for c in range(len(linked) + 1) if c not in taken)
            groups.setdefault(colours[track], []).append(track)
        free = np.ones(len(self.features), bool)
        free[self.links] = False
        nobody = np.empty(0, np.intp)
        return [(np.flatnonzero(free), nobody, nobody)] + [
            (
                np.array(group),
                np.array([other for track in group for other in partners[track]]),
                np.cumsum([0, *(len(partners[track]) for track in group[:-1])]),
            )
            for group in groups.values()
        ]
