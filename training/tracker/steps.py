"""A recording as the steps that the device's filter would take, each with the truth after it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiresident_engine.evidence.detectors import detectors_of
from multiresident_engine.evidence.observations import Event, Hold, Listening, Observer
from multiresident_engine.evidence.revision import MOST_STEPS, RecentSteps, Step
from multiresident_engine.evidence.signals import NO_STATE, Signal, Signals
from multiresident_engine.home import MINUTE, SECOND
from multiresident_engine.learning.graph import AreaGraph
from multiresident_engine.tracking.movement import harmonics
from multiresident_engine.tracking.states import ticks_between
from multiresident_engine.whereabouts import Array, Indices

from ..recording import Recording

PEOPLE = 2
"""The most that the exact filter follows."""
NOTHING, ROSE, ECHOED, HELD, FELL, LAST, FLIPPED = range(7)
_CODES = {
    Event.ROSE: ROSE,
    Event.ECHOED: ECHOED,
    Event.HELD: HELD,
    Event.RENEWED: HELD,
    Event.FELL: FELL,
    Event.LAST: LAST,
}
NO_PHONE, AT_HOME, AWAY = -1, 0, 1
SLOTS = MOST_STEPS + 2
DOORS = 4
"""Positions of the doors in a window. Each costs a matrix."""

SPELL = 200
"""Seconds. A spell weighs 1, or in proportion to its length where that is far from this."""
WEIGHT_RANGE = (0.12, 3)


class Steps(NamedTuple):
    """Each step is some silent ticks, and then at most one observation."""

    slot: Indices
    """Where its belief is kept. It starts from the one in the slot before, of `SLOTS` in a ring."""
    final: NDArray[np.bool_]
    """Whether it stands, and is never taken again."""
    ticks: Indices
    silent: NDArray[np.bool_]
    """(steps, detectors)"""
    closed: NDArray[np.bool_]
    """(steps, places)"""
    exit_in_use: NDArray[np.bool_]
    harmonics: Array
    """(steps, 4)"""
    phones: Indices
    """(steps, PEOPLE): what each says during the ticks."""
    event: Indices
    subject: Indices
    """The detector, or the person whose phone flipped."""
    truth: Array
    """(steps, PEOPLE, places): the weight of each true place until the next step."""
    habits: Array
    """(steps, PEOPLE, places)"""


class Window(NamedTuple):
    """Some steps, over which the hour stands still and the doors take few positions."""

    steps: Steps
    harmonics: Array
    """(PEOPLE, 4)"""
    habits: Array
    """(PEOPLE, places)"""
    closed: NDArray[np.bool_]
    """(DOORS, places)"""
    exit_in_use: NDArray[np.bool_]
    """(DOORS,)"""
    doors: Indices
    """(steps,): the row of those two that holds."""


def window_at(steps: Steps, first: int, length: int) -> tuple[Window, int]:
    """Return a window and where the next starts. One that must end early is padded."""
    own = Steps(*(column[first : first + length].copy() for column in steps))
    rows = np.column_stack([own.closed, own.exit_in_use])
    seen: dict[bytes, int] = {}
    doors = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in rows])
    end = int(np.argmax(doors >= DOORS)) or length
    own.ticks[end:] = own.event[end:] = own.truth[end:] = own.final[end:] = doors[end:] = 0
    own.slot[end:] = own.slot[end - 1] + 1
    kept = rows[[np.argmax(doors == n) for n in range(DOORS)]]
    hour = np.tile(own.harmonics[end // 2], (PEOPLE, 1))
    return Window(own, hour, own.habits[end // 2], kept[:, :-1], kept[:, -1], doors), first + end


class _Flip(NamedTuple):
    time: int
    listening: Listening
    person: int
    says: int


class _Taken(NamedTuple):
    step: Step
    slot: int
    ticks: int
    phones: tuple[int, ...]
    event: int
    subject: int
    now: int
    """The time at which the device takes it."""


def steps_of(recording: Recording, holds: list[Hold], graph: AreaGraph) -> tuple[Indices, Steps]:
    """Return when the device takes each step of a recording of one or two, and the steps."""
    home = recording.home
    steps, slots, ticks, phones, events, subjects, times = zip(
        *_take(_observe(recording, holds, graph), recording.changes[0].time), strict=True
    )
    silent = np.zeros((len(steps), len(holds)), bool)
    closed = np.zeros((len(steps), len(home.places)), bool)
    for row, step in enumerate(steps):
        silent[row, list(step.listening.silent)] = closed[row, list(step.listening.closed)] = True
    truth = _truth(recording, np.array(times))
    return np.array(times), Steps(
        slot=np.array(slots),
        final=np.append(slots[:-1] < np.minimum.accumulate(slots[::-1])[-2::-1], True),
        ticks=np.array(ticks),
        silent=silent,
        closed=closed,
        exit_in_use=np.array([step.listening.exit_in_use for step in steps]),
        harmonics=np.array([harmonics(home.hour(time)) for time in times]),
        phones=np.array(phones),
        event=np.array(events),
        subject=np.array(subjects),
        truth=truth,
        habits=np.zeros_like(truth),
    )


def _take(observed: Iterator[Step | _Flip], clock: int) -> Iterator[_Taken]:
    """Yield the steps in the order taken, which after a fall goes back as the device does."""
    recent, slot, phones = RecentSteps[tuple[int, int]](clock), 0, [NO_PHONE] * PEOPLE
    for each in observed:
        if isinstance(each, _Flip):
            ticks, clock = ticks_between(clock, each.time, rise=False)
            event, slot = NOTHING if phones[each.person] == NO_PHONE else FLIPPED, slot + 1
            yield _Taken(Step(*each[:2]), slot, ticks, (*phones,), event, each.person, each.time)
            recent, phones[each.person] = RecentSteps(each.time), each.says
            continue
        checkpoint, steps = recent.revise(each)
        slot, clock = checkpoint or (slot, clock)
        for step in steps:
            recent.add((slot, clock), step)
            seen, slot = step.observation, slot + 1
            ticks, clock = ticks_between(clock, step.time, rise=bool(seen and seen.event.rise))
            event, subject = (_CODES[seen.event], seen.detector) if seen else (NOTHING, 0)
            yield _Taken(step, slot, ticks, (*phones,), event, subject, each.time)


def _observe(recording: Recording, holds: list[Hold], graph: AreaGraph) -> Iterator[Step | _Flip]:
    home, start = recording.home, recording.changes[0].time
    signals = Signals(home)
    observer = Observer(detectors_of(home), signals.levels, start)
    observer.holds, observer.leaky = holds, graph.leaky
    carriers = [resident.person for resident in home.residents.values()]
    now, phones = start, [NO_PHONE] * PEOPLE

    def sense(signal: Signal) -> Iterator[Step]:
        before = observer.listening
        if (observation := observer.sense(signal)) or observer.listening is not before:
            yield Step(signal.time, before, observation)

    for change in recording.changes:
        while (wake := min(signals.due, observer.due, now - now % MINUTE + MINUTE)) <= change.time:
            now = int(wake)
            for signal in signals.expire(now) if signals.due <= now else ():
                yield from sense(signal)
            before = observer.listening
            yield from (Step(now, before, each) for each in observer.expire(now) or [None])
        if change.entity in home.sensors:
            if read := signals.read(change, edge=change.time > start):
                yield from sense(read)
        elif change.entity in carriers and change.state not in NO_STATE:
            person, says = (
                carriers.index(change.entity),
                AT_HOME if change.state == "home" else AWAY,
            )
            if phones[person] != says:
                phones[person] = says
                yield _Flip(change.time, observer.listening, person, says)


def _truth(recording: Recording, times: Indices) -> Array:
    home = recording.home
    truth = np.zeros((len(times), PEOPLE, len(home.places)))
    ends = np.append(times[1:], times[-1])
    for spell in recording.labels:
        if spell.area and spell.end > spell.start:
            rows = slice(np.searchsorted(ends, spell.start), np.searchsorted(times, spell.end))
            shared = np.minimum(ends[rows], spell.end) - np.maximum(times[rows], spell.start)
            weight = np.clip(SPELL * SECOND / (spell.end - spell.start), *WEIGHT_RANGE)
            person, place = (
                list(home.residents).index(spell.resident),
                home.places.index(spell.area),
            )
            truth[rows, person, place] += shared * weight / (SPELL * SECOND)
    return truth
