"""What the device's filter would be given of a recording, with no filter behind it."""

from collections.abc import Iterator
from typing import NamedTuple

from multiresident_engine.evidence.detectors import detectors_of
from multiresident_engine.evidence.observations import Hold, Listening, Observer
from multiresident_engine.evidence.revision import Step
from multiresident_engine.evidence.signals import NO_STATE, Signal, Signals
from multiresident_engine.home import MINUTE
from multiresident_engine.learning.doorways import Doorways
from multiresident_engine.learning.learner import ROUTINE
from multiresident_engine.learning.statistics import Counts, SensorStatistics, Traits
from multiresident_engine.space.graph import AreaGraph

from ..recording import Recording


class Flip(NamedTuple):
    """A resident's phone comes to say something new."""

    time: int
    listening: Listening
    person: int
    at_home: bool


class Adaptation(NamedTuple):
    """What a home has learned with no labels."""

    graph: AreaGraph
    holds: list[Hold]
    traits: Traits


class Playback:
    """Plays a recording through an `observer`, whose holds and graph the caller may set."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._start = recording, recording.changes[0].time
        self.signals = Signals(recording.home)
        self.observer = Observer(detectors_of(recording.home), self.signals.levels, self._start)

    def __iter__(self) -> Iterator[Signal | Step | Flip]:
        """Yield each signal, before the step that it makes if any, and the steps in between."""
        home, signals, observer = self._recording.home, self.signals, self.observer
        carriers = [resident.person for resident in home.residents.values()]
        now, phones = self._start, dict[str, bool]()
        for change in self._recording.changes:
            while (
                due := min(signals.due, observer.due, now - now % MINUTE + MINUTE)
            ) <= change.time:
                now = int(due)
                for signal in signals.expire(now) if signals.due <= now else ():
                    yield from self._sense(signal)
                before = observer.listening
                yield from [Step(now, before, each) for each in observer.expire(now)] or [
                    Step(now, before)
                ]
            entity, at_home = change.entity, change.state == "home"
            if entity in home.sensors:
                if read := signals.read(change, edge=change.time > self._start):
                    yield from self._sense(read)
            elif (
                entity in carriers
                and change.state not in NO_STATE
                and phones.get(entity) != at_home
            ):
                phones[entity] = at_home
                yield Flip(change.time, observer.listening, carriers.index(entity), at_home)

    def _sense(self, signal: Signal) -> Iterator[Signal | Step]:
        yield signal
        before = self.observer.listening
        if (observation := self.observer.sense(signal)) or self.observer.listening is not before:
            yield Step(signal.time, before, observation)


def adapt(recording: Recording) -> Adaptation:
    """Return what a home would learn from a whole recording, but for its ghosts and habits."""
    home, playback, doorways = recording.home, Playback(recording), Doorways(recording.home)
    statistics = SensorStatistics(playback.observer.detectors, Counts())
    graph = playback.observer.graph = doorways.graph()
    for each in playback:
        match each:
            case Signal(time, sensor, on, edge):
                statistics.sense(each)
                playback.observer.holds = statistics.holds
                if on and edge:
                    doorways.detect(time, home.sensors[sensor].area, playback.signals.levels)
            case Step(time, _, observation):
                if observation:
                    statistics.observe(time, observation.detector, observation.event, graph, 0)
                if time % ROUTINE == 0:
                    graph = playback.observer.graph = doorways.graph()
    return Adaptation(graph, statistics.holds, statistics.traits(graph))
