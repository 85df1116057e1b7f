"""The mixture filter: a bounded set of hypotheses about who caused which detection."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..evidence.hindsight import Hindsight, Mark
from ..space.whereabouts import Array, Indices
from .ancestry import Ancestry

NEGLIGIBLE = 1e-9  # probability below which a branch is not followed
MOST_BRANCHES = 200  # of a tally, whose number doubles with each person
OWN_PLACES = 100  # how much more it is worth keeping other places than other levels in the same
TINY = 1e-30  # keeps every state possible, so that no evidence can divide by zero


class Axes(NamedTuple):
    """What one person's states run over, the last of them fastest."""

    phone: int
    places: int
    levels: int


class Hypotheses:
    """Weighted hypotheses, each with a belief for every person and for every sensor's own state.

    Given who caused what, all those are independent. So this is the exact joint filter, until
    hypotheses with the same likeliest states are merged, and past a limit similar ones.
    The arrays are replaced and never changed in place.
    """

    def __init__(
        self, weights: Array, beliefs: Array, faults: Array, axes: Axes, limit: int
    ) -> None:
        self.weights = weights
        """(hypotheses,), summing to one."""
        self.beliefs = beliefs
        """(people, hypotheses, states), each belief summing to one."""
        self.faults = faults
        """(hypotheses, slots, fault states): the detectors, then the sources of tallies."""
        self.hindsight = Hindsight.blank(len(weights), len(beliefs))
        self.ancestry: Ancestry | None = None
        self.axes = axes
        self.place_of = np.indices(axes, np.int16)[1].ravel()
        """(states,)"""
        self._limit = limit
        self._ones = np.ones(beliefs.shape[2])

    def marginals(self) -> Array:
        """Return (people, states): each person's belief over all hypotheses."""
        return self.weights @ self.beliefs

    def by_place(self) -> Array:
        """Return (people, hypotheses, places): the beliefs, whatever the levels and the phones."""
        phone, places, levels = self.axes
        sums = self.beliefs.reshape(-1, levels).dot(self._ones[:levels])
        sums = sums.reshape(len(self.beliefs), -1, phone, places)
        chances: Array = sums[:, :, 0] if phone == 1 else sums[:, :, 0] + sums[:, :, 1]
        return chances

    def empty(self, place: int) -> Array:
        """Return (hypotheses,): the chance that nobody is in a place."""
        chances: Array = np.multiply.reduce(self.beliefs @ (self.place_of != place))
        return np.minimum(chances, 1)

    def update(self, beliefs: Array, evidence: Array | float = 1.0) -> None:
        """Take in new beliefs, whose sums and any further `evidence` weigh each hypothesis."""
        beliefs += TINY
        mass = beliefs @ self._ones
        weights = np.multiply.reduce(mass) * self.weights * evidence + TINY
        self.weights = weights / np.add.reduce(weights)
        beliefs /= mass[..., None]
        self.beliefs = beliefs

    def weigh(self, likelihood: Array, evidence: Array | float = 1.0) -> None:
        """Take in evidence on each person apart, as (people, states)."""
        self.update(self.beliefs * likelihood[:, None], evidence)

    def lapse(self, missed: Array, detector: int, faults: Array) -> None:
        """Take in that a detector missed everyone, with (hypotheses, fault states) chances."""
        chances = np.add.reduce(faults, axis=1)
        self.weigh(missed, chances)
        self.faults = self.faults.copy()
        self.faults[:, detector] = faults / chances[:, None]

    def detect(
        self,
        missed: Array,
        detector: int,
        faults: Array,
        unaided: Array,
        mark: Mark | None = None,
        after: Array | None = None,
    ) -> list[float]:
        """Branch on who set a detector off, and return each person's share in it.

        `missed` (people, states) is the chance that someone does not, and `unaided` (fault states,)
        the chance that the detector does so by itself. `faults` (hypotheses, fault states) is the
        belief about it beforehand. The noisy-OR splits exactly by who is the first to be detected.
        With a `mark`, that is kept for hindsight. `after` is an `Unaided.after`.
        """
        people, count, _ = self.beliefs.shape
        cases, mass = self._cases(missed)
        by_itself = faults * unaided
        alone = np.add.reduce(by_itself, axis=1)

        odds = np.empty((people + 1, count))
        odds[:people], odds[people] = mass[:, _DETECTED], alone
        shares = odds / np.add.reduce(odds)
        odds[1:] *= np.multiply.accumulate(mass[:, _MISSED])
        odds *= self.weights
        odds /= np.add.reduce(odds, axis=None)
        chances: list[float] = shares.dot(np.add.reduce(odds)).tolist()

        causes, parents = (odds > NEGLIGIBLE).nonzero()
        rows = _variants(people).take(causes, axis=1) * count + parents
        groups, parts, mixing = self._branch(cases, mass, rows, odds[causes, parents])
        size = len(self.weights)
        detected = mixing.reshape(people, size, 3, count)[:, :, _DETECTED]

        cells = (groups * 2 + (causes == people)) * count + parents
        by_cause = np.bincount(cells, parts, size * 2 * count).reshape(size, 2, count)
        self._inherit(np.add.reduce(by_cause, axis=1))
        if mark:
            self.hindsight = self.hindsight.noted(mark, np.add.reduce(detected, axis=2).T)
        own = np.array([faults, by_itself / alone[:, None]])
        own = (own if after is None else own @ after).reshape(2 * count, -1)
        self.faults[:, detector] = by_cause.reshape(size, -1).dot(own)
        return chances[:people]

    def tally(self, inside: Array, worths: Sequence[int], slot: int, table: Array) -> Array:
        """Branch on who is in some (states,), and weigh by the sum of their `worths`.

        `table` is a `Tally.table`. Return (sums, fault states): how likely each then is.
        """
        people, count, _ = self.beliefs.shape
        cases, mass = self._cases(np.tile(1 - inside, (people, 1)))
        weights, parents = self.weights, np.arange(count)
        sides, sums = np.full((people, count), _OPEN), np.zeros(count, int)
        for person in np.flatnonzero(worths):
            weights = (mass[person, :_OPEN].take(parents, axis=1) * weights).ravel()
            likeliest = weights.argsort()[-MOST_BRANCHES:]
            kept = likeliest[weights[likeliest] > NEGLIGIBLE]
            side, old = np.divmod(kept, len(parents))
            weights, parents, sides = weights[kept], parents[old], sides[:, old]
            sides[person], sums = side, sums[old] + side * worths[person]
        sums = np.minimum(sums, len(table) - 1)
        faults = np.vecmat(self.faults[parents, slot], table[sums]) + TINY
        posterior = np.zeros(table.shape[:2])
        np.add.at(posterior, sums, faults * weights[:, None])
        chances = faults.sum(axis=1)
        groups, parts, _ = self._branch(cases, mass, sides * count + parents, weights * chances)
        mixing = self._mixing(groups, parts)
        self._inherit(mixing.dot(np.eye(count)[parents]))
        self.faults[:, slot] = mixing.dot(faults / chances[:, None])
        posterior /= posterior.sum()
        return posterior

    def remember(self, time: int, residents: int) -> None:
        """Keep where each hypothesis has the residents, for smoothing."""
        places = self.by_place()[:residents]
        self.ancestry = (
            self.ancestry.noted(time, places, self.weights)
            if self.ancestry
            else Ancestry.start(time, places)
        )

    def forget(self) -> None:
        """Draw no more conclusions about the past, whose names a user has overruled."""
        self.hindsight = Hindsight.blank(len(self.weights), len(self.beliefs))
        self.ancestry = None

    def confuse(self, orders: Sequence[Sequence[int]], chances: Array) -> None:
        """Allow that the names belong in other orders, with (orders, hypotheses) chances."""
        beliefs = np.concatenate([self.beliefs, *(self.beliefs[list(o)] for o in orders)], axis=1)
        weights = (np.vstack([1 - chances.sum(axis=0), chances]) * self.weights).ravel() + TINY
        groups, parts = self._merge(beliefs.argmax(axis=2), weights)
        mixing = self._mixing(groups, parts)
        self.beliefs = mixing @ beliefs
        self._inherit(mixing.reshape(len(mixing), len(orders) + 1, -1).sum(axis=1))

    def _cases(self, missed: Array) -> tuple[Array, Array]:
        """Return (people, 3, hypotheses, states) beliefs: missed, detected and either; and sums."""
        people, count, states = self.beliefs.shape
        cases = np.empty((people, 3, count, states))
        np.multiply(self.beliefs, (missed + TINY)[:, None], out=cases[:, _MISSED])
        np.multiply(self.beliefs, (1 - missed + TINY)[:, None], out=cases[:, _DETECTED])
        cases[:, _OPEN] = self.beliefs
        return cases, cases.reshape(-1, states).dot(self._ones).reshape(people, 3, count)

    def _branch(
        self, cases: Array, mass: Array, rows: Indices, weights: Array
    ) -> tuple[Indices, Array, np.ndarray]:
        """Go on with branches that take (people, branches) `rows` of the `cases`.

        Return each branch's group and its share of that, and each row's share in each belief.
        """
        people, _, count, states = cases.shape
        variants, everyone = cases.reshape(people, -1, states), np.arange(people)[:, None]
        groups, parts = self._merge(variants.argmax(axis=2)[everyone, rows], weights)
        # Mixing the parents directly spares building each branch's beliefs.
        size = len(self.weights)
        cells = ((everyone * size + groups) * (3 * count) + rows).ravel()
        mixing = np.bincount(cells, np.concatenate([parts] * people), people * size * 3 * count)
        self.beliefs = mixing.reshape(people, size, -1) / mass.reshape(people, 1, -1) @ variants
        return groups, parts, mixing

    def _mixing(self, groups: Indices, parts: Array) -> Array:
        """Return (hypotheses, branches): each branch's share in what it has been merged into."""
        mixing = np.zeros((len(self.weights), len(groups)))
        mixing[groups, np.arange(len(groups))] = parts
        return mixing

    def _inherit(self, mixing: Array) -> None:
        self.hindsight = self.hindsight.mixed(mixing)
        self.ancestry = self.ancestry and self.ancestry.mixed(mixing)
        faults = mixing.dot(self.faults.reshape(len(self.faults), -1))
        self.faults = faults.reshape(-1, *self.faults.shape[1:])

    def _merge(self, assignments: Indices, weights: Array) -> tuple[Indices, Array]:
        """Make a hypothesis of each group of branches with the same (people, branches) states.

        Return each branch's group, and its share of that group.
        """
        seen: dict[int, int] = {}
        groups = np.array([seen.setdefault(key, len(seen)) for key in _keys(assignments)])
        if len(seen) > self._limit:
            distinct = np.empty((len(assignments), len(seen)), np.int16)
            distinct[:, groups] = assignments
            groups = self._fold(distinct, np.bincount(groups, weights)).take(groups)
        totals = np.bincount(groups, weights)
        self.weights = totals / np.add.reduce(totals)
        return groups, weights / totals.take(groups)

    def _fold(self, assignments: NDArray[np.int16], weights: np.ndarray) -> Indices:
        """Return for each assignment the most similar of those that are most worth keeping.

        Dropping the others instead would throw doubt away, and make a crowd's names look sure.
        """
        places, rising = self.place_of.take(assignments), weights.argsort(kind="stable")
        foremost = dict(zip(_keys(places.take(rising, axis=1)), rising.tolist(), strict=True))
        weights[list(foremost.values())] *= OWN_PLACES
        kept = (-weights).argsort(kind="stable")[: self._limit]
        # Being in the same place counts for more than everyone's being in the same state.
        features = np.concatenate([places, assignments])
        same = features[:, :, None] == features.take(kept, axis=1)[:, None]
        likeness = _worths(len(places)).dot(same.reshape(len(features), -1))
        nearest: Indices = likeness.reshape(len(weights), -1).argmax(axis=1)
        return nearest


_MISSED, _DETECTED, _OPEN = range(3)
_HASH = np.random.default_rng(0).integers(2**50, size=64)


def _keys(columns: NDArray[np.integer]) -> list[int]:
    """Return a number for each column, which for all practical purposes no other has."""
    keys: list[int] = _HASH[: len(columns)].dot(columns).tolist()
    return keys


@cache
def _worths(people: int) -> NDArray[np.float32]:
    return np.repeat(np.array([people, 1], np.float32), people)


@cache
def _variants(people: int) -> Indices:
    """Return (people, causes): what each cause says of each person. The last cause is nobody."""
    variants: Indices = np.sign(np.arange(people)[:, None] - np.arange(people + 1)) + _DETECTED
    return variants
