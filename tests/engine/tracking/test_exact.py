"""The tracker against an exact filter over the joint state of two residents."""

import numpy as np
import pytest

from multiresident_engine.evidence.observations import Event, Observer
from multiresident_engine.evidence.revision import RecentSteps, Step
from multiresident_engine.home import HOUR, MINUTE, SECOND
from multiresident_engine.parameters import Assumptions, shipped_parameters
from multiresident_engine.space.states import LEVELS, TICK_SECONDS, ticks_between
from multiresident_engine.tracking.movement import transitions
from multiresident_engine.tracking.setting import floor_of
from multiresident_training.simulation import Clues, Scenario, simulate

from ..driver import Driver

NO_VISITOR_OR_FAULT = Assumptions(visits=1e-20, ghosting_rate=1e-6, sticks_unprompted=0, unsticks=1)
PARAMETERS = shipped_parameters()._replace(assumed=NO_VISITOR_OR_FAULT)


def missed_both(expected):
    return np.outer(*np.exp(-expected[:2]))


class SideBySide(Driver):
    """Gives the exact filter the tracker's signals, and its model of movement and of sensors."""

    def __init__(self, home, time, hold, exact):
        super().__init__(home, time, hold, exact, PARAMETERS)
        self.observer = Observer(self.tracker.detectors, self.levels, time)
        self.observer.holds = self.tracker.knowledge.holds
        self.observer.graph = self.tracker.knowledge.graph
        self.floor = floor_of(home, self.tracker.knowledge.graph)
        self.joint = np.outer(*self.tracker.hypotheses.marginals()[:2])
        self.clock, self.recent, self.reach = time, RecentSteps(time), hold * SECOND * exact

    def exact_places(self):
        marginals = np.array([self.joint.sum(axis=1), self.joint.sum(axis=0)])
        return marginals.reshape(2, -1, LEVELS).sum(axis=2)

    def advance(self, time):
        before, people = self.observer.listening, self.tracker.people
        for observation in self.observer.expire(time) or [None]:
            self.take(Step(time, before, observation))
        super().advance(time)
        if self.tracker.people is not people:
            self.take_from(*self.recent.rewind())

    def sense(self, signal):
        super().sense(signal)
        before = self.observer.listening
        if observation := self.observer.sense(signal):
            self.take(Step(signal.time, before, observation))

    def take(self, step):
        self.take_from(*self.recent.revise(step))

    def take_from(self, checkpoint, steps):
        self.clock, self.joint = checkpoint or (self.clock, self.joint)
        for each in steps:
            self.recent.add((self.clock, self.joint), each, self.reach)
            self.filter(each.time, each.listening, each.observation)

    def filter(self, time, listening, observation):
        world, rise = self.tracker.world, bool(observation and observation.event.rise)
        doors = np.zeros(len(self.home.places)), np.array(listening.exit_in_use)
        moves = transitions(PARAMETERS.movement, self.floor, self.tracker.people, *doors).matrix()
        ticks, self.clock = ticks_between(self.clock, time, rise=rise)
        for left in reversed(range(ticks)):
            silent = listening.silent - ({observation.detector} if rise and not left else set())
            silence = missed_both(world.rises[list(silent)].sum(axis=0))
            self.joint = moves[0].T @ self.joint @ moves[1] * silence
        if observation:
            self.joint = self.joint * self.likelihood(observation.detector, observation.event)
        self.joint = self.joint / self.joint.sum()

    def likelihood(self, index, event):
        world = self.tracker.world
        if event.rise or event is Event.LAST:
            unaided = world.ghosts[index] + (event is Event.ECHOED) * world.echoes[index]
            unaided = world.mistimed[index] if event is Event.LAST else unaided
            return 1 - missed_both(world.rises[index]) * np.exp(-unaided * TICK_SECONDS)
        lapses = (1 - world.lingers[index]) * (1 - self.tracker.detectors[index].kind.sticks)
        falls = missed_both(world.keeps[index]) * lapses
        return falls if event is Event.FELL else 1 - falls


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("hold", "exact", "clues"),
    [(5, False, Clues.AREAS), (60, True, Clues.AREAS), (60, False, Clues.NONE)],
)
def test_the_mixture_follows_the_exact_filter(seed, hold, exact, clues):
    recording = simulate(Scenario(seed=seed, days=1, plan="flat", hold=hold, clues=clues))
    changes = recording.changes
    busiest = np.bincount([(change.time - changes[0].time) // (4 * HOUR) for change in changes])
    start = changes[0].time + int(busiest.argmax()) * 4 * HOUR
    both, distances = SideBySide(recording.home, start, hold, exact), []
    for time in range(start + MINUTE, start + 4 * HOUR, MINUTE):
        both.play(changes, time)
        distances.append(np.abs(both.places() - both.exact_places()).sum(axis=1).max() / 2)

    # With no clue, nothing takes back a lead that merging has given to one of two names.
    slack = 1.5 if clues is Clues.NONE else 1
    assert np.mean(distances) < 0.03 * slack
    assert np.quantile(distances, 0.95) < 0.12 * slack
