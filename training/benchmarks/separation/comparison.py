"""Runs every method on one sample of tracks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from multiresident_engine.separation.cecm import Mask, Problem, memberships
from multiresident_engine.separation.learning import pose, seed
from multiresident_engine.space.whereabouts import Array, Indices

from ...errors import InputError
from ...recording import Recording
from .cop import cop_k_means
from .fuzzy import fuzzy_c_means
from .measures import Measures, best_names, measure
from .samples import UNLABELLED, Cut, Sample, samples
from .tree import FOLDS, decision_tree

RESTARTS = 5  # from random tracks; the lowest cost wins
SWEEPS = 30  # of CECM, about what the engine does in two days


class Method(StrEnum):
    """The rows of the comparison."""

    MAJORITY = "Always the busiest resident"
    FUZZY = "Fuzzy C-Means"
    COP = "COP K-Means"
    CECM = "CECM"
    COP_LINKED = "COP K-Means, areas as cannot-links"
    CECM_LINKED = "CECM, areas as cannot-links"
    CECM_ANCHORED = "CECM, areas as anchors (ours)"
    TREE = "Decision tree (supervised)"


@dataclass(frozen=True)
class Comparison:
    """The figures of every method on one sample."""

    tracks: int
    scored: int
    links: int
    measures: dict[Method, Measures]
    unclued: dict[Method, float | None]
    """The accuracy on the tracks that no identifying area or sensor names."""
    merits: dict[str, float]
    """The tree's ranking of the kinds of feature."""


def identifying_links(allowed: Mask) -> Indices:
    """Return the paper's cannot-links: every pair of tracks in different residents' areas."""
    return np.argwhere(np.triu(~(allowed @ allowed.T)))


def compare_on(name: str, recordings: Iterable[Recording]) -> dict[Cut, list[Comparison]]:
    """Compare the methods on each recording's tracks, cut both ways."""
    comparisons: dict[Cut, list[Comparison]] = {cut: [] for cut in Cut}
    for recording in recordings:
        if len(recording.home.residents) < 2:
            raise InputError(f"{name} has one resident, so there is nobody to separate")
        for cut, sample in samples(recording).items():
            if (scored := np.count_nonzero(sample.owners != UNLABELLED)) < FOLDS:
                raise InputError(
                    f"{name} has {scored} {cut} tracks with a labelled resident and area, "
                    f"and {FOLDS} are needed"
                )
            comparisons[cut].append(compare(sample))
    return comparisons


def compare(sample: Sample) -> Comparison:
    """Cluster all of a sample's tracks at once, and score those whose owner is known."""
    anchored = pose(sample.tracks, sample.home)
    points, residents = anchored.features, len(sample.home.residents)
    plain = replace(anchored, allowed=np.ones_like(anchored.allowed))
    links = np.unique(
        np.sort(np.vstack([plain.links, identifying_links(anchored.allowed)]), axis=1), axis=0
    )
    # The paper averages over its constraints, so that thousands do not make every track an outlier.
    share = len(points) / max(len(links), len(points))
    linked = replace(plain, links=links, link_cost=plain.link_cost * share)
    scored = sample.owners != UNLABELLED
    owners = sample.owners[scored]

    def nameless(cluster: Callable[[Array], tuple[Array, float]]) -> Array:
        random = np.random.default_rng(0)
        starts = (random.choice(points, residents, replace=False) for _ in range(RESTARTS))
        found, _ = min(map(cluster, starts), key=lambda result: result[1])
        return best_names(found[scored], owners)

    held_out, merits = decision_tree(points[scored], owners, residents)
    unplaced = np.zeros((residents, points.shape[1]))
    results = {
        Method.MAJORITY: np.eye(residents)[np.full_like(owners, np.bincount(owners).argmax())],
        Method.FUZZY: nameless(lambda start: fuzzy_c_means(points, start)),
        Method.COP: nameless(lambda start: cop_k_means(points, plain.links, start)),
        Method.CECM: nameless(lambda start: _cecm(plain, start)),
        Method.COP_LINKED: nameless(lambda start: cop_k_means(points, links, start)),
        Method.CECM_LINKED: nameless(lambda start: _cecm(linked, start)),
        Method.CECM_ANCHORED: _cecm(anchored, seed(anchored, unplaced))[0][scored],
        Method.TREE: held_out,
    }
    unclued = anchored.allowed.sum(axis=1)[scored] > 1
    return Comparison(
        tracks=len(points),
        scored=len(owners),
        links=len(plain.links),
        measures={method: measure(found, owners) for method, found in results.items()},
        unclued={
            method: measure(found[unclued], owners[unclued]).accuracy if unclued.any() else None
            for method, found in results.items()
        },
        merits=merits,
    )


def _cecm(problem: Problem, start: Array) -> tuple[Array, float]:
    centres, masses = problem.solve(start, SWEEPS)
    return memberships(masses, len(centres)), problem.cost(centres, masses)
