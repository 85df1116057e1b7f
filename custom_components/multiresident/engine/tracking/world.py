"""The model of one home: the fitted parameters, applied to what has been learned of it."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from ..evidence.detectors import Detector
from ..evidence.faults import Unaided, at_check, at_last_movement, at_rise
from ..evidence.likelihood import likelihoods, stacked
from ..evidence.observations import CHECK, Event, Listening
from ..home import Home
from ..learning.learner import Knowledge
from ..parameters import Parameters
from ..space.states import OUTSIDE, Level, Outing
from ..space.whereabouts import Array
from .drift import SMALL, Drift, Squaring, Striding
from .movement import People, harmonics, transitions
from .setting import coverage_of, floor_of, people_of

CACHED_CELLS = 150_000  # of first powers: with the higher ones, a few megabytes


class World:
    """How a home's sensors respond to people, and how those move."""

    def __init__(
        self,
        home: Home,
        parameters: Parameters,
        detectors: tuple[Detector, ...],
        knowledge: Knowledge,
        *,
        unattended: bool,
    ) -> None:
        self.unattended = unattended
        """Whether every resident's phone is away."""
        graph, traits, self._holds, self._habits = knowledge
        self._kinds = [detector.kind for detector in detectors]
        zones = [(index, each.area) for index, each in enumerate(detectors) if each.kind.zones]
        self._beside = [
            {
                n
                for n, area in zones
                if own.kind.zones and area != own.area and graph.adjacent(area, own.area)
            }
            for own in detectors
        ]
        """For each radar, those next door."""
        self._home, self._parameters = home, parameters
        change = parameters.movement.change.copy()
        hides = change[:OUTSIDE, Level.STILL, Level.UNSEEN]
        hides[:] = np.logaddexp(hides, np.log(parameters.assumed.lies_unseen))
        self._movement = parameters.movement._replace(change=change)
        self._floor = floor_of(home, graph)
        coverage = coverage_of(
            home, detectors, self._floor, traits, parameters.assumed, unattended=unattended
        )
        sensors = stacked(parameters.sensors)
        self.rises, self.keeps, ghosts, lingers, mistimed, echoes, at_once = likelihoods(
            sensors, coverage
        )
        self.ghosts: list[float] = traits.ghost_rates(ghosts).tolist()
        self.lingers: list[float] = lingers.tolist()
        self.mistimed: list[float] = mistimed.tolist()
        self.echoes: list[float] = echoes.tolist()
        self._at_once: list[float] = at_once.tolist()

    def response(
        self, index: int, event: Event, before: Listening, quiet: float, *, vacuum: bool
    ) -> tuple[Array, Unaided]:
        """Return the chance that each person has no part in an event, and the detector's own part.

        `quiet` is the seconds since its last event, and `vacuum` whether a robot is about.
        """
        kind, assumed = self._kinds[index], self._parameters.assumed
        robot = assumed.vacuum_rate if vacuum and kind.sees else 0
        overlapped = not self._beside[index] <= before.silent
        if event.rise:
            echoed = event is Event.ECHOED
            rate = self.ghosts[index] + echoed * self.echoes[index] + robot
            rate += overlapped * assumed.rises_beside
            missed = np.exp(-self.rises[index])
            if echoed:
                missed = missed ** self._at_once[index]
            return missed, at_rise(kind, assumed, rate, quiet, echoed=echoed)
        if event is Event.LAST:
            unaided = at_last_movement(assumed, self.mistimed[index] + robot)
            return np.exp(-self.rises[index]), unaided
        linger = assumed.vacuum_linger if robot else self.lingers[index]
        if lag := self._holds[index].lag:
            linger = max(linger, math.exp(-CHECK / lag))
        sticks = assumed.sticks_while_new if self._holds[index].guessed else kind.sticks
        if overlapped:
            sticks = assumed.sticks_beside
        again = assumed.lingers_again if kind.zones and not robot else 1
        unaided = at_check(assumed, linger, sticks, renewed=event is Event.RENEWED, again=again)
        return np.exp(-self.keeps[index]), unaided

    def people(self, hour: float, *, guests: bool) -> People:
        """Return everyone at a time of day."""
        returning = np.exp(self._parameters.movement.change[OUTSIDE, Outing.OUT]).sum()
        people = people_of(
            self._home,
            self._parameters.assumed,
            returning,
            guests=guests,
            unattended=self.unattended,
        )
        residents = len(self._home.residents)
        people.harmonics[: residents + 1] = harmonics(hour)
        people.pull[:residents, :-1] = self._habits.pull[int(hour)]
        people.restless[:residents, :-1] = self._habits.restless[int(hour), :, None]
        return people

    def drifts(self, people: People) -> Callable[[Listening], Drift]:
        """Return how they move while the detectors are in any state, remembering the latest."""
        detectors, count, states = self.rises.shape
        rises, small = self.rises.reshape(detectors, -1), states <= SMALL

        @lru_cache(4)
        def silent_tick(closed: frozenset[int], exit_in_use: bool) -> Callable[[Array], Drift]:
            doors = _marks(closed, len(self._home.places)), np.array(exit_in_use)
            tick = transitions(self._movement, self._floor, people, *doors)
            return partial(Squaring, tick.matrix()) if small else partial(Striding, tick)

        @lru_cache(max(CACHED_CELLS // (count * states**2), 2))
        def drift(listening: Listening) -> Drift:
            silence = np.exp(-_marks(listening.silent, detectors).dot(rises))
            return silent_tick(listening.closed, listening.exit_in_use)(silence.reshape(count, -1))

        return drift


def _marks(positions: frozenset[int], size: int) -> Array:
    marks = np.zeros(size)
    marks[list(positions)] = 1
    return marks
