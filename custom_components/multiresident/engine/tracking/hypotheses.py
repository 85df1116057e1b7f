"""A bounded set of hypotheses about who caused which detection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..whereabouts import Array

NEGLIGIBLE = 1e-6  # probability below which a hypothesis is not followed
COMMITMENT = 2.0  # how much each naming favours the hypotheses that agree with it, in later namings
LEAST_FAITH = 0.03  # of the most favoured hypothesis, so that clear evidence still wins
TINY = 1e-30  # keeps every state possible, so that no evidence can divide by zero


@dataclass(frozen=True, slots=True)
class Detection:
    """How one firing of a sensor can come about."""

    targets: slice
    """The states in which it can leave whoever caused it."""
    rates: Array
    """(states, targets): how often per second someone in a state causes it and ends in a target."""
    shade: Array
    """(states,): discounts bystanders, since two people at a sensor fire it no more than one."""


class Blame(NamedTuple):
    """Who caused a detection."""

    chances: list[float]
    """Each person's probability. What is left over is nobody's."""
    named: int
    """The one to name, or one past the last for nobody. In a toss-up it carries on the story."""


class Hypotheses:
    """Weighted hypotheses, each holding a belief over states for every person.

    Given who caused what, people are independent, so this is the exact joint filter until
    hypotheses that put everyone at the same nodes are merged, and past a limit similar ones.
    """

    def __init__(self, weights: Array, beliefs: Array, nodes: np.ndarray, limit: int) -> None:
        self.weights = weights
        """(hypotheses,), summing to one."""
        self.beliefs = beliefs
        """(hypotheses, people, states), each belief summing to one."""
        self.faith = np.ones(len(weights))
        """(hypotheses,): how well each agrees with who was named for the recent detections."""
        self._nodes = nodes
        self._limit = limit
        self._causing = np.eye(beliefs.shape[1] + 1, beliefs.shape[1], dtype=bool)
        """(causes, people): who each cause is. The last is nobody."""
        self._ones = np.ones(beliefs.shape[2])

    def marginals(self) -> Array:
        """Return (people, states): each person's belief over all hypotheses."""
        count, people, states = self.beliefs.shape
        marginals: Array = self.weights.dot(self.beliefs.reshape(count, -1))
        return marginals.reshape(people, states)

    def drift(self, silence: Array, likelihood: Array) -> None:
        """Let everyone move by a (states, states) matrix with no sensor firing, then `weigh`."""
        shape = self.beliefs.shape
        self.beliefs = self.beliefs.reshape(-1, shape[2]).dot(silence).reshape(shape)
        self.weigh(likelihood)

    def weigh(self, likelihood: Array) -> None:
        """Take in evidence on each person apart, in any shape that broadcasts to `beliefs`."""
        beliefs = self.beliefs * likelihood
        beliefs += TINY
        mass = beliefs @ self._ones
        weights = self.weights * np.multiply.reduce(mass, axis=1)
        self.weights = weights / np.add.reduce(weights)
        beliefs /= mass[:, :, None]
        self.beliefs = beliefs

    def move(self, shares: Array, target: Array) -> None:
        """Move a share of each state, (states,) or (people, states), to a distribution."""
        moved = self.beliefs * shares
        self.beliefs = self.beliefs - moved + (moved @ self._ones)[:, :, None] * target

    def detect(self, detection: Detection, affinity: Array, clutter: float) -> Blame:
        """Branch on who caused a detection, and say who it was.

        `affinity` (people, states) scales each person's rates, and `clutter` is nobody's rate.
        """
        count, people, _ = self.beliefs.shape
        fired = (self.beliefs * affinity) @ detection.rates
        rate = np.add.reduce(fired, axis=2)
        bystanders = self.beliefs * detection.shade
        mass = bystanders @ self._ones
        odds = np.full((count, people + 1), clutter)
        odds[:, :people] = rate / mass
        odds *= (self.weights * np.multiply.reduce(mass, axis=1))[:, None]
        odds /= np.add.reduce(odds, axis=None)
        named = int(self.faith.dot(odds).argmax())

        # A branch is its parent with everyone a bystander, but for the one who caused it.
        parents, causes = (odds > NEGLIGIBLE).nonzero()
        stories = np.where(
            self._causing.take(causes, axis=0),
            self._nodes[detection.targets].take(fired.argmax(axis=2)).take(parents, axis=0),
            self._nodes.take(bystanders.argmax(axis=2)).take(parents, axis=0),
        )
        faith = self.faith.take(parents) / np.where(causes == named, 1, COMMITMENT)
        groups, shares = self._merge(stories, odds[parents, causes], faith)
        # Mixing the parents directly spares building each branch's beliefs.
        mixing = np.zeros((people + 1, len(self.weights), count))
        mixing[causes, groups, parents] = shares
        caused, stood_by = mixing[:people], np.add.reduce(mixing) - mixing[:people]
        merged = stood_by / mass.T[:, None] @ bystanders.swapaxes(0, 1)
        merged[:, :, detection.targets] += caused / rate.T[:, None] @ fired.swapaxes(0, 1)
        self.beliefs = merged.swapaxes(0, 1).copy()
        return Blame(np.add.reduce(odds).tolist()[:people], named)

    def confuse(self, orders: Sequence[Sequence[int]], chance: float) -> None:
        """Allow, with a total chance, that people's names belong in one of some other orders."""
        others = self.beliefs[:, orders].reshape(-1, *self.beliefs.shape[1:])
        weights = np.repeat(self.weights, len(orders)) * chance / len(orders)
        weights = np.concatenate([self.weights * (1 - chance), weights])
        likeliest = weights > NEGLIGIBLE
        faith = np.concatenate([self.faith, np.full(len(others), LEAST_FAITH)])[likeliest]
        beliefs = np.concatenate([self.beliefs, others])[likeliest]
        groups, shares = self._merge(self._nodes[beliefs.argmax(axis=2)], weights[likeliest], faith)
        mixing = np.zeros((len(self.weights), len(groups)))
        mixing[groups, np.arange(len(groups))] = shares
        self.beliefs = mixing.dot(beliefs.reshape(len(groups), -1)).reshape(-1, *beliefs.shape[1:])

    def _merge(self, stories: np.ndarray, weights: Array, faith: Array) -> tuple[np.ndarray, Array]:
        """Make a hypothesis of each group of branches that put everyone at the same nodes.

        Return each branch's group, and its share of that group's beliefs.
        """
        told: dict[tuple[int, ...], int] = {}
        groups = np.array([told.setdefault(tuple(story), len(told)) for story in stories.tolist()])
        if len(told) > self._limit:
            groups = self._fold(np.array(list(told)), np.bincount(groups, weights)).take(groups)
        totals = np.bincount(groups, weights)
        shares = weights / totals.take(groups)
        faiths = np.bincount(groups, shares * faith)
        self.faith = np.maximum(faiths / np.maximum.reduce(faiths), LEAST_FAITH)
        self.weights = totals / np.add.reduce(totals)
        return groups, shares

    def _fold(self, stories: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Return for each story the most similar of the likeliest ones.

        Dropping the others instead would throw doubt away, and make a crowd's names look sure.
        """
        kept = stories[(-weights).argsort(kind="stable")[: self._limit]]
        nearest: np.ndarray = np.add.reduce(stories[:, None] == kept, axis=2).argmax(axis=1)
        return nearest
