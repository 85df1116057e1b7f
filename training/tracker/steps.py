"""A recording as the steps that the device's filter would take, each with the truth after it."""

from collections.abc import Iterator
from typing import NamedTuple

import jax
import numpy as np
from numpy.typing import NDArray

from multiresident_engine.evidence.observations import Event
from multiresident_engine.evidence.revision import MOST_STEPS, RecentSteps, Step
from multiresident_engine.evidence.signals import Signal
from multiresident_engine.home import SECOND
from multiresident_engine.space.states import ticks_between
from multiresident_engine.space.whereabouts import Array, Indices
from multiresident_engine.tracking.movement import harmonics

from ..recording import Recording
from .observed import Adaptation, Flip, Playback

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


class Window(NamedTuple):
    """Some steps, over which the hour stands still and the doors take few positions."""

    steps: Steps
    harmonics: Array
    """(PEOPLE, 4)"""
    closed: NDArray[np.bool_]
    """(DOORS, places)"""
    exit_in_use: NDArray[np.bool_]
    """(DOORS,)"""
    doors: Indices
    """(steps,): the row of those two that holds."""


def window_at(steps: Steps, first: int, length: int) -> tuple[Window, int]:
    """Return a window and where the next starts. One that must end early is padded."""
    own: Steps = jax.tree.map(lambda column: column[first : first + length].copy(), steps)
    rows = np.column_stack([own.closed, own.exit_in_use])
    seen: dict[bytes, int] = {}
    doors = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in rows])
    end = int(np.argmax(doors >= DOORS)) or length
    own.ticks[end:] = own.event[end:] = own.truth[end:] = own.final[end:] = doors[end:] = 0
    own.slot[end:] = own.slot[end - 1] + 1
    kept = rows[[np.argmax(doors == n) for n in range(DOORS)]]
    hour = np.tile(own.harmonics[end // 2], (PEOPLE, 1))
    return Window(own, hour, kept[:, :-1], kept[:, -1], doors), first + end


class _Taken(NamedTuple):
    step: Step
    slot: int
    ticks: int
    phones: tuple[int, ...]
    event: int
    subject: int
    now: int
    """The time at which the device takes it."""


def steps_of(recording: Recording, adaptation: Adaptation) -> Steps:
    """Return the steps of a recording of one or two."""
    home, playback, holds = recording.home, Playback(recording), adaptation.holds
    playback.observer.holds, playback.observer.graph = holds, adaptation.graph
    steps, slots, ticks, phones, events, subjects, times = zip(
        *_take(playback, recording.changes[0].time), strict=True
    )
    silent = np.zeros((len(steps), len(holds)), bool)
    closed = np.zeros((len(steps), len(home.places)), bool)
    for row, step in enumerate(steps):
        silent[row, list(step.listening.silent)] = closed[row, list(step.listening.closed)] = True
    return Steps(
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
        truth=_truth(recording, np.array(times)),
    )


def _take(playback: Playback, clock: int) -> Iterator[_Taken]:
    """Yield the steps in the order taken, which after a fall goes back as the device does."""
    recent, slot, phones = RecentSteps[tuple[int, int]](clock), 0, [NO_PHONE] * PEOPLE
    for each in playback:
        if isinstance(each, Signal):
            continue
        if isinstance(each, Flip):
            ticks, clock = ticks_between(clock, each.time, rise=False)
            event, slot = NOTHING if phones[each.person] == NO_PHONE else FLIPPED, slot + 1
            yield _Taken(Step(*each[:2]), slot, ticks, (*phones,), event, each.person, each.time)
            recent, phones[each.person] = RecentSteps(each.time), AT_HOME if each.at_home else AWAY
            continue
        checkpoint, steps = recent.revise(each)
        slot, clock = checkpoint or (slot, clock)
        for step in steps:
            recent.add((slot, clock), step)
            seen, slot = step.observation, slot + 1
            ticks, clock = ticks_between(clock, step.time, rise=bool(seen and seen.event.rise))
            event, subject = (_CODES[seen.event], seen.detector) if seen else (NOTHING, 0)
            yield _Taken(step, slot, ticks, (*phones,), event, subject, each.time)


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
