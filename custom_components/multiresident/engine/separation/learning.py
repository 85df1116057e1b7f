"""The slow job: cluster the reservoir of tracks, and count each resident's habits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..home import Home
from ..whereabouts import Array
from . import habits
from .cecm import Problem, memberships
from .features import GENERAL, anchors, cannot_links, features
from .tracks import Track

RESERVOIR = 500  # tracks kept for clustering: about a week of a busy home
SWEEPS = 4  # per job; the next one carries on from where this one stops
LINK_COST = 4.0  # of breaking a cannot-link, in squared distances: more than any geometry gains
ANCHOR_COST = 8.0  # of breaking an anchor: more than one stray cannot-link can outweigh
OUTLIER_DISTANCE = 3.0  # beyond any two tracks, lest constraints be met by calling all outliers
GUESS = 0.0
DECIMALS = 3  # kept of what is learned, so that the store is small and restores exactly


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
    swaps: int = 0
    """How many times the user had swapped names when this job began."""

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
    named = problem.allowed & (problem.allowed.sum(axis=1, keepdims=True) == 1)
    placed = centres.any(axis=1)
    for resident in sorted(np.flatnonzero(~placed), key=lambda r: not named[:, r].any()):
        if named[:, resident].any():
            centres[resident] = points[named[:, resident]].mean(axis=0)
        else:
            middle = points.mean(axis=0)
            gaps = [((points - c) ** 2).sum(axis=1) for c in (middle, *centres[placed])]
            centres[resident] = (middle + points[np.min(gaps, axis=0).argmax()]) / 2
        placed[resident] = True
    return centres


def separate(tracks: Sequence[Track], home: Home, last: Separation) -> Separation:
    """Carry the last result on over the tracks, and retire the oldest beyond the reservoir."""
    if not tracks:
        return last
    problem = pose(tracks, home)
    centres, masses = problem.solve(seed(problem, last.centres), SWEEPS)
    weights = memberships(masses, len(home.residents)) * _support(problem)[:, None]
    excess = max(len(tracks) - RESERVOIR, 0)
    retiring = habits.count(tracks[:excess], weights[:excess], home)
    return Separation(
        centres=centres.round(DECIMALS),
        past=habits.remember(last.past, retiring).round(DECIMALS),
        recent=habits.count(tracks[excess:], weights[excess:], home).round(DECIMALS),
        retired=frozenset(track.number for track in tracks[:excess]),
        swaps=last.swaps,
    )


def _support(problem: Problem) -> Array:
    """Return how far each track's membership rests on a clue, and not on likeness alone."""
    anchored = ~problem.allowed.all(axis=1)
    supported = anchored.copy()
    supported[problem.links[anchored[problem.links[:, ::-1]]]] = True
    return np.where(supported, 1.0, GUESS)
