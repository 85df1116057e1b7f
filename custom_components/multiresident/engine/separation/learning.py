"""The slow job: cluster the reservoir of tracks, and count each resident's habits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, compress

import numpy as np

from ..home import Home
from ..space.whereabouts import Array
from . import habits
from .advice import Outlook, advise
from .cecm import Mask, Problem, memberships, squared_distances
from .features import GENERAL, anchors, cannot_links, features
from .tracks import Track

RESERVOIR = 500  # tracks kept for clustering: about a week of a busy home
ANCHORED = 200  # older ones kept, since a correction cannot be taken out of the `past` again
SWEEPS = 4  # per job; the next one carries on from where this one stops
LINK_COST = 4.0  # of breaking a cannot-link, in squared distances: more than any geometry gains
ANCHOR_COST = 8.0  # of breaking an anchor: more than one stray cannot-link can outweigh
OUTLIER_DISTANCE = 3.0  # beyond any two tracks, lest constraints be met by calling all outliers
MISNAMED = 0.9  # clusters change names only if that shrinks their anchors' distances to this share
DECIMALS = 3  # kept of what is learned, so that the store is small

# How far a track's membership counts, against 1 for one that a clue names. For the rest it goes by
# the tracker's hindsight, so that those which happen to pass a clue are no biased sample.
BY_ELIMINATION = 0.5  # it is cannot-linked to such a track, and either of the two may be miscut
BY_LIKENESS = 0.1  # it only resembles the rest of its cluster
SURE = 0.9  # the share of a track's rises from which hindsight anchors it to a resident


@dataclass(frozen=True, slots=True, kw_only=True)
class Separation:
    """What has been learned of who is who."""

    centres: Array
    """(residents, features): each resident's typical track. All zero until one is found."""
    past: Array
    """(residents, areas, hours): the visits of the tracks that have left the reservoir."""
    recent: Array
    """(residents, areas, hours): the visits of the tracks that are still in it."""
    presence: Array
    """(residents, hours): how much each has been at home."""
    retired: frozenset[int] = frozenset()
    """The numbers of the tracks that this job moved into `past`."""
    basis: object = None
    """Stands for what the job began from, so that a result that was overtaken can be told."""

    @classmethod
    def blank(cls, home: Home) -> Separation:
        """Return what is known of a home before any track."""
        counts = np.zeros((len(home.residents), len(home.areas), habits.HOURS))
        centres = np.zeros((len(home.residents), len(GENERAL) + len(home.sensors)))
        return cls(centres=centres, past=counts, recent=counts.copy(), presence=counts[:, 0].copy())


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


def separate(tracks: Sequence[Track], home: Home, last: Separation) -> Separation:
    """Carry the last result on over the tracks, and retire the oldest beyond the reservoir."""
    if not tracks:
        return replace(last, recent=np.zeros_like(last.recent), retired=frozenset())
    clued, hindsight = pose(tracks, home), _hindsight(tracks, home)
    sure = (hindsight >= SURE) & clued.allowed
    problem = replace(clued, allowed=np.where(sure.any(axis=1, keepdims=True), sure, clued.allowed))
    centres, masses = problem.solve(_rename(problem, seed(problem, last.centres)), SWEEPS)
    weights = _weights(tracks, clued, memberships(masses, len(home.residents)), hindsight)
    if not can_name(tracks[-RESERVOIR:], home):
        # Names that rest on nothing but habits would confirm themselves, the wrong way round too.
        weights[[not track.named for track in tracks]] = 0
    old = range(len(tracks) - RESERVOIR)
    retiring = np.arange(len(tracks)) < len(old)
    retiring[[index for index in old if tracks[index].anchors][-ANCHORED:]] = False
    retired, kept = list(compress(tracks, retiring)), list(compress(tracks, ~retiring))
    leaving = habits.count(retired, weights[retiring], home)
    return Separation(
        centres=centres.round(DECIMALS),
        past=habits.remember(last.past, leaving).round(DECIMALS),
        recent=habits.count(kept, weights[~retiring], home).round(DECIMALS),
        presence=last.presence,
        retired=frozenset(track.number for track in retired),
        basis=last.basis,
    )


def can_name(tracks: Sequence[Track], home: Home) -> bool:
    """Return whether any clue or correction says whose some of the tracks are."""
    return advise(home).outlook is not Outlook.NONE or any(track.named for track in tracks)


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


def _hindsight(tracks: Sequence[Track], home: Home) -> Array:
    """Return (tracks, residents): whose the tracker found each to be. Unknown rows are 0."""
    credit = np.array([[track.credit.get(key, 0) for key in home.residents] for track in tracks])
    shares: Array = credit / np.maximum(credit.sum(axis=1, keepdims=True), 1)
    return shares


def _weights(tracks: Sequence[Track], problem: Problem, members: Array, hindsight: Array) -> Array:
    """Return (tracks, residents): what each track counts for in each resident's habits."""
    residents = problem.allowed.shape[1]
    present = residents - np.array([len(track.absent) for track in tracks])
    clued = problem.allowed.sum(axis=1) < np.maximum(present, 2)
    support = np.full(len(tracks), BY_LIKENESS)
    support[problem.links[clued[problem.links[:, ::-1]]]] = BY_ELIMINATION
    weights = support[:, None] * members + (1 - support[:, None]) * hindsight
    return np.where(clued[:, None], members, weights)
