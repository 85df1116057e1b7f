"""How far each sign and each count can be trusted.

Each figure is a mean of what the posterior said of it, which starts from a reasoned value. That is
expectation-maximisation, done as the evidence comes.
"""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from ..schema import Between


class Prior(NamedTuple):
    """A figure before anything has been seen."""

    name: str
    value: float
    weight: float
    """The trials that it counts for."""


class Sums(NamedTuple):
    """What has been seen of a figure."""

    hits: Annotated[float, Between(0)] = 0.0
    trials: Annotated[float, Between(0)] = 0.0


MEMORY = 15
"""Trials that are remembered, as a multiple of the prior's, so that a change of habit shows."""


class Trust:
    """The figures of some sources of evidence, by their keys."""

    def __init__(self, saved: Mapping[str, Mapping[str, Sums]] | None = None) -> None:
        self._sums = {key: dict(own) for key, own in (saved or {}).items()}

    def estimate(self, key: str, prior: Prior) -> float:
        """Return the hits to expect in a trial."""
        hits, trials = self._sums.get(key, {}).get(prior.name, Sums())
        return (hits + prior.value * prior.weight) / (trials + prior.weight)

    def count(self, key: str, prior: Prior, hits: float = 0.0, trials: float = 0.0) -> None:
        """Count hits or trials, which need be no whole numbers."""
        own = self._sums.setdefault(key, {})
        old, kept = own.get(prior.name, Sums()), max(1 - trials / (MEMORY * prior.weight), 0)
        own[prior.name] = Sums(old.hits * kept + hits, old.trials * kept + trials)

    def adopt(self, past: Trust) -> None:
        """Take over what another has learned from the same home's past."""
        self._sums = past._sums

    def dump(self) -> dict[str, dict[str, Sums]]:
        """Return what the constructor takes."""
        return {key: dict(own) for key, own in self._sums.items()}
