"""The model of one home: the fitted parameters, applied to what has been learned of it."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from ..evidence.detectors import Detector
from ..evidence.likelihood import likelihoods, stacked
from ..evidence.observations import Listening
from ..home import Home
from ..learning.graph import AreaGraph
from ..learning.statistics import Traits
from ..parameters import Parameters
from ..whereabouts import Array
from .drift import SMALL, Drift, Squaring, Stepping
from .movement import People, harmonics, transitions
from .setting import coverage_of, floor_of, people_of
from .states import OUTSIDE, Outing

CACHED_CELLS = 150_000  # of first powers: with the higher ones, a few megabytes


class World:
    """How a home's sensors respond to people, and how those move."""

    def __init__(
        self,
        home: Home,
        parameters: Parameters,
        detectors: tuple[Detector, ...],
        graph: AreaGraph,
        traits: Traits,
    ) -> None:
        self._home, self._parameters = home, parameters
        self._floor = floor_of(home, graph)
        coverage = coverage_of(home, detectors, self._floor, traits, parameters.assumed)
        sensors = stacked(parameters.sensors)
        self.rises, keeps, ghosts, lingers, mistimed, echoes = likelihoods(sensors, coverage)
        self.misses_rise: Array = np.exp(-self.rises)
        """(detectors, people, states): the chance that someone does not turn it on in a tick."""
        self.misses_check: Array = np.exp(-keeps)
        """The same for keeping it on."""
        self.ghosts: list[float] = traits.ghost_rates(ghosts).tolist()
        self.lingers: list[float] = lingers.tolist()
        self.mistimed: list[float] = mistimed.tolist()
        self.echoes: list[float] = echoes.tolist()

    def people(self, hour: float, shares: Array, *, guests: bool) -> People:
        """Return everyone at a time of day, given (residents, areas): whose a visit is."""
        returning = np.exp(self._parameters.movement.change[OUTSIDE, Outing.OUT]).sum()
        people = people_of(self._home, self._parameters.assumed, returning, guests=guests)
        people.harmonics[: len(shares) + 1] = harmonics(hour)
        people.habits[: len(shares), :-1] = np.log(shares / shares.mean(axis=0))
        return people

    def drifts(self, people: People) -> Callable[[Listening], Drift]:
        """Return how they move while the detectors are in any state, remembering the latest."""
        detectors, count, states = self.rises.shape
        rises, small = self.rises.reshape(detectors, -1), states <= SMALL

        @lru_cache(4)
        def silent_tick(closed: frozenset[int], exit_in_use: bool) -> Callable[[Array], Drift]:
            doors = _marks(closed, len(self._floor.real)), np.array(exit_in_use)
            tick = transitions(self._parameters.movement, self._floor, people, *doors)
            return partial(Squaring, tick.matrix()) if small else partial(Stepping, tick)

        @lru_cache(max(CACHED_CELLS // (count * states**2), 2))
        def drift(listening: Listening) -> Drift:
            silence = np.exp(-_marks(listening.silent, detectors).dot(rises))
            return silent_tick(listening.closed, listening.exit_in_use)(silence.reshape(count, -1))

        return drift


def _marks(positions: frozenset[int], size: int) -> Array:
    marks = np.zeros(size)
    marks[list(positions)] = 1
    return marks
