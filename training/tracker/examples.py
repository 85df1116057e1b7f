"""Homes as the exact filter takes them, all padded to one size."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiresident_engine.evidence.detectors import detectors_of
from multiresident_engine.evidence.likelihood import Coverage
from multiresident_engine.evidence.observations import Hold, Observer
from multiresident_engine.evidence.signals import Signals
from multiresident_engine.learning.doorways import Doorways
from multiresident_engine.learning.graph import AreaGraph
from multiresident_engine.learning.statistics import Counts, SensorStatistics, Traits
from multiresident_engine.parameters import Assumptions
from multiresident_engine.tracking.movement import Floor, People
from multiresident_engine.tracking.setting import coverage_of, floor_of, people_of

from ..recording import Recording
from .exact import Setting
from .steps import PEOPLE, Steps, steps_of

PLACES, DETECTORS = 12, 32


class Example(NamedTuple):
    """One home."""

    setting: Setting
    steps: Steps


def example_of(recording: Recording, *, adapted: bool) -> Example:
    """Return a recording of one or two, with what the home learns from it or without."""
    home, assumed = recording.home, Assumptions()
    graph, holds, traits = _learn(recording)
    if not adapted:
        graph = Doorways(home).graph()
        traits.certainty[:, 1:] = 0
        holds = [hold._replace(exact=False) for hold in holds]
    floor = floor_of(home, graph)
    people = People(*(own[:PEOPLE] for own in people_of(home, assumed, 1, guests=False)))
    coverage = coverage_of(home, detectors_of(home), floor, traits, assumed)
    # In a home of one, the second person is there but is noticed by nothing.
    coverage.noticed[len(home.residents) :] = people.claims[len(home.residents) :] = 0
    _, steps = steps_of(recording, holds, graph)

    def places(table: NDArray[np.generic], *axes: int) -> NDArray[np.generic]:
        for axis in axes:
            table = np.insert(table, [-1] * (PLACES - len(home.places)), 0, axis=axis)
        return table

    def detectors(table: NDArray[np.generic], axis: int = 0) -> NDArray[np.generic]:
        return np.insert(table, [len(holds)] * (DETECTORS - len(holds)), 0, axis=axis)

    setting = Setting(
        Floor(places(floor.doorways, 0, 1), places(floor.traffic, 0, 1), places(floor.real, 0)),
        people._replace(
            kinds=places(people.kinds, 1),
            claims=places(people.claims, 1),
            habits=places(people.habits, 1),
        ),
        Coverage(
            detectors(coverage.kinds),
            detectors(coverage.place_kinds),
            detectors(places(coverage.inside, 1)),
            detectors(places(coverage.nearby, 1)),
            detectors(coverage.traits),
            detectors(coverage.certainty),
            detectors(coverage.borrowed[:PEOPLE], 1),
            detectors(coverage.noticed[:PEOPLE], 1),
        ),
    )
    steps = steps._replace(
        silent=detectors(steps.silent, 1),
        closed=places(steps.closed, 1),
        truth=places(steps.truth, 2).astype(np.float32),
        habits=places(steps.habits, 2).astype(np.float32),
    )
    return Example(setting, steps)


def _learn(recording: Recording) -> tuple[AreaGraph, list[Hold], Traits]:
    home, start = recording.home, recording.changes[0].time
    signals, detectors, doorways = Signals(home), detectors_of(home), Doorways(home)
    statistics, graph = SensorStatistics(home, detectors, Counts()), doorways.graph()
    observer, mapped = Observer(detectors, signals.levels, start), start
    for change in recording.changes:
        if change.entity not in home.sensors:
            continue
        if change.time - mapped > 6 * 3600_000:
            graph, mapped = doorways.graph(), change.time
        while (wake := min(signals.due, observer.due)) <= change.time:
            now = int(wake)
            seen = [observer.sense(s) for s in (signals.expire(now) if signals.due <= now else ())]
            for each in filter(None, [*seen, *observer.expire(now)]):
                statistics.observe(now, *each[:2], graph, 0)
        if signal := signals.read(change, edge=change.time > start):
            statistics.sense(signal)
            observer.holds = statistics.holds
            if signal.on and signal.edge:
                doorways.detect(signal.time, home.sensors[signal.sensor].area, signals.levels)
            if each := observer.sense(signal):
                statistics.observe(signal.time, *each[:2], graph, 0)
    return graph, statistics.holds, statistics.traits(graph)
