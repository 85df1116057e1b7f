"""The slow job: cluster the reservoir of tracks, and count each resident's habits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..home import Home
from ..whereabouts import Array
from . import habits
from .cecm import Mask, Problem, memberships, squared_distances
from .features import GENERAL, anchors, cannot_links, features
from .tracks import Track

RESERVOIR = 500  # tracks kept for clustering: about a week of a busy home
SWEEPS = 4  # per job; the next one carries on from where this one stops
LINK_COST = 4.0  # of breaking a cannot-link, in squared distances: more than any geometry gains
ANCHOR_COST = 8.0  # of breaking an anchor: more than one stray cannot-link can outweigh
OUTLIER_DISTANCE = 3.0  # beyond any two tracks, lest constraints be met by calling all outliers
MISNAMED = 0.9  # clusters change names only if that shrinks their anchors' distances to this share
DECIMALS = 3  # kept of what is learned, so that the store is small

# What a track counts for in habits, against 1 for one that a clue names.
BY_ELIMINATION = 0.5  # it is cannot-linked to such a track, and either of the two may be miscut
OTHERS_OUT = 0.2  # a further factor: that says little of who does what when all are in
BY_LIKENESS = 0.05  # it only resembles the rest of its cluster
LIKENESS_LIMIT = 0.3  # of all other evidence, so that without a clue habits stay even


@dataclass(frozen=True, slots=True, kw_only=True)
class Separation:
    """What has been learned of who is who."""

    centres: Array
    """(residents, features): each resident's typical track. All zero until one is found."""
    past: Array
    """(residents, areas, hours): the visits of the tracks that have left the reservoir."""
    recent: Array
    """(residents, areas, hours): the visits of the tracks that are still in it."""
    retired: frozenset[int] = frozenset()
    """The numbers of the tracks that this job moved into `past`."""
    basis: object = None
    """Stands for what the job began from, so that a result that was overtaken can be told."""

    @classmethod
    def blank(cls, home: Home) -> Separation:
        """Return what is known of a home before any track."""
        counts = np.zeros((len(home.residents), len(home.areas), habits.HOURS))
        centres = np.zeros((len(home.residents), len(GENERAL) + len(home.sensors)))
        return cls(centres=centres, past=counts, recent=counts.copy())


def pose(tracks: Sequence[Track], home: Home) -> Problem:
    """Return the clustering problem for some tracks."""
    return Problem(
        features=features(tracks, home),
        links=cannot_links(tracks),
        allowed=anchors(tracks, home),
        link_cost=LINK_COST,
        anchor_cost=ANCHOR_COST,
        outlier_distance=OUTLIER_DISTANCE,
    )


def seed(problem: Problem, centres: Array) -> Array:
    """Give each resident without a centre the mean of their anchored tracks, or a far track."""
    centres = centres.copy()
    points = problem.features
    named = _named(problem)
    placed = np.count_nonzero(centres, axis=1) > 0
    for resident in sorted(np.flatnonzero(~placed), key=lambda r: not named[:, r].any()):
        if named[:, resident].any():
            centres[resident] = points[named[:, resident]].mean(axis=0)
        else:
            middle = points.mean(axis=0)
            gaps = squared_distances(points, np.vstack([middle, centres[placed]]))
            centres[resident] = (middle + points[gaps.min(axis=1).argmax()]) / 2
        placed[resident] = True
    return centres


def separate(tracks: Sequence[Track], home: Home, last: Separation, basis: object) -> Separation:
    """Carry the last result on over the tracks, and retire the oldest beyond the reservoir."""
    if not tracks:
        return replace(last, basis=basis)
    problem = pose(tracks, home)
    centres, masses = problem.solve(_rename(problem, seed(problem, last.centres)), SWEEPS)
    weights = memberships(masses, len(home.residents)) * _support(tracks, problem)[:, None]
    excess = max(len(tracks) - RESERVOIR, 0)
    retiring = habits.count(tracks[:excess], weights[:excess], home)
    return Separation(
        centres=centres.round(DECIMALS),
        past=habits.remember(last.past, retiring).round(DECIMALS),
        recent=habits.count(tracks[excess:], weights[excess:], home).round(DECIMALS),
        retired=frozenset(track.number for track in tracks[:excess]),
        basis=basis,
    )


def _named(problem: Problem) -> Mask:
    """Return (tracks, residents): the tracks that are anchored to one resident alone."""
    named: Mask = problem.allowed & (problem.allowed.sum(axis=1, keepdims=True) == 1)
    return named


def _rename(problem: Problem, centres: Array) -> Array:
    """Let anchors name clusters that formed before there were any, which descent cannot do."""
    distances = _named(problem).T @ squared_distances(problem.features, centres)
    order = list(range(len(centres)))
    for a, b in combinations(order, 2):
        kept = distances[a, order[a]] + distances[b, order[b]]
        if distances[a, order[b]] + distances[b, order[a]] < MISNAMED * kept:
            order[a], order[b] = order[b], order[a]
    return centres[order]


def _support(tracks: Sequence[Track], problem: Problem) -> Array:
    """Return how far each track's membership can be trusted, by what it rests on."""
    absent = np.array([len(track.absent) for track in tracks])
    present = problem.allowed.shape[1] - absent
    clued = problem.allowed.sum(axis=1) < np.maximum(present, 2)
    support = np.zeros(len(tracks))
    support[problem.links[clued[problem.links[:, ::-1]]]] = BY_ELIMINATION
    support[clued] = 1.0
    if (alike := support == 0).any():
        support[alike] = min(BY_LIKENESS, LIKENESS_LIMIT * support.sum() / alike.sum())
    support[absent > 0] *= OTHERS_OUT
    return support
