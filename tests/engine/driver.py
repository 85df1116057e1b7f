"""Runs a tracker by itself, in a home whose map and holds are given. Nothing is learned."""

from multiresident_engine.evidence.detectors import detectors_of
from multiresident_engine.evidence.observations import Hold
from multiresident_engine.evidence.signals import Signal
from multiresident_engine.home import MINUTE, SECOND, Role
from multiresident_engine.learning.learner import Knowledge
from multiresident_engine.learning.statistics import Counts, SensorStatistics
from multiresident_engine.parameters import shipped_parameters
from multiresident_engine.separation.habits import Habits
from multiresident_engine.space.graph import AreaGraph
from multiresident_engine.tracking.tracker import Tracker


class Driver:
    def __init__(self, home, time=0, hold=30, exact=False, parameters=None):
        self.home, self.time = home, time
        self.levels = dict.fromkeys(home.sensors, False)
        detectors = detectors_of(home)
        graph = AreaGraph(
            frozenset(map(frozenset, home.neighbours)), leaky=frozenset(home.fitted(Role.DOOR))
        )
        holds = dict.fromkeys(home.fitted(Role.MOTION), Hold(hold * SECOND, exact))
        statistics = SensorStatistics(detectors, Counts(holds=holds))
        knowledge = Knowledge(graph, statistics.traits(graph), statistics.holds, Habits.even(home))
        parameters = parameters or shipped_parameters()
        self.tracker = Tracker(home, parameters, detectors, self.levels, knowledge, time)

    def wait(self, until):
        while (wake := min((self.time // MINUTE + 1) * MINUTE, self.tracker.observer.due)) <= until:
            self.advance(int(wake))
        self.time = until

    def advance(self, time):
        self.time = time
        self.tracker.advance(time)
        if time % MINUTE == 0:
            self.tracker.tick(time)

    def sense(self, signal):
        self.levels[signal.sensor] = signal.on
        self.tracker.sense(signal)

    def play(self, changes, until):
        """Take in the sensors' changes that come after the present and up to a time."""
        for change in [change for change in changes if self.time < change.time <= until]:
            self.wait(change.time)
            if (on := change.state == "on") != self.levels[change.entity]:
                self.sense(Signal(change.time, change.entity, on, edge=True))
        self.wait(until)

    def places(self):
        """Return (residents, places): the probability of each."""
        hypotheses = self.tracker.hypotheses
        return (hypotheses.weights @ hypotheses.by_place())[: len(self.home.residents)]

    def chance(self, place):
        """Return the probability that the first resident is in a place."""
        return self.places()[0, self.home.places.index(place)]

    def condition(self, sensor):
        """Return the probability of each of a sensor's hidden conditions."""
        hypotheses = self.tracker.hypotheses
        return hypotheses.weights @ hypotheses.faults[:, self.tracker.observer.index[sensor]]
